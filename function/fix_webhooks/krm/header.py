"""Reads an object's apiVersion, kind, name and namespace from the first lines of its text.

The text must be valid YAML. The reader knows only the common forms of a line and gives up at
any other, so its answer is either exact or absent.
"""

from __future__ import annotations

import re
from functools import cache
from typing import Any

from .nodes import Map, unfolded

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
# The order and the spelling that most objects have, which one match reads.
_USUAL = re.compile(
    rb"""
    (?:\#.*\n|\n)*+
    \ *(?P<dash>-\ )?apiVersion:\ (?!null|Null|NULL)(?P<api_version>\w[\w./-]*)\n
    (?P<top>\ *)kind:\ (?!null|Null|NULL)(?P<kind>\w+)\n
    (?P=top)metadata:\n(?=(?P<inner>(?P=top)\ +)\w)
    (?:(?P=inner)
       (?: name:\ (?!null|Null|NULL)(?P<name>\w[\w.:-]*)
         | namespace:\ (?!null|Null|NULL)(?P<namespace>\w[\w-]*)
         | (?!name(?:space)?:)\ *\w[\w./-]*:(?:\ (?:\w.*|"[^"\\\n]*"|'[^'\n]*'))?
       )\n)+
    (?=(?P=top)\w|\Z)
    """,
    re.VERBOSE,
)
_TOP_FIELDS = (b"apiVersion", b"kind", b"metadata")
_METADATA_FIELDS = (b"name", b"namespace")
_NEEDS_A_PARSER = re.compile(rb"[\\\n\[{|>]|''|(?i:null)")


def read_header(buffer: bytes, start: int, end: int, *, is_item: bool) -> Header | None:
    """The header of the mapping in `buffer[start:end]`, which as a list item follows a dash."""
    usual = _USUAL.match(buffer, start, end)
    if not usual:
        return _read_by_line(buffer, start, end, is_item)
    dash, api_version, top, kind, _, name, namespace = usual.groups(b"")
    if bool(dash) != is_item or _header_key(len(top)).search(buffer, usual.end() - 1, end):
        return None
    return api_version.decode(), kind.decode(), name.decode(), namespace.decode()


def _read_by_line(buffer: bytes, start: int, end: int, is_item: bool) -> Header | None:  # noqa: C901
    found: dict[bytes, bytes] = {}
    missing = len(_TOP_FIELDS)
    top = inner = -1  # the columns of the top-level keys and of metadata's keys
    in_metadata = after_field = False
    match = _LINE.match
    while start < end:
        line = match(buffer, start, end)
        if not line:
            return None
        indent, dash, _, key, value = line.groups()
        column = len(indent)
        if dash or not key:
            if b"\n" in value or value.startswith((b"|", b">")):
                return None
            if is_item and dash and (key or not value):
                column += len(dash)
            elif top < 0 or after_field or (in_metadata and inner < 0):
                return None  # a list, or a value that goes on in the next line
            else:
                key = None
            is_item = False
            if not key:
                start = line.end()
                continue
        if column <= top or top < 0:
            if is_item:
                return None
            top = column
            if not missing:
                break
            in_metadata = key == b"metadata"
            after_field = key in _TOP_FIELDS
            if after_field:
                if key in found or (in_metadata and value):
                    return None
                found[key] = value
                missing -= 1
                after_field = not in_metadata
            elif key == b"items":
                return None
        elif in_metadata and (column == inner or inner < 0):
            inner = column
            after_field = key in _METADATA_FIELDS
            if after_field:
                found[key] = value
        elif after_field:
            return None
        start = line.end()
    if top < 0 or _header_key(top).search(buffer, start - 1, end):
        return None
    get = found.get
    fields = [get(b"apiVersion", b""), get(b"kind", b""), get(b"name", b""), get(b"namespace", b"")]
    joined = b"\0".join(fields)
    if not fields[1] or _NEEDS_A_PARSER.search(joined):
        return None
    api_version, kind, name, namespace = map(_unquoted, joined.decode().split("\0", 3))
    return api_version, kind, name, namespace


def header_of(node: Map) -> Header:
    def text(value: Any) -> str:
        value = unfolded(value)
        return "" if value is None or isinstance(value, (dict, list)) else str(value)

    metadata = node["metadata"] if isinstance(node.get("metadata"), dict) else {}
    return (
        text(node.get("apiVersion")),
        text(node.get("kind")),
        text(metadata.get("name")),
        text(metadata.get("namespace")),
    )


def _unquoted(value: str) -> str:
    return value[1:-1] if value[:1] in "\"'" else value.rstrip(" \t\r")


@cache
def _header_key(column: int) -> re.Pattern[bytes]:
    """A line that may repeat a key of the header; the later value would win."""
    return re.compile(
        rb"""\n%s(?! )(?:["']?(?:apiVersion|kind|metadata)\b|[&!?])""" % (b" " * column)
    )
