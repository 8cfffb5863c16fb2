"""Typed access to values. A wrong type is an error that names the field, never its value."""

from __future__ import annotations

from .nodes import Map, Seq, describe_type
from .results import KrmError, Place, Result, format_path
from .scalars import Bare

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .kube_object import KubeObject
    from .nodes import Path
    from .results import Severity


class Field:
    """A value within an object. Null is the same as absent, and gives the empty value."""

    __slots__ = ("owner", "path", "value")

    def __init__(self, owner: KubeObject, path: Path, value: Any) -> None:
        self.owner = owner
        self.path = path
        self.value = value

    def __getitem__(self, key: str) -> Field:
        return Field(self.owner, (*self.path, key), self.mapping().get(key))

    def at(self, *keys: str) -> Field:
        field = self
        for key in keys:
            field = field[key]
        return field

    def mapping(self) -> dict[str, Any]:
        if isinstance(self.value, dict):
            return self.value
        self._expect_absent("a mapping")
        return {}

    def items(self) -> list[Field]:
        if isinstance(self.value, list):
            return [Field(self.owner, (*self.path, i), item) for i, item in enumerate(self.value)]
        self._expect_absent("a list")
        return []

    def text(self) -> str:
        """A string. An unquoted `123` or `no` gives its spelling, as Kustomize reads it."""
        if isinstance(self.value, (str, Bare)):
            return str(self.value)
        self._expect_absent("a string")
        return ""

    def texts(self) -> list[str]:
        if isinstance(self.value, list) and all(type(item) is str for item in self.value):
            return list(self.value)
        return [item.text() for item in self.items()]

    def text_map(self) -> dict[str, str]:
        pairs = self.mapping().items()
        return {key: value if type(value) is str else self[key].text() for key, value in pairs}

    def choice(self, *allowed: str) -> str:
        """One of `allowed`, or "" when absent."""
        text = self.text()
        if self.value is not None and text not in allowed:
            raise self.error(f"{format_path(self.path)} must be one of {', '.join(allowed)}")
        return text

    def integer(self, default: int) -> int:
        if isinstance(self.value, Bare) and type(self.value.value) is int:
            return self.value.value
        self._expect_absent("an integer")
        return default

    def _expect_absent(self, expected: str) -> None:
        if self.value is not None:
            name = format_path(self.path) or "the object"
            raise self.error(f"{name} must be {expected}, not {describe_type(self.value)}")

    # Edits. A field is a snapshot: `reread` it to see them.

    def reread(self) -> Field:
        return Field(self.owner, self.path, self.owner.fragment.get((*self.owner.path, *self.path)))

    def set(self, value: Any) -> None:
        self.owner.fragment.set((*self.owner.path, *self.path), value)

    def append(self, *values: Any) -> None:
        self._own_list().extend(values)

    def replace_items(self, values: list[Any]) -> None:
        """Unlike `set`, this keeps the list's style and the comments of the items that stay."""
        self._own_list()[:] = values

    def delete(self) -> None:
        del self.owner.fragment.touch((*self.owner.path, *self.path[:-1]))[self.path[-1]]

    def _own_list(self) -> Any:
        path = (*self.owner.path, *self.path)
        parent = self.owner.fragment.touch(path[:-1])
        if isinstance(parent, dict) and parent.get(path[-1]) is None:
            self.set([])
        return self.owner.fragment.touch(path)

    # Reports

    @property
    def place(self) -> Place:
        """Where the field is written or, if it is not, the nearest value around it."""
        if self.owner.annotated_file:
            return Place(self.owner.annotated_file)
        node = self.owner.data
        source, line = node.layout.source, node.layout.line
        for step in self.path:
            if isinstance(node, Map) and step in node:
                source = node.layout.source
                lines = (entry[5] for entry in node.layout.entries if entry[0] == step)
                line = next(lines, node.layout.line)
            elif not (isinstance(node, list) and isinstance(step, int) and step < len(node)):
                break
            node = node[step]
            if isinstance(step, int) and isinstance(node, (Map, Seq)):
                source, line = node.layout.source, node.layout.line
        return Place(source.file, source.first_line + line)

    def place_of(self, path: Path) -> Place:
        return Field(self.owner, (*self.path, *path), None).place

    def result(self, severity: Severity, message: str, **tags: str) -> Result:
        result = Result(severity, message, self.place, self.owner.reference, self.path, tags)
        result.subject = self.owner
        return result

    def changed(self, message: str, **tags: str) -> Result:
        """The result that reports an edit."""
        return self.result("info", message, **tags, action="changed")

    def error(self, message: str) -> KrmError:
        return KrmError(message, self.place, self.owner.reference, self.path)
