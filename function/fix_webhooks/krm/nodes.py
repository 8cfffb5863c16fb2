"""Parsed YAML: dicts and lists that remember where their text is.

A parsed node is never changed, because an alias may share it. An edit works on copies of the
nodes along its path, and the copies keep the originals' layout.
"""

from __future__ import annotations

from .scalars import Bare

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    # key (None in a list), value, start, start of the value, end, line, and `&anchor` or `*alias`
    Entry = tuple[Any, Any, int, int, int, int, str | None]

Path = tuple[str | int, ...]
MERGE_KEY = "<<"


class Source:
    """The text that a tree was parsed from."""

    __slots__ = ("file", "first_line", "has_anchors", "has_repeats", "text")

    def __init__(self, text: str, file: str, first_line: int) -> None:
        self.text = text
        self.file = file
        self.first_line = first_line
        self.has_anchors = False
        self.has_repeats = False


class Layout:
    """Where a collection and its entries lie in the source."""

    __slots__ = ("end", "entries", "flow", "inherited", "line", "source", "start")

    def __init__(self, source: Source, start: int, line: int, flow: bool) -> None:
        self.source = source
        self.start = self.end = start  # before any anchor or tag
        self.line = line
        self.flow = flow
        self.entries: list[Entry] = []
        self.inherited: dict[str, Any] | None = None  # through a merge key


class Map(dict[str, "Any"]):
    __slots__ = ("layout",)
    layout: Layout


class Seq(list["Any"]):
    __slots__ = ("layout",)
    layout: Layout


class EditedMap(Map):
    __slots__ = ()


class EditedSeq(Seq):
    __slots__ = ()


class NotedMap(dict[str, "Any"]):
    """A new list item that is written below a comment."""

    note = ""


class NotedText(str):
    """A new list item that is written below a comment."""

    note = ""


def is_edited(node: object) -> bool:
    return isinstance(node, (EditedMap, EditedSeq))


def editable(node: Any) -> Any:
    """A copy of a collection that is safe to change. An absent one is an empty mapping."""
    if is_edited(node):
        return node
    if isinstance(node, (Map, Seq)):
        copy = EditedMap(node) if isinstance(node, Map) else EditedSeq(node)
        copy.layout = node.layout
        return copy
    return {} if node is None else node.copy()


def detached(node: Any) -> Any:
    """A value whose later edits do not reach `node`, nor the other way round."""
    if not is_edited(node):
        return node
    copy: Any = (
        EditedMap({key: detached(value) for key, value in node.items()})
        if isinstance(node, Map)
        else EditedSeq(map(detached, node))
    )
    copy.layout = node.layout
    return copy


def to_builtin(node: Any) -> Any:
    """The value as Kubernetes would read it, in JSON's types."""
    if isinstance(node, dict):
        return {key: to_builtin(value) for key, value in node.items()}
    if isinstance(node, list):
        return [to_builtin(item) for item in node]
    return node.value if isinstance(node, Bare) else node


def describe_type(node: object) -> str:
    if isinstance(node, dict):
        return "a mapping"
    if isinstance(node, list):
        return "a list"
    if isinstance(node, Bare):
        return "a boolean" if isinstance(node.value, bool) else "a number"
    return "null" if node is None else "a string"
