"""Writes nodes as text. What has a layout keeps its source text; only the rest is spelled anew."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from .nodes import (
    MERGE_KEY,
    Entry,
    Folded,
    Layout,
    Map,
    Seq,
    as_node,
    editable,
    is_edited,
    readable,
    unfolded,
)
from .scalars import spell

# An entry of the new collection: the index of the old entry that it continues, key, value.
Step = tuple[int | None, str | None, Any]

_STALE = object()
_LONG_BASE64 = re.compile(r"[A-Za-z][A-Za-z0-9+/=]{64,}")
_WIDEST_INDENT = 200


def dump(value: Any) -> str:
    """Spell a value as a document of its own, in block style."""
    return Emitter(reuse=False).fresh(as_node(value), 0) + "\n"


class Emitter:
    """Writes one document."""

    def __init__(self, *, reuse: bool, newline: str = "\n", as_json: bool = False) -> None:
        self._reuse = reuse
        self._newline = newline
        self._as_json = as_json
        self._anchors: dict[str, object] = {}  # what each anchor written so far stands for

    def document(self, root: Map | Seq) -> str:
        text = root.layout.source.text
        start, end = _span(root.layout)
        if self._reuse and _can_continue(root):
            return text[:start] + self._rewrite(root) + text[end:]
        if root.layout.flow and self._as_json:
            return text[:start] + self._flow(root) + text[end:]
        start = root.layout.start
        column = _column(text, start)  # a list item must stay in line with its siblings
        new_line = self._newline + " " * column if text[start - column : start].strip(" ") else ""
        return text[:start] + new_line + self.fresh(root, column) + self._newline

    # Collections that have source text

    def _rewrite(self, node: Map | Seq) -> str:
        """The new text for the span of `node`, at its old column."""
        layout = node.layout
        text, entries = layout.source.text, layout.entries
        start, end = _span(layout)
        needs_a_walk = _needs_a_walk(layout)
        if not (needs_a_walk or is_edited(node)):
            return text[start:end]
        spans = _entry_spans(layout)
        column, separator = self._separator(layout, spans[-1][0])
        steps = list(_map_steps(node) if isinstance(node, Map) else _seq_steps(node))
        gaps = [separator, *[text[left[1] : right[0]] for left, right in pairwise(spans)]]
        trailing = ""
        if not layout.flow and "#" in "".join(gaps):
            trailing = _move_comments(gaps, {index for index, _, _ in steps})
        parts: list[str] = []
        for index, key, value in steps:
            if index is None:
                parts += separator, self._new_entry(key, value, column, layout.flow)
            elif value is entries[index][1] and not needs_a_walk:
                parts += gaps[index], text[spans[index][0] : spans[index][1]]
            else:
                parts += gaps[index], self._entry(layout, entries[index], spans[index], value)
        parts[0] = "" if layout.flow else parts[0].lstrip()
        return text[start : spans[0][0]] + "".join(parts) + trailing + text[spans[-1][1] : end]

    def _separator(self, layout: Layout, last: int) -> tuple[int, str]:
        """The column of a new entry and the text before it, by the one that starts at `last`."""
        text = layout.source.text
        if not layout.flow:
            column = _column(text, last)
            return column, self._newline + " " * column
        # Not by its column, since one line may hold megabytes of JSON.
        _, line_break, indent = text[max(last - _WIDEST_INDENT, 0) : last].rpartition("\n")
        return 0, "," + (self._newline + indent if line_break and not indent.strip() else " ")

    def _entry(self, layout: Layout, entry: Entry, span: tuple[int, int], new: Any) -> str:
        key, old, _, value_start, value_end, _, label = entry
        text = layout.source.text
        start, end = span
        if type(old) is Folded:
            return self._folded_entry(old, key, new)
        is_collection = isinstance(old, (Map, Seq))
        unchanged = new is old or (not is_collection and new == old)
        if label and label[0] == "*":
            if unchanged and self._anchors.get(label[1:], _STALE) is old:
                return text[start:end]
        else:
            if label:
                self._anchors[label[1:]] = old if unchanged else _STALE
            if unchanged and not (
                isinstance(old, (Map, Seq)) and old and _needs_a_walk(old.layout)
            ):
                return text[start:end]
            if isinstance(new, (Map, Seq)) and _continues(new, old):
                inner_start, inner_end = _span(new.layout)
                return text[start:inner_start] + self._rewrite(new) + text[inner_end:end]

        if not label and (same_style := _in_same_style(text[value_start:end], old, new)):
            return text[start:value_start] + same_style
        if layout.flow:
            return self._new_entry(key, new, 0, flow=True)
        head = text[start:value_start].rstrip()
        comment = text[value_end:end]
        if key is None or "#" in head:
            return self._new_entry(key, new, _column(text, start), flow=False)
        return head + self._after_colon(new, _column(text, start), comment)

    def _folded_entry(self, old: Folded, key: str, new: Any) -> str:
        if new is old:
            text = str(old.text, "utf-8")
        else:
            entry = editable(old.entry)
            entry[key] = new
            text = self.document(entry)
        return text.lstrip(" ").removesuffix("\n").removesuffix("\r")

    # Values that have no usable source text

    def _new_entry(self, key: str | None, value: Any, column: int, flow: bool) -> str:
        head = "" if key is None else spell(key, self._as_json) + ":"
        if flow:
            return f"{head} {self._flow(value)}".lstrip()
        if key is not None:
            return head + self._after_colon(value, column)
        note = getattr(value, "note", "")
        comments = "".join(f"# {line}{self._newline}{' ' * column}" for line in note.splitlines())
        return f"{comments}- {self.fresh(value, column + 2)}"

    def _after_colon(self, value: Any, column: int, comment: str = "") -> str:
        if isinstance(value, str) and "\n" not in value:
            return f" {spell(value, self._as_json)}{comment}"
        line_break = self._newline + " " * (column + 2)
        value = unfolded(value)
        if isinstance(value, (dict, list)) and value:
            return comment + line_break + self.fresh(value, column + 2)
        if self._is_block_text(value):
            lines = (line_break + line if line else self._newline for line in value.splitlines())
            return " |" + comment + "".join(lines)
        return f" {self._flow(value)}{comment}"

    def fresh(self, value: Any, column: int) -> str:
        """Block style for a value whose first character stands at `column`."""
        if not (isinstance(value, (dict, list)) and value):
            return self._flow(value)
        if self._reuse and isinstance(value, (Map, Seq)) and _is_movable(value.layout):
            old_column = _column(value.layout.source.text, _span(value.layout)[0])
            moved = self._rewrite(value).replace("\r\n", "\n")
            moved = re.sub(rf"\n {{0,{old_column}}}(?=.)", "\n" + " " * column, moved)
            return moved.replace("\n", self._newline)
        pairs = (
            readable(value).items() if isinstance(value, dict) else ((None, item) for item in value)
        )
        entries = [self._new_entry(key, item, column, False) for key, item in pairs]
        return (self._newline + " " * column).join(entries)

    def _flow(self, value: Any) -> str:
        value = unfolded(value)
        if isinstance(value, dict):
            pairs = readable(value).items()
            entries = (self._new_entry(key, item, 0, flow=True) for key, item in pairs)
            return "{" + ", ".join(entries) + "}"
        if isinstance(value, list):
            return "[" + ", ".join(map(self._flow, value)) + "]"
        return spell(value, self._as_json)

    @staticmethod
    def _is_block_text(value: Any) -> bool:
        return (
            isinstance(value, str)
            and value[:1].strip() != ""
            and value.removesuffix("\n") == value.rstrip() != value
            and value.replace("\n", "").isprintable()
        )


def _in_same_style(source: str, old: Any, new: Any) -> str:
    """A key or a certificate keeps the quotes or the block of the one that it replaces.

    Empty for any other value.
    """
    if type(old) is not str or type(new) is not str:
        return ""
    if _LONG_BASE64.fullmatch(old) and _LONG_BASE64.fullmatch(new) and old in source:
        return source.replace(old, new, 1)
    block = re.match(r"\|[-+]?(\r?\n +)", source)
    if block and old.endswith("\n") == new.endswith("\n"):
        before, after = (text.removesuffix("\n").split("\n") for text in (old, new))
        is_plain = after[0][:1].strip() and all(line and line.isprintable() for line in after)
        if is_plain and "-----BEGIN " in new and block[1].join(before) in source:
            return source.replace(block[1].join(before), block[1].join(after), 1)
    return ""


def _can_continue(node: Map | Seq) -> bool:
    """Block style cannot be empty, and what was empty has no style to follow."""
    return bool(node and node.layout.entries)


def _needs_a_walk(layout: Layout) -> bool:
    """Its text cannot be taken whole: an alias may be stale, or a stand-in be in it."""
    return layout.source.has_anchors or layout.has_folds


def _continues(new: Map | Seq, old: object) -> bool:
    return isinstance(old, (Map, Seq)) and new.layout is old.layout and _can_continue(new)


def _is_movable(layout: Layout) -> bool:
    return not (layout.flow or _needs_a_walk(layout))


def _map_steps(node: Map) -> Iterator[Step]:
    inherited = node.layout.inherited
    # A merge key cannot take a key away, so then its keys are written out.
    still_inherits = inherited is not None and inherited.keys() <= node.keys()
    implied = inherited if inherited and still_inherits else {}
    below = implied  # kubectl lets a merge key overwrite what is above it
    written = set()
    for index, (key, old, _, _, _, _, _) in enumerate(node.layout.entries):
        if key == MERGE_KEY and inherited is not None:
            below = {}
            if still_inherits:
                yield index, key, old
        elif key in node and key not in written:
            if key in below and node[key] not in (old, below[key]):
                continue
            written.add(key)
            yield index, key, node[key]
    for key, value in node.items():
        if key not in written and implied.get(key, _STALE) is not value:
            yield None, key, value


def _seq_steps(node: Seq) -> Iterator[Step]:
    def identity(item: Any) -> object:
        return getattr(item, "layout", id(item) if isinstance(item, (dict, list)) else item)

    unused: dict[object, list[int]] = {}
    for index, entry in reversed(list(enumerate(node.layout.entries))):
        unused.setdefault(identity(entry[1]), []).append(index)
    for item in node:
        indexes = unused.get(identity(item))
        yield (indexes.pop() if indexes else None), None, item


def _span(layout: Layout) -> tuple[int, int]:
    """A flow collection's own text; a block one's from its first entry to its last line's end."""
    if layout.flow:
        return layout.start, layout.end
    text = layout.source.text
    key, _, start, *_ = layout.entries[0]
    return _dash(text, layout.start, start) if key is None else start, _line_end(text, layout.end)


