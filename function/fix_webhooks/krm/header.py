"""Reads an object's apiVersion, kind, name and namespace from the first lines of its text.

The text must be valid YAML. The reader knows only the common forms of a line and gives up at
any other, so its answer is either exact or absent.
"""

from __future__ import annotations

import re
from functools import cache

Header = tuple[str, str, str, str]

_LINE = re.compile(
    rb"""
    (?>(?:\ *(?:\#.*|\r)?\n)*)                            # blank lines and comments
    (?>(\ *)(-(?:\ +|(?=\s)))?)                           # indent, dash
    (?>(?:("?)([\w./-]+)\3:(?=\s)\ *)?)                   # key
    (?>( (?:[\w/.$(]|-\S)(?:[^\n:\#]+|:(?=\S)|(?<=\S)\#)* # plain value
       | "[^"\\]*(?:\\[\s\S][^"\\]*)*"
       | (?:'[^']*')+
       | [\[{][^\n"'\#\[{]*[\]}]
       | [|>].*(?:\n(?:\1\ .*|\ *\r?(?=\n)))*             # block scalar
       | ))
    \ *(?:\#.*|\r)?\n
    """,
    re.VERBOSE,
)
_TOP_FIELDS = (b"apiVersion", b"kind")
_METADATA_FIELDS = (b"name", b"namespace")


def read_header(buffer: bytes, start: int, end: int, *, is_item: bool) -> Header | None:  # noqa: C901
    """The header of the mapping in `buffer[start:end]`, which as a list item follows a dash."""
    found: dict[bytes, bytes] = {}
    top = inner = -1  # the columns of the top-level keys and of metadata's keys
    in_metadata = after_field = False
    match = _LINE.match
    while start < end:
        line = match(buffer, start, end)
        if not line:
            return None
        indent, dash, _, key, value = line.groups()
        column = len(indent)
        if (dash or not key) and (b"\n" in value or value.startswith((b"|", b">"))):
            return None
        if is_item:
            is_item = False
            if not dash:
                return None
            column += len(dash)
            if not key and not value:
                start = line.end()
                continue
        elif dash or not key:
            if top < 0 or after_field or (in_metadata and inner < 0):
                return None  # a list, or a value that goes on in the next line
            start = line.end()
            continue
        if top < 0:
            top = column
        if column <= top:
            if len(found) > 2 and b"metadata" in found and all(k in found for k in _TOP_FIELDS):
                break
            in_metadata = key == b"metadata"
            if not key or key in found or key == b"items" or (in_metadata and value):
                return None
            after_field = key in _TOP_FIELDS
            if after_field or in_metadata:
                found[key] = value
        elif after_field and not (in_metadata and column == inner):
            return None
        elif in_metadata:
            inner = column if inner < 0 else inner
            after_field = column == inner and key in _METADATA_FIELDS
            if after_field:
                found[key] = value
        start = line.end()
    if _header_key(top).search(buffer, start - 1, end):
        return None
    return _as_text(found)


@cache
def _header_key(column: int) -> re.Pattern[bytes]:
    """A line that may repeat a key of the header; the later value would win."""
    return re.compile(rb"""\n%s(?:["']?(?:apiVersion|kind|metadata)\b|[&!?])""" % (b" " * column))


def _as_text(found: dict[bytes, bytes]) -> Header | None:
    fields = []
    for key in (*_TOP_FIELDS, *_METADATA_FIELDS):
        value = found.get(key, b"").rstrip()
        if value.startswith((b'"', b"'")):
            value = value[1:-1]
        if value.lower() == b"null" or value.translate(None, b"\\'\n[{|>") != value:
            return None
        fields.append(value.decode())
    return (fields[0], fields[1], fields[2], fields[3]) if fields[1] else None
