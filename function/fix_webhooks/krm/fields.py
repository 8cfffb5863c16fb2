"""Typed access to values. A wrong type is an error that names the field, never its value."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

from .nodes import Folded, Map, Seq, as_node, describe_type, readable, to_builtin, unfolded
from .results import KrmError, Path, Place, Result, Severity, format_path
from .scalars import Bare

if TYPE_CHECKING:
    from .kube_object import KubeObject


class Field:
    """A place within an object, which always shows what is there now.

    It follows its list item when an earlier one is deleted. Null is the same as absent, and
    gives the empty value of each type.
    """

    __slots__ = ("_edits", "_node", "owner", "path")

    def __init__(self, owner: KubeObject, path: Path, node: Any) -> None:
        self.owner = owner
        self.path = path
        self._node = node
        self._edits = owner.fragment.edits

    @property
    def node(self) -> Any:
        """The parsed form, which is for `krm` alone. Others use `value`."""
        if self._edits != self.owner.fragment.edits:
            self._catch_up()
        node = self._node
        return node.node if type(node) is Folded else node

    def _catch_up(self) -> Path:
        """Takes in the edits since the last look. Returns the path within the fragment."""
        fragment, above = self.owner.fragment, self.owner.path
        path = above + self.path
        if self._edits != fragment.edits:
            if fragment.has_deletions:
                path = fragment.moved(path, self._edits)
                self.path = path[len(above) :]
            self._node, self._edits = fragment.get(path), fragment.edits
        return path

    # Reading

    def __getitem__(self, key: str | int) -> Field:
        if isinstance(key, str):
            node = self._mapping().get(key)
            return Field(self.owner, (*self.path, key), node)
        nodes = self._list()
        node = nodes[key]
        return Field(self.owner, (*self.path, key % len(nodes)), node)

    def at(self, *keys: str | int) -> Field:
        field = self
        for key in keys:
            field = field[key]
        return field

    def __contains__(self, key: str) -> bool:
        """Whether the key is written, even as null."""
        return key in self._mapping()

    def __iter__(self) -> Iterator[Field]:
        return iter(self.items())

    def __len__(self) -> int:
        return len(self._mapping() if self.is_mapping else self._list())

    def __bool__(self) -> bool:
        node = self.node
        return bool(node.value if isinstance(node, Bare) else node)

    def __eq__(self, other: object) -> bool:
        return bool(self.value == (other.value if isinstance(other, Field) else other))

    def __repr__(self) -> str:
        return f"<Field {format_path(self.path)}>"

    @property
    def exists(self) -> bool:
        return self.node is not None

    @property
    def is_mapping(self) -> bool:
        return isinstance(self.node, dict)

    @property
    def is_list(self) -> bool:
        return isinstance(self.node, list)

    @property
    def value(self) -> Any:
        """A copy in Python's own types, as Kubernetes reads it: `on` is True, `0755` is 493."""
        return to_builtin(self.node)

    def mapping(self) -> dict[str, Any]:
        return {key: to_builtin(node) for key, node in self._mapping().items()}

    def keys(self) -> list[str]:
        return list(self._mapping())

    def items(self) -> list[Field]:
        """The items of a list."""
        return [Field(self.owner, (*self.path, i), item) for i, item in enumerate(self._list())]

    def text(self) -> str:
        """A string. An unquoted `123` or `no` gives its spelling, as Kustomize reads it."""
        node = self.node
        if isinstance(node, (str, Bare)):
            return str(node)
        self._expect_absent("a string")
        return ""

    def texts(self) -> list[str]:
        nodes = self._list()
        if all(type(node) is str for node in nodes):
            return list(nodes)
        return [item.text() for item in self.items()]

    def text_map(self) -> dict[str, str]:
        pairs = self._mapping().items()
        return {key: node if type(node) is str else self[key].text() for key, node in pairs}

    def choice(self, *allowed: str) -> str:
        """One of `allowed`, or "" when absent."""
        text = self.text()
        if text not in allowed and self.exists:
            raise self.error(f"{format_path(self.path)} must be one of {', '.join(allowed)}")
        return text

    def integer(self, default: int = 0) -> int:
        return int(self._scalar((int,), "an integer", default))

    def number(self, default: float = 0) -> float:
        return self._scalar((int, float), "a number", default)

    def boolean(self, default: bool = False) -> bool:
        return bool(self._scalar((bool,), "a boolean", default))

    def _scalar(self, types: tuple[type, ...], expected: str, default: float) -> float:
        node = self.node
        if isinstance(node, Bare) and type(node.value) in types:
            return node.value
        self._expect_absent(expected)
        return default

    def _mapping(self) -> dict[str, Any]:
        if type(self._node) is Map and self._edits == self.owner.fragment.edits:
            return self._node
        node = self.node
        if node is None:
            return {}
        if isinstance(node := readable(node), dict):
            return node
        self._expect_absent("a mapping")
        return {}

    def _list(self) -> list[Any]:
        node = self.node
        if isinstance(node, list):
            return node
        self._expect_absent("a list")
        return []

    def _expect_absent(self, expected: str) -> None:
        if self.node is not None:
            name = format_path(self.path) or "the object"
            raise self.error(f"{name} must be {expected}, not {describe_type(self.node)}")

    # Edits. A value is in Python's own types, or is a field, which brings its text and comments.

    def set(self, value: Any) -> None:
        """Mappings that are absent on the way here are made."""
        node, path = as_node(value), self._catch_up()
        if self.path:
            self.owner.fragment.set(path, node)
        elif isinstance(node, dict):
            root = self.owner.fragment.touch(path)
            root.clear()
            root.update(node)
        else:
            raise TypeError(f"an object must be a mapping, not {describe_type(node)}")
        self.owner.note_edit(self.path)

    def __setitem__(self, key: str | int, value: Any) -> None:
        self[key].set(value)

    def append(self, *values: Any) -> None:
        nodes = list(map(as_node, values))
        self._own_list().extend(nodes)

    def replace_items(self, values: Iterable[Any]) -> None:
        """Unlike `set`, this keeps the list's style and the comments of the items that stay."""
        nodes = list(map(as_node, values))
        self._own_list()[:] = nodes

    def delete(self) -> None:
        """A key that is absent stays so. In a list, the later items move up."""
        path, fragment = self._catch_up(), self.owner.fragment
        if not self.path:
            self.owner.remove()
        elif isinstance(path[-1], int) or path[-1] in (fragment.get(path[:-1]) or ()):
            fragment.delete(path)
            self.owner.note_edit(self.path)

    def __delitem__(self, key: str | int) -> None:
        self[key].delete()

    def _own_list(self) -> Any:
        if not self._list() and not self.exists:
            self.set([])
        return self.owner.fragment.touch(self._catch_up())

    # Reports

    @property
    def place(self) -> Place:
        """Where the field is or was written or, failing that, the nearest value around it."""
        return self.place_of(())

    def place_of(self, path: Path) -> Place:
        """The place of a field below this one, whatever the types on the way."""
        self._catch_up()
        if file := self.owner.annotated_file:
            return Place(file)
        node = self.owner.node
        source, line = node.layout.source, node.layout.line
        for step in (*self.path, *path):
            if isinstance(node := unfolded(node), Map):
                written = node.layout.line_of(step)
                if written is not None or step in node:
                    source = node.layout.source
                    line = node.layout.line if written is None else written
                node = node.get(str(step))
            elif isinstance(node, list) and isinstance(step, int) and step < len(node):
                if isinstance(node, Seq) and len(node.layout.entries) == len(node):
                    line = node.layout.entries[step][5]
                node = node[step]
                if isinstance(node, (Map, Seq)):
                    source, line = node.layout.source, node.layout.line
            else:
                break
        return Place(source.file, source.first_line + line)

    def result(self, severity: Severity, text: str, part: str = "", **tags: str) -> Result:
        owner = self.owner
        return Result(severity, text, self.place, owner.reference, self.path, tags, part, owner)

    def changed(self, text: str, part: str = "", **tags: str) -> Result:
        """The result that reports an edit."""
        return self.result("info", text, part, **tags, action="changed")

    def error(self, text: str) -> KrmError:
        return KrmError.of([self.result("error", text)])
