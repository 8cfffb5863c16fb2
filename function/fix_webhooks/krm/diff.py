"""A unified diff of what was changed in a stream, without the values of any Secret."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from io import BytesIO
from typing import Any

from .nodes import Map
from .stream import Stream

_CONTEXT = 3
_HIDDEN = b"(a line of a Secret is not shown)\n"
_SECRET_KEYS = ("data", "stringData", "kubectl.kubernetes.io/last-applied-configuration")

Opcode = tuple[Any, int, int, int, int]


class _KnownOpcodes(SequenceMatcher[bytes]):
    """Groups opcodes into hunks. Comparing whole files would take quadratic time."""

    def __init__(self, opcodes: list[Opcode]) -> None:
        super().__init__(None, (), ())
        self._known = opcodes

    def get_opcodes(self) -> list[Opcode]:
        return self._known


def unified_diff(stream: Stream) -> bytes:
    old: list[bytes] = []
    new: list[bytes] = []
    opcodes: list[Opcode] = []
    for document in stream.documents:
        for before, after in document.parts():
            old_lines, new_lines = (BytesIO(text).readlines() for text in (before, after))
            for tag, i1, i2, j1, j2 in _compare(old_lines, new_lines):
                opcode = (tag, len(old) + i1, len(old) + i2, len(new) + j1, len(new) + j2)
                if opcodes and tag == opcodes[-1][0] == "equal":
                    _, start, _, new_start, _ = opcodes.pop()
                    opcode = (tag, start, opcode[2], new_start, opcode[4])
                opcodes.append(opcode)
            old += old_lines
            new += new_lines
    if all(opcode[0] == "equal" for opcode in opcodes):
        return b""
    old, new = _hide_secrets(old, stream.file), _hide_secrets(new, stream.file)
    name = stream.file.encode(errors="replace")
    output = [b"--- %s\n+++ %s\n" % (name, name)]
    for hunk in _KnownOpcodes(opcodes).get_grouped_opcodes(_CONTEXT):
        old_range, new_range = _range(hunk[0][1], hunk[-1][2]), _range(hunk[0][3], hunk[-1][4])
        output.append(b"@@ -%s +%s @@\n" % (old_range, new_range))
        for tag, i1, i2, j1, j2 in hunk:
            output += _marked(b" " if tag == "equal" else b"-", old[i1:i2])
            output += _marked(b"+", [] if tag == "equal" else new[j1:j2])
    return b"".join(output)


def _compare(old: list[bytes], new: list[bytes]) -> Sequence[Opcode]:
    if old == new:
        return [("equal", 0, len(old), 0, len(new))]
    return SequenceMatcher(None, old, new).get_opcodes()


def _range(start: int, end: int) -> bytes:
    return b"%d,%d" % (start + (end > start), end - start)


def _marked(sign: bytes, lines: list[bytes]) -> Iterator[bytes]:
    for line in lines:
        yield sign + line + (b"" if line.endswith(b"\n") else b"\n\\ No newline at end of file\n")


def _hide_secrets(lines: list[bytes], file: str) -> list[bytes]:
    shown = list(lines)
    for obj in Stream(b"".join(lines), file).objects:
        if obj.kind == "Secret":
            annotations = obj["metadata"]["annotations"].node
            for number in (*_value_lines(obj.node), *_value_lines(annotations)):
                shown[number - 1] = _HIDDEN
    return shown


def _value_lines(mapping: object) -> Iterator[int]:
    if isinstance(mapping, Map):
        source = mapping.layout.source
        for key, _, start, _, end, line, _ in mapping.layout.entries:
            if key in _SECRET_KEYS:
                first = source.first_line + line
                yield from range(first, first + source.text.count("\n", start, end - 1) + 1)
