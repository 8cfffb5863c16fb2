"""Hides the lines of a document's Secrets, but for those that identify them or make them hooks."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterator
from typing import Any

from .cutter import BOM, has_rare_line_breaks
from .fragment import Fragment
from .header import header_of
from .nodes import Entry, Map, Seq

HIDDEN = b"(a line of a Secret is not shown)\n"

_HOOK_ANNOTATIONS = (
    "helm.sh/hook",
    "helm.sh/hook-weight",
    "helm.sh/hook-delete-policy",
    "helm.sh/hook-output-log-policy",
    "argocd.argoproj.io/hook",
    "argocd.argoproj.io/hook-delete-policy",
    "argocd.argoproj.io/sync-wave",
)
_SHOWN_KEYS: dict[str, Any] = {
    "apiVersion": None,
    "kind": None,
    "metadata": {
        "name": None,
        "generateName": None,
        "namespace": None,
        "annotations": dict.fromkeys(_HOOK_ANNOTATIONS),
    },
}
_NO_VALUE = rb"(?:[\s\[\]{},?:.-]|[&!]\S*|%[^#]*|\xef\xbb\xbf)*+(?:#.*\n?)?"


def hide_secrets(old: list[bytes], new: list[bytes], file: str) -> tuple[list[bytes], list[bytes]]:
    """The lines to show of one document, before and after its edits."""
    before = _Side(old, file)
    after = before if new == old else _Side(new, file)
    # An edit may write out an alias, or move a comment, where no Secret is any more.
    values, comments = before.shared_values | after.shared_values, before.comments | after.comments
    return before.shown(values, comments), after.shown(values, comments)


class _Side:
    def __init__(self, lines: list[bytes], file: str) -> None:
        self._lines = lines
        self._hidden: set[int] = set()
        self._identifying: dict[int, bytes] = {}
        self.shared_values: set[str] = set()  # those that a Secret has through an anchor
        text = b"".join(lines).replace(BOM, b"", 1)
        self._root = root = Fragment(re.sub(rb"\A---#", b"--- #", text), file).root
        if isinstance(root, (Map, Seq)):
            self._text = root.layout.source.text
            self._starts = [0, *(found.end() for found in re.finditer("\n", self._text))]
            for secret, is_shared in _secrets_in(root, is_secret=False, is_shared=False):
                self._hide(secret)
                self.shared_values.update(_shared_values(secret, is_shared))
        self.comments = {_comment(lines[number]) for number in self._hidden} - {b""}

    def shown(self, values: set[str], comments: set[bytes]) -> list[bytes]:
        hidden = set(self._hidden)
        for key, value, start, _, end, _, _ in _entries_in(self._root) if values else ():
            if key in values or (_is_scalar(value) and str(value) in values):
                hidden.update(self._numbers(start, end))
        return [
            self._identifying.get(number, HIDDEN)
            if number in hidden or _comment(line) in comments
            else line
            for number, line in enumerate(self._lines)
        ]

    def _numbers(self, start: int, end: int) -> range:
        return range(bisect_right(self._starts, start) - 1, bisect_right(self._starts, end - 1))

    def _hide(self, secret: Map) -> None:
        numbers = self._numbers(secret.layout.start, secret.layout.end)
        self._hidden.update(numbers)
        # Nobody can tell which of two neighbours the comments between them are about.
        for outwards in (range(numbers.start - 1, -1, -1), range(numbers.stop, len(self._lines))):
            for number in outwards:
                line = self._lines[number]
                if not (re.fullmatch(_NO_VALUE, line) or has_rare_line_breaks(line, 0, len(line))):
                    break
                if b"#" in line:
                    self._hidden.add(number)
        self._identify(secret, _SHOWN_KEYS)

    def _identify(self, mapping: Map, keys: dict[str, Any]) -> None:
        """A line is shown only where the entry has it to itself, and then without its comment."""
        for key, value, start, _, end, _, label in mapping.layout.entries:
            if key not in keys or (label or "").startswith("*"):
                continue
            if keys[key] and isinstance(value, Map):
                self._identify(value, keys[key])
                entry = re.compile(r"""["']?\w+["']? *:(?: *\{)?""").match(self._text, start)
                end = entry.end() if entry else start
            elif keys[key] or not _is_scalar(value):
                continue
            number = bisect_right(self._starts, start) - 1
            indent = re.compile(r"[ \t-]*").fullmatch(self._text, self._starts[number], start)
            rest = re.compile(r"(,?)[ \t]*(?:#.*?)?(\r?\n)").match(self._text, end)
            own = self._text[start:end]
            if indent and rest and own.isprintable():
                self._identifying[number] = f"{indent[0]}{own}{rest[1]}{rest[2]}".encode()


def _secrets_in(node: Any, *, is_secret: bool, is_shared: bool) -> Iterator[tuple[Map, bool]]:
    """`is_secret`: it is a typed list's item. `is_shared`: it is within an anchor or an alias."""
    kind = header_of(node)[1] if isinstance(node, Map) else ""
    if isinstance(node, Map) and (kind == "Secret" or (is_secret and not kind)):
        if is_secret or not node.keys().isdisjoint(("metadata", "data", "stringData")):
            yield node, is_shared
    elif isinstance(node, (Map, Seq)):
        for key, value, *_, label in node.layout.entries:
            in_typed_list = is_secret or (kind == "SecretList" and key in ("items", "<<"))
            yield from _secrets_in(
                value, is_secret=in_typed_list, is_shared=is_shared or bool(label)
            )


def _shared_values(node: Any, is_shared: bool) -> Iterator[str]:
    if isinstance(node, (Map, Seq)):
        for _, value, *_, label in node.layout.entries:
            yield from _shared_values(value, is_shared or bool(label))
    elif is_shared and node is not None:
        yield str(node)


def _entries_in(node: Any) -> Iterator[Entry]:
    for entry in node.layout.entries if isinstance(node, (Map, Seq)) else ():
        yield entry
        yield from _entries_in(entry[1])


def _is_scalar(node: object) -> bool:
    return node is not None and not isinstance(node, (Map, Seq))


def _comment(line: bytes) -> bytes:
    return line.rpartition(b"#")[2].strip() if b"#" in line else b""
