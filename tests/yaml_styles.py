"""Writes data as YAML in a random mixture of the styles that people and tools use."""

import json
import re

TRICKY_TEXTS = [
    *("a", "b-c", "on", "0755", "1e3", "=", "12:30", "", "é😀", "it's", "a: b", "# no", "*x"),
    *("{{ x }}", "two\nlines\n", "---\nkind: Fake\n", "- a\n- b", "a\n\n", "kind: Fake\nname: x"),
]


class Styler:
    def __init__(self, rng, *, anchors=True):
        self.rng = rng
        self.use_anchors = anchors and rng.random() < 0.3
        self.anchors = []  # (name, value)
        self.count = 0

    def chance(self, probability):
        return self.rng.random() < probability

    def stream(self, documents):
        text = self.rng.choice(["", "", "# top\n", "---\n", "---\n---\n", "%YAML 1.1\n---\n"])
        separators = ["---\n", "---\n", "--- # note\n", "...\n---\n", "---\n# only\n---\n"]
        for index, document in enumerate(documents):
            text += self.rng.choice(separators) if index else ""
            self.anchors = []
            if self.chance(0.08):
                text += json.dumps(document, ensure_ascii=False, indent=self.rng.choice([None, 2]))
                text += "\n"
            else:
                column = 2 * self.chance(0.08)
                text += " " * column + self.block(document, column)
        if self.chance(0.15):
            text = text.replace("\n", "\r\n")
        return (("\ufeff" if self.chance(0.05) else "") + text).encode()

    def line_end(self):
        return self.rng.choices(["\n", " # c\n", "\n\n", "\n# c\n", "  \n"], [16, 1, 1, 1, 1])[0]

    def block(self, node, column):
        if isinstance(node, list):
            return (" " * column).join("-" + self.value(item, column, True) for item in node)
        pairs = list(node.items())
        if self.chance(0.2):
            pairs.sort()
        entries = []
        for name, base in self.anchors:
            if isinstance(base, dict) and base and all(pair in pairs for pair in base.items()):
                entries.append(f"<<: *{name}\n")
                pairs = [pair for pair in pairs if pair[0] not in base]
                break
        entries += [f"{self.word(key, 0.04)}:{self.value(v, column, False)}" for key, v in pairs]
        return (" " * column).join(entries)

    def value(self, node, column, is_item):
        for name, value in self.anchors:
            if json.dumps(value) == json.dumps(node) and self.chance(0.7):
                return f" *{name}{self.line_end()}"
        self.count += 1
        name = f"a{self.count}" if self.use_anchors and self.chance(0.3) else ""
        text = (f" &{name}" if name else "") + self.unanchored(node, column, is_item and not name)
        if name:
            self.anchors.append((name, node))
        return text

    def unanchored(self, node, column, is_inline):
        if isinstance(node, (dict, list)) and node and self.chance(0.85):
            if is_inline and self.chance(0.9):
                return " " + self.block(node, column + 2)
            inner = column + self.rng.choice([2, 2, 4])
            return self.line_end() + " " * inner + self.block(node, inner)
        if node is None:
            return self.rng.choice(["", " null", " ~"]) + self.line_end()
        if isinstance(node, str) and "\n" in node:
            if node.endswith("\n") and self.chance(0.5):
                lines = "".join(f"{' ' * (column + 2)}{line}\n" for line in node.splitlines())
                return f" |{'+' if node.endswith(chr(10) * 2) else ''}\n{lines}#\n"
            if self.chance(0.6):  # goes on in column 0, as Kustomize's closing quotes do
                folded = re.sub("\n+", lambda breaks: breaks[0] + "\n", node.replace("'", "''"))
                if "---" not in node:
                    return f" '{folded}'\n"
        return f" {self.flow(node, column)}{self.line_end()}"

    def flow(self, node, column):
        comma = self.rng.choice([", ", ", ", ",\n" + " " * (column + 2)])
        if isinstance(node, dict):
            entries = (f"{self.word(k, 0.3)}: {self.flow(v, column)}" for k, v in node.items())
            return "{" + comma.join(entries) + "}"
        if isinstance(node, list):
            return "[" + comma.join(self.flow(item, column) for item in node) + "]"
        return self.word(node, 0.15) if isinstance(node, str) else json.dumps(node)

    def word(self, text, quoting):
        is_safe = re.fullmatch(r"[A-Za-z][\w./-]*", text) and text not in ("on", "no", "y", "true")
        if is_safe and not self.chance(quoting):
            return text
        if "\n" not in text and self.chance(0.5):
            return "'" + text.replace("'", "''") + "'"
        return json.dumps(text, ensure_ascii=False)


def random_value(rng, depth=3):
    shape = rng.random()
    if depth and shape < 0.35:
        keys = rng.sample(["a", "b", "kind", "name", "items", "metadata"], rng.randint(0, 3))
        return {key: random_value(rng, depth - 1) for key in keys}
    if depth and shape < 0.55:
        return [random_value(rng, depth - 1) for _ in range(rng.randint(0, 3))]
    return rng.choice([*TRICKY_TEXTS, None, 5, True])


def random_stream(rng):
    def random_object():
        metadata = {"annotations": random_value(rng, 2), "name": rng.choice(["x", "no", "a:b"])}
        if rng.random() < 0.3:  # as most are, so that the header's quickest reader gets its share
            metadata["annotations"] = {"name": "a", "b": rng.choice(TRICKY_TEXTS)}
        metadata |= {"namespace": rng.choice(["123", "a", None])} if rng.random() < 0.5 else {}
        fields = {"apiVersion": "v1", "kind": "Thing", "metadata": metadata}
        fields |= {"data": random_value(rng), "spec": random_value(rng)}
        return {key: value for key, value in fields.items() if rng.random() < 0.95} or {"a": 1}

    def random_document():
        if rng.random() < 0.6:
            return random_object()
        items = [random_object() for _ in range(rng.randint(0, 3))]
        return {"apiVersion": "v1", "kind": "List", "items": items}

    return Styler(rng).stream([random_document() for _ in range(rng.randint(1, 3))])
