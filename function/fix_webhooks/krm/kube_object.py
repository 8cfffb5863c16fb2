"""One Kubernetes object. Its header is known at once; the rest is parsed on first use."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache
from typing import Any

from .fields import Field
from .fragment import Fragment
from .header import Header, header_of
from .nodes import MERGE_KEY, Map, Seq, is_edited, readable, unfolded
from .results import Path, Place
from .snapshots import Metadata

PATH_ANNOTATIONS = ("internal.config.kubernetes.io/path", "config.kubernetes.io/path")
_HEADER_PATHS = {
    (),
    ("apiVersion",),
    ("kind",),
    ("metadata",),
    ("metadata", "name"),
    ("metadata", "namespace"),
}
_LOCAL_CONFIG = "config.kubernetes.io/local-config"
_BOOKKEEPING = (
    "internal.config.kubernetes.io/",
    "config.kubernetes.io/path",
    "config.kubernetes.io/index",
    "config.kubernetes.io/origin",
    "config.k8s.io/id",
    "kustomize.config.k8s.io/id",
    "internal.kpt.dev/",
    "postrenderer.helm.sh/",
)


_SOURCE_COMMENT = re.compile(rb"(?:[\s-]|#(?! Source: ).*)*+# Source: (\S+)")


def is_bookkeeping(annotation: str) -> bool:
    """The orchestrator tracks one particular item with it, so it must not move to another."""
    return annotation.startswith(_BOOKKEEPING)


@cache
def _entry(key: str, value: str) -> re.Pattern[bytes]:
    pattern = rf"""{re.escape(key)}["']?\s*:\s*(?:[&*!|>#]|["']?{re.escape(value)}(?![\w.-]))"""
    return re.compile(pattern.encode())


class KubeObject:
    __slots__ = (
        "_header",
        "_header_as_read",
        "_is_whole_fragment",
        "fragment",
        "is_removed",
        "path",
    )

    def __init__(self, fragment: Fragment, path: Path, header: Header, *, whole: bool) -> None:
        self.fragment = fragment
        self.path = path
        self.is_removed = False
        self._header = self._header_as_read = header
        self._is_whole_fragment = whole

    def __repr__(self) -> str:
        return f"<KubeObject {self.kind}/{self.name}>"

    def __getitem__(self, key: str) -> Field:
        return Field(self, (key,), readable(self.node).get(key))

    def __setitem__(self, key: str, value: Any) -> None:
        self[key].set(value)

    def __delitem__(self, key: str) -> None:
        self[key].delete()

    def __iter__(self) -> Iterator[str]:
        return iter(self.root.keys())

    def __contains__(self, key: str) -> bool:
        return key in readable(self.node)

    @property
    def node(self) -> Any:
        """The parsed form, which is for `krm` alone. Others use `root.value`."""
        return self.fragment.get(self.path) if self.path else self.fragment.root

    @property
    def root(self) -> Field:
        return Field(self, (), self.node)

    # The header. Each part is "" where it is absent, and setting it to "" removes it.

    @property
    def api_version(self) -> str:
        return self._header[0]

    @api_version.setter
    def api_version(self, value: str) -> None:
        _set_or_delete(self["apiVersion"], value)

    @property
    def kind(self) -> str:
        return self._header[1]

    @kind.setter
    def kind(self, value: str) -> None:
        _set_or_delete(self["kind"], value)

    @property
    def name(self) -> str:
        return self._header[2]

    @name.setter
    def name(self, value: str) -> None:
        _set_or_delete(self["metadata"]["name"], value)

    @property
    def namespace(self) -> str:
        return self._header[3]

    @namespace.setter
    def namespace(self, value: str) -> None:
        _set_or_delete(self["metadata"]["namespace"], value)

    def note_edit(self, path: Path) -> None:
        """Keeps the header in step with an edit that a field has made."""
        if path in _HEADER_PATHS:
            now = header_of(self.node)
            # The items of a typed list have their kind from the list.
            self._header = (*self._header[:2], *now[2:]) if "metadata" in path else now

    def revert(self) -> None:
        self._header, self.is_removed = self._header_as_read, False

    @property
    def group(self) -> str:
        return self.api_version.rpartition("/")[0]

    @property
    def labels(self) -> dict[str, str]:
        return Metadata(self["metadata"]["labels"].text_map())

    @property
    def annotations(self) -> dict[str, str]:
        return Metadata(self["metadata"]["annotations"].text_map())

    @property
    def is_local_config(self) -> bool:
        return self.annotations.get(_LOCAL_CONFIG, "false") != "false"

    @property
    def annotated_file(self) -> str:
        """The file that the orchestrator read this item from, if it said so."""
        # No typed accessors here: their errors ask for the place, which asks for this.
        metadata = self.node.get("metadata")
        annotations = unfolded(metadata.get("annotations")) if isinstance(metadata, dict) else None
        if isinstance(annotations, dict):
            for key in PATH_ANNOTATIONS:
                if annotations.get(key):
                    return str(unfolded(annotations[key]))
        return ""

    @property
    def edits(self) -> int:
        """A count that grows with each edit, for those who keep what they worked out from it."""
        return self.fragment.edits

    @property
    def file(self) -> str:
        """The name of the stream that it was read from."""
        return self.fragment.file

    @property
    def template(self) -> str:
        """The path in Helm's `# Source:` comment above the object, if there is one."""
        fragment = self.fragment
        found = _SOURCE_COMMENT.match(fragment.buffer, fragment.start, fragment.end)
        return found[1].decode(errors="replace") if found else ""

    @property
    def place(self) -> Place:
        return self.root.place

    @property
    def reference(self) -> dict[str, str] | None:
        if not self.kind:
            return None
        reference = {"apiVersion": self.api_version, "kind": self.kind, "name": self.name}
        return reference | {"namespace": self.namespace} if self.namespace else reference

    def may_mention(self, word: str) -> bool:
        """False only if `word` is nowhere in the object. It saves parsing to find that out."""
        return not self._is_as_read or self.fragment.find(word) >= 0

    def may_have_entry(self, key: str, value: str) -> bool:
        """Like `may_mention`, for a key with its value, which an anchor or the like may hide."""
        if not self._is_as_read:
            return True
        fragment = self.fragment
        first = fragment.find(key)
        return first >= 0 and bool(_entry(key, value).search(fragment.buffer, first, fragment.end))

    def has_same_text(self, other: KubeObject) -> bool:
        """True only if the two are equal. It saves parsing to find that out."""
        are_as_read = self._is_as_read and other._is_as_read
        return are_as_read and self.fragment.original == other.fragment.original

    @property
    def _is_as_read(self) -> bool:
        """Whether the fragment's text is this object's, and all that it holds."""
        return self._is_whole_fragment and not self.fragment.is_changed

    @property
    def open_last_line(self) -> int | None:
        """The number of the input's last line, if it is this object's and may be incomplete."""
        fragment = self.fragment
        if fragment.end < len(fragment.buffer) or fragment.buffer[-1] in b"\n\r \"']}":
            return None
        return fragment.line + fragment.buffer.count(b"\n", fragment.start)

    def set_metadata(self, section: str, key: str, value: str | None) -> None:
        """Set a label or annotation; None removes it, and the section with its last entry."""
        entries = self["metadata"][section]
        if value is not None:
            if not entries[key].exists or entries[key].text() != value:
                entries[key].set(_text(value))
        elif key in entries:
            (entries if len(entries.keys()) == 1 else entries[key]).delete()

    def remove(self) -> None:
        if not self.is_removed:
            self.is_removed = True
            self.fragment.remove(() if self._is_whole_fragment else self.path)

    def repeated_keys(self) -> Iterator[tuple[Field, bool]]:
        """Each key that one mapping holds more than once, and whether its values are equal."""
        if self.node.layout.source.has_repeats or self.node.layout.has_folds:
            yield from _repeated_keys(self.root)


def _set_or_delete(field: Field, value: str) -> None:
    if value:
        field.set(_text(value))
    else:
        field.delete()


def _text(value: object) -> object:
    if not isinstance(value, (str, Field)):
        raise TypeError(f"Kubernetes needs a string here, not {type(value).__name__}")
    return value


def _repeated_keys(field: Field) -> Iterator[tuple[Field, bool]]:
    if isinstance(field.node, Seq):
        for item in field.items():
            yield from _repeated_keys(item)
    elif isinstance(field.node, Map):
        written: dict[str, list[Any]] = {}
        for key, value, *_ in field.node.layout.entries:
            written.setdefault(key, []).append(value)
        for key, values in written.items():
            are_equal = all(value == values[0] for value in values)
            # An edited mapping is written with each key once.
            if len(values) > 1 and key != MERGE_KEY and not (are_equal and is_edited(field.node)):
                yield field[key], are_equal
        for key in field.node:
            yield from _repeated_keys(field[key])
