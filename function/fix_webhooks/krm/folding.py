"""Leaves a document's large blocks, such as a CRD's schema, unparsed until they are read.

A block is found by its indentation. A quoted or bracketed value may run on in any column, so both
ends need proof. The parser gives it for the start, and `_ends_between_values` for the end.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from functools import cache, partial
from typing import Any

from .nodes import MERGE_KEY, Folded, Map, Seq
from .results import KrmError
from .syntax_check import is_simple_yaml

WORTH_FOLDING = 4096  # bytes

_STAND_IN = "folded"
_LONGEST_REST = 4096
_FIRST_KEY = rb"(?:[\s-]|#.*)*+"
_OPENING = rb"\n( *)\w[\w./-]*:(?=\r?\n)"
# What follows a block shows that no value is open there, if it could not close one.
_CLOSES_NO_VALUE = rb"""(?x)
    (?=[^"\\]*+(?:\Z|"[\w"]))
    (?=(?:[^']|'')*+(?:\Z|'\w))
    (?=[^\]}]*+\Z|\s*\w+:[\w\ ./-]*\r?\n\ *\w+:\s)  # in brackets, two keys would need a comma
"""


def parse_folded(text: memoryview, parse: Callable[[bytes | memoryview, int], Any]) -> Any:
    """`text` is valid YAML with no alias. `parse` takes a text and the number of lines above it."""
    if len(text) < WORTH_FOLDING:
        return parse(text, 0)
    data = bytes(text)
    pieces: list[bytes] = []
    folds: dict[int, Folded] = {}  # by the line of the key
    done = line = 0
    for start, colon_end, end, column in _large_blocks(data):
        line += data.count(b"\n", done, start)
        block = text[start:end]
        folds[line] = Folded(block, partial(parse, block, line))
        lines = data.count(b"\n", start, end - 1)
        # As many lines as the block has, so that the line numbers below it hold.
        pieces += data[done:colon_end], b"\n" * lines, b" " * (column + 1), _STAND_IN.encode()
        done = end - len(re.search(rb"\r?\n\Z|\Z", data[end - 2 : end])[0])  # type: ignore[index]
        line += lines
    outline = b"".join([*pieces, data[done:]])
    if folds and MERGE_KEY.encode() not in outline:
        try:
            root = parse(outline, 0)
        except KrmError:
            return parse(text, 0)
        source = root.layout.source
        if not (source.has_anchors or source.has_repeats) and _plant(root, folds) and not folds:
            return root
    return parse(text, 0)


def _large_blocks(data: bytes) -> Iterator[tuple[int, int, int, int]]:
    """Below the top level: the start of the key's line, the colon's end, the end, the column."""
    first_key = re.match(_FIRST_KEY, data).end()  # type: ignore[union-attr]
    top = first_key - data.rfind(b"\n", 0, first_key) - 1
    position = first_key
    while opening := re.compile(_OPENING).search(data, position):
        column, position = len(opening[1]), opening.end()
        if column > top:
            outside = _line_outside(column).search(data, position)
            start, end = opening.start() + 1, outside.start() + 1 if outside else len(data)
            position = end - 1
            if end - start >= WORTH_FOLDING:
                end = _without_trailing_comments(data, start, end, column)
                if end > opening.end() + 2 and _ends_between_values(data, start, end):
                    yield start, opening.end(), end, column


@cache
def _line_outside(column: int) -> re.Pattern[bytes]:
    """A quote alone on its line is how Kustomize ends some strings."""
    return re.compile(rb"\n(?!%s(?: |-\s)|[ \t]*(?:#|'?\r?\n))" % (b" " * column))


def _without_trailing_comments(data: bytes, start: int, end: int, column: int) -> int:
    """They belong to what follows, and so do empty lines, unless a `|+` may keep those."""
    no_content = re.compile(rb"(?: {0,%d}#.*|\r)?\n?" % column)
    cut = end
    while no_content.fullmatch(data, line := data.rfind(b"\n", start, cut - 1) + 1, cut):
        cut = line
    may_keep = cut < end and re.compile(rb"\+(?<=[|>\d]\+)").search(data, start, end)
    return end if may_keep else cut


def _ends_between_values(data: bytes, start: int, end: int) -> bool:
    """The whole text is valid, so a value that is open at `end` is closed after it."""
    if len(data) - end < _LONGEST_REST and re.compile(_CLOSES_NO_VALUE).match(data, end):
        return True
    return is_simple_yaml(data[start:end])


def _plant(node: Any, folds: dict[int, Folded]) -> bool:
    """Moves each fold to where its stand-in is. Returns whether `node` got any."""
    if not isinstance(node, (Map, Seq)) or node.layout.flow:
        return False
    layout = node.layout
    for index, (key, value, start, value_start, end, line, label) in enumerate(layout.entries):
        if isinstance(node, Map) and value == _STAND_IN and line in folds:
            node[key] = folds.pop(line)
            layout.entries[index] = key, node[key], start, value_start, end, line, label
            layout.has_folds = True
        elif _plant(value, folds):
            layout.has_folds = True
    return layout.has_folds
