"""A unified diff of what was changed in a stream, without the values of any Secret."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from .document import Document
from .line_match import equal_runs
from .redaction import HIDDEN, hide_secrets
from .stream import Stream

_CONTEXT = 3
_SAME, _REMOVED, _ADDED = b" ", b"-", b"+"


@dataclass
class _Comparison:
    """One document. `rows` holds each line's sign, and its index in the old and the new text."""

    file: str
    old: list[bytes] = field(default_factory=list)
    new: list[bytes] = field(default_factory=list)
    rows: list[tuple[bytes, int, int]] = field(default_factory=list)

    def extend(self, old: list[bytes], new: list[bytes]) -> None:
        i, j = old_offset, new_offset = len(self.old), len(self.new)
        for a, b, size in [
            *(run for run in equal_runs(old, new) if run[2]),
            (len(old), len(new), 0),
        ]:
            a, b = a + old_offset, b + new_offset
            self.rows += [(_REMOVED, index, j) for index in range(i, a)]
            self.rows += [(_ADDED, a, index) for index in range(j, b)]
            self.rows += [(_SAME, a + step, b + step) for step in range(size)]
            i, j = a + size, b + size
        self.old += old
        self.new += new

    @cached_property
    def _shown(self) -> tuple[list[bytes], list[bytes]]:
        text = b"".join(self.old + self.new)
        if b"Secret" in text or b"\\" in text:  # an escape may spell the kind
            return hide_secrets(self.old, self.new, self.file)
        return self.old, self.new

    def line(self, sign: bytes, i: int, j: int) -> bytes:
        old, new = self._shown
        if sign == _SAME:
            line = HIDDEN if new[j] is HIDDEN else old[i]
        else:
            line = old[i] if sign == _REMOVED else new[j]
        return sign + line + (b"" if line.endswith(b"\n") else b"\n\\ No newline at end of file\n")


def unified_diff(stream: Stream) -> bytes:
    if not stream.is_changed:
        return b""
    documents = stream.documents
    comparisons = [
        _compare(document, ends_line=any(after.is_new for after in documents[index : index + 1]))
        for index, document in enumerate(documents, 1)
    ]
    rows = [(comparison, row) for comparison in comparisons for row in comparison.rows]
    signs = b"".join(row[0] for _, row in rows)
    output = []
    old_line = new_line = done = 0
    for start, end in _hunks(signs):
        old_line, new_line = old_line + start - done, new_line + start - done
        old_size, new_size = (end - start - signs.count(s, start, end) for s in (_ADDED, _REMOVED))
        output.append(b"@@ -%s +%s @@\n" % (_range(old_line, old_size), _range(new_line, new_size)))
        output += (comparison.line(*row) for comparison, row in rows[start:end])
        old_line, new_line, done = old_line + old_size, new_line + new_size, end
    name = stream.file.encode(errors="replace")
    return b"".join([b"--- %s\n+++ %s\n" % (name, name), *output]) if output else b""


def _compare(document: Document, *, ends_line: bool) -> _Comparison:
    """With `ends_line`, a document was added after this one, so its last line needs an end."""
    parts = [(bytes(before), bytes(after)) for before, after in document.parts()]
    if document.lead:  # it is not a whole line
        parts[:2] = [(parts[0][0] + parts[1][0], parts[0][1] + parts[1][1])]
    last = max((index for index, (_, after) in enumerate(parts) if after), default=0)
    if ends_line and parts[last][1][-1:] not in b"\r\n":
        parts[last] = parts[last][0], parts[last][1] + b"\n"
    comparison = _Comparison(document.frame.file)
    for before, after in parts:
        comparison.extend(_lines(before), _lines(after))
    return comparison


def _lines(text: bytes) -> list[bytes]:
    """A lone CR is shown as LF, or a terminal would print each line over the last."""
    return re.sub(rb"\r(?!\n)", b"\n", text).splitlines(keepends=True)


def _hunks(signs: bytes) -> Iterator[tuple[int, int]]:
    for changes in re.finditer(rb"[-+]++(?: {1,%d}[-+]++)*+" % (2 * _CONTEXT), signs):
        yield max(changes.start() - _CONTEXT, 0), min(changes.end() + _CONTEXT, len(signs))


def _range(lines_before: int, size: int) -> bytes:
    return b"%d,%d" % (lines_before + (size > 0), size)