def _entry_spans(layout: Layout) -> list[tuple[int, int]]:
    if layout.flow:
        return [(entry[2], entry[4]) for entry in layout.entries]
    text = layout.source.text
    position = layout.start
    spans = []
    for key, _, start, _, end, _, _ in layout.entries:
        first = start if key is not None else _dash(text, position, start)
        position = _line_end(text, end)
        spans.append((first, position))
    return spans


def _move_comments(gaps: list[str], kept: set[int | None]) -> str:
    """The comments above a deleted entry move to the next one. Returns those that are left."""
    for index in range(len(gaps) - 1):
        if index not in kept and "#" in gaps[index]:
            gaps[index + 1] = gaps[index].rstrip() + gaps[index + 1]
    return "" if len(gaps) - 1 in kept else gaps[-1].rstrip()


def _dash(text: str, position: int, value_start: int) -> int:
    """Find a list item's dash, for which the parser gives no position."""
    between = text[position:value_start]
    if "#" in between or "&" in between or "!" in between:
        between = re.sub(r"#.*|[&!]\S*", lambda found: " " * len(found[0]), between)
    return position + between.find("-")


def _line_end(text: str, position: int) -> int:
    # A block scalar ends after its line break, so the search starts one character early.
    end = text.find("\n", position - 1)
    return end - 1 if text[end - 1] == "\r" else end


def _column(text: str, position: int) -> int:
    return position - text.rfind("\n", 0, position) - 1
