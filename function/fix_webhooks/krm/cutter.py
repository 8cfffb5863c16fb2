"""Finds where documents and list items begin and end, without parsing them."""

from __future__ import annotations

import re
from collections.abc import Iterator

Span = tuple[int, int]

BOM = b"\xef\xbb\xbf"
_RARE_BREAKS = (b"\xc2\x85", b"\xe2\x80\xa8", b"\xe2\x80\xa9")
LINE_BREAKS = (b"\n", b"\r", *_RARE_BREAKS)
# YAML wants a space before that `#`, but kubectl and Kustomize cut a stream there too.
_MARKERS = tuple(b"---" + after for after in (*LINE_BREAKS, b" ", b"\t", b"#"))
# `%YAML 1.1` belongs to the document after it.
_DIRECTIVES = rb"%(?:YAML|TAG)[ \t][^\r\n]*+(?:[%#][^\r\n]*+|\s)*"
# Helm prints this to standard output before it renders an OCI chart. It is dropped.
_HELM_PREAMBLE = rb"(?:Pulled: \S+\r?\n(?:Digest: \S+\r?\n)?)+\s*"


def has_rare_line_breaks(data: bytes, start: int, end: int) -> bool:
    """YAML also ends a line at a lone CR, NEL, LS or PS. The line-based shortcuts do not."""
    if data.find(b"\r", start, end) >= 0 and (
        data.count(b"\r", start, end) != data.count(b"\r\n", start, end)
    ):
        return True
    # The search for one byte is many times faster, and nearly always settles it.
    return any(
        data.find(rare[-1:], start, end) >= 0 and data.find(rare, start, end) >= 0
        for rare in _RARE_BREAKS
    )


def is_marker(data: bytes, position: int) -> bool:
    return data.startswith(_MARKERS, position) or data[position : position + 4] == b"---"


def cut_documents(data: bytes) -> Iterator[Span]:
    """`---` at the start of a line always begins a document: no valid scalar can hold one."""
    start = len(BOM) if data.startswith(BOM) else 0
    if data[start : start + 64].lstrip().startswith(b"{") and (spans := _cut_json(data, start)):
        yield from spans
        return
    for found in re.finditer(rb"---(?<=[\n\r\x85\xa8\xa9]---)", data):
        marker = found.start()
        if data.endswith(LINE_BREAKS, 0, marker) and is_marker(data, marker):
            cut = _before(_DIRECTIVES, b"%", data, start, marker)
            yield start, _before(_HELM_PREAMBLE, b"Pulled: ", data, start, cut)
            start = cut
    yield start, _before(_HELM_PREAMBLE, b"Pulled: ", data, start, len(data))


def _before(lines: bytes, sign: bytes, data: bytes, start: int, end: int) -> int:
    """Where the span ends without `lines`, if those are its last ones."""
    near_end = max(start, end - 2048)
    if data.find(sign, near_end, end) < 0:
        return end
    pattern = re.compile(rb"(?m)(?:^|(?<=\r)|(?<=\A\xef\xbb\xbf))%s\Z" % lines)
    found = pattern.search(data, near_end, end)
    return found.start() if found else end


def _cut_json(data: bytes, start: int) -> list[Span]:
    """JSON objects may follow one another with no marker, as `jq` prints them."""
    if not re.search(rb"\}\s*\{", data):
        return []
    import json

    text = data.decode("latin-1")  # one character per byte, so that positions carry over
    decode = json.JSONDecoder().raw_decode
    blank = re.compile(r"[ \t\r\n]*")
    spans = []
    while start < len(text):
        try:
            _, end = decode(text, blank.match(text, start).end())  # type: ignore[union-attr]
        except (ValueError, RecursionError):
            return []
        end = blank.match(text, end).end()  # type: ignore[union-attr]
        spans.append((start, end))
        start = end
    return spans


def cut_items(data: bytes, start: int, end: int) -> tuple[int, list[Span]] | None:
    """Guess the column and spans of a top-level `items:` list in block style.

    A line of a quoted string can pass for a dash or a key. The piece before such a cut is then
    not valid YAML, so the caller has the proof once every piece parses.
    """
    opening = re.compile(rb"(?m)^items: *(?:#.*|\r)?\n(?=(?: *(?:#.*|\r)?\n)*( *)-\s)")
    found = opening.search(data, start, end)
    if not found:
        return None
    column = len(found[1])
    shallow_line = re.compile(rb"""\n(?!%s )(?:%s(-)(?=\s)|["']?[\w.])""" % (found[1], found[1]))
    starts = [found.end()]
    lines = shallow_line.finditer(data, found.end() - 1, end)
    next(lines)
    for line in lines:
        if not line[1]:
            end = line.start() + 1
            break
        starts.append(_above_comments(data, line.start() + 1, b" " * column + b"#"))
    return column, list(zip(starts, [*starts[1:], end], strict=True))


def _above_comments(data: bytes, line_start: int, comment: bytes) -> int:
    """The comments directly above an item go with it."""
    while data.startswith(comment, previous := data.rfind(b"\n", 0, line_start - 1) + 1):
        line_start = previous
    return line_start
