"""Parsed YAML: dicts and lists that remember where their text is.

A parsed node is never changed, because an alias may share it. An edit works on copies of the
nodes along its path, and the copies keep the originals' layout.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from .results import KrmError, Place
from .scalars import Bare, as_bare

# key (None in a list), value, start, start of the value, end, line, and `&anchor` or `*alias`
Entry = tuple[Any, Any, int, int, int, int, str | None]

MERGE_KEY = "<<"


@dataclass(slots=True, eq=False)
class Source:
    """The text that a tree was parsed from."""

    text: str
    file: str
    first_line: int
    has_anchors: bool = False
    has_repeats: bool = False


@dataclass(slots=True, eq=False)
class Layout:
    """Where a collection and its entries lie in the source."""

    source: Source
    start: int  # before any anchor or tag
    line: int
    flow: bool
    entries: list[Entry]
    end: int = 0
    has_folds: bool = False  # then the source has stand-ins within it
    inherited: dict[str, Any] | None = None  # through a merge key
    disputed: dict[str, int] | None = None  # the keys of a `DisputedMap`, and their lines
    _lines: dict[str | int, int] | None = None

    def line_of(self, key: str | int) -> int | None:
        """Where `key` is first written."""
        if self._lines is None:
            self._lines = {entry[0]: entry[5] for entry in reversed(self.entries)}
        return self._lines.get(key)


class Map(dict[str, "Any"]):
    __slots__ = ("layout",)
    layout: Layout


class Seq(list["Any"]):
    __slots__ = ("layout",)
    layout: Layout


class Folded:
    """The value of a large entry, which is not parsed yet. `text` is the entry's whole lines."""

    def __init__(self, text: memoryview, parse: Callable[[], Map]) -> None:
        self.text = text
        self._parse = parse

    @cached_property
    def entry(self) -> Map:
        """A mapping of this one entry."""
        return self._parse()

    @property
    def node(self) -> Any:
        [value] = self.entry.values()
        return value

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Folded) and bytes(self.text) == bytes(other.text):
            return True
        return bool(self.node == unfolded(other))


class DisputedMap(Map):
    """A mapping that kubectl and Kustomize read differently. It holds Kustomize's reading."""

    __slots__ = ()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, DisputedMap) and super().__eq__(other)

    def __ne__(self, other: object) -> bool:
        return not self == other


class EditedMap(Map):
    __slots__ = ()


class EditedList(list["Any"]):
    @cached_property
    def deletions(self) -> list[tuple[int, int]]:
        """The fragment's count of edits at each, and the index."""
        return []


class EditedSeq(Seq, EditedList):
    pass


class EditedDict(dict[str, "Any"]):
    """Like `EditedMap`, for a mapping that has no source text."""

    note = ""


class NotedMap(dict[str, "Any"]):
    """A new list item that is written below a comment."""

    note = ""


class NotedText(str):
    """A new list item that is written below a comment."""

    note = ""


_EDITED_TYPES = {EditedMap, EditedSeq, EditedDict, EditedList}
_NODE_TYPES = (Bare, Map, Seq, NotedMap, NotedText)


def with_comment(item: dict[str, Any] | str, comment: str) -> Any:
    """A new list item that is written below `comment`, where the list is in block style."""
    noted = NotedText(item) if isinstance(item, str) else NotedMap(as_node(item))
    noted.note = comment
    return noted


def as_node(value: Any) -> Any:
    """A value in JSON's types, as nodes. Fields, objects and nodes within it keep their text."""
    if value is None or type(value) is str or isinstance(value, _NODE_TYPES):
        return value
    if isinstance(value, dict):
        return {str(as_node(key)): as_node(item) for key, item in value.items()}
    if isinstance(value, (list, tuple)):
        return [as_node(item) for item in value]
    if isinstance(value, str):
        return str.__str__(value)  # an enum's value, where str() may give its name
    return detached(value.node) if hasattr(value, "node") else as_bare(value)


def is_edited(node: object) -> bool:
    return type(node) in _EDITED_TYPES


def editable(node: Any) -> Any:
    """A copy of a collection that is safe to change. An absent one is an empty mapping."""
    if is_edited(node):
        return node
    node = unfolded(node)
    return _edited_copy({} if node is None else node)


def detached(node: Any) -> Any:
    """A value whose later edits do not reach `node`, nor the other way round."""
    if not is_edited(node):
        return node
    copy = _edited_copy(node)
    for step, child in node.items() if isinstance(node, dict) else enumerate(node):
        if is_edited(child):
            copy[step] = detached(child)
    return copy


def _edited_copy(node: Any) -> Any:
    copy: Any
    if isinstance(node, (Map, Seq)):
        copy = EditedMap(node) if isinstance(node, Map) else EditedSeq(node)
        copy.layout = node.layout
    elif isinstance(node, dict):
        copy = EditedDict(node)
        copy.note = getattr(node, "note", "")
    elif isinstance(node, list):
        copy = EditedList(node)
    else:
        raise TypeError(f"nothing can be set within {describe_type(node)}")
    return copy


def unfolded(node: Any) -> Any:
    return node.node if type(node) is Folded else node


def readable(node: Any) -> Any:
    """Everything that reads a node's content takes it through here."""
    if type(node) is Folded:
        return readable(node.node)
    if type(node) is DisputedMap and node.layout.disputed:
        source = node.layout.source
        key, line = min(node.layout.disputed.items(), key=lambda pair: pair[::-1])
        raise KrmError(
            f"`{key}` is set above a merge key (<<) that gives it another value: Kustomize takes "
            "this one and kubectl the other. Move << above it",
            Place(source.file, source.first_line + line),
        )
    return node


def to_builtin(node: Any) -> Any:
    """The value as Kubernetes would read it, in JSON's types."""
    if type(node) is str:
        return node
    node = readable(node)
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
