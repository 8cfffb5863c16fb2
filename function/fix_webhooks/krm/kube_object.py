"""One Kubernetes object. Its header is known at once; the rest is parsed on first use."""

from __future__ import annotations

import re
from functools import cache

from .fields import Field
from .nodes import MERGE_KEY, Map, Seq, is_edited

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from .fragment import Fragment
    from .header import Header
    from .nodes import Path
    from .results import Place

_PATH_ANNOTATIONS = ("internal.config.kubernetes.io/path", "config.kubernetes.io/path")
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


def is_bookkeeping(annotation: str) -> bool:
    """The orchestrator tracks one particular item with it, so it must not move to another."""
    return annotation.startswith(_BOOKKEEPING)


@cache
def _entry(key: str, value: str) -> re.Pattern[bytes]:
    pattern = rf"""{re.escape(key)}["']?\s*:\s*(?:[&*!|>#]|["']?{re.escape(value)}(?![\w.-]))"""
    return re.compile(pattern.encode())


class KubeObject:
    __slots__ = (
        "_is_whole_fragment",
        "api_version",
        "fragment",
        "is_removed",
        "kind",
        "name",
        "namespace",
        "path",
    )

    def __init__(self, fragment: Fragment, path: Path, header: Header, *, whole: bool) -> None:
        self.fragment = fragment
        self.path = path
        self.api_version, self.kind, self.name, self.namespace = header
        self.is_removed = False
        self._is_whole_fragment = whole

    def __getitem__(self, key: str) -> Field:
        return Field(self, (key,), self.data.get(key))

    @property
    def data(self) -> Any:
        return self.fragment.get(self.path) if self.path else self.fragment.root

    @property
    def root(self) -> Field:
        return Field(self, (), self.data)

    @property
    def group(self) -> str:
        return self.api_version.rpartition("/")[0]

    @property
    def labels(self) -> dict[str, str]:
        return self["metadata"]["labels"].text_map()

    @property
    def annotations(self) -> dict[str, str]:
        return self["metadata"]["annotations"].text_map()

    @property
    def is_local_config(self) -> bool:
        return self.annotations.get(_LOCAL_CONFIG, "false") != "false"

    @property
    def annotated_file(self) -> str:
        """The file that the orchestrator read this item from, if it said so."""
        # No typed accessors here: their errors ask for the place, which asks for this.
        metadata = self.data.get("metadata")
        annotations = metadata.get("annotations") if isinstance(metadata, dict) else None
        if isinstance(annotations, dict):
            for key in _PATH_ANNOTATIONS:
                if annotations.get(key):
                    return str(annotations[key])
        return ""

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
        fragment = self.fragment
        if not self._is_whole_fragment:
            return True
        return fragment.buffer.find(word.encode(), fragment.start, fragment.end) >= 0

    def may_have_entry(self, key: str, value: str) -> bool:
        """Like `may_mention`, for a key with its value, which an anchor or the like may hide."""
        if not self._is_whole_fragment:
            return True
        fragment = self.fragment
        return bool(_entry(key, value).search(fragment.buffer, fragment.start, fragment.end))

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
            if entries[key].value is None or entries[key].text() != value:
                entries[key].set(value)
        elif key in entries.mapping():
            (entries if len(entries.mapping()) == 1 else entries[key]).delete()

    def remove(self) -> None:
        self.is_removed = True
        self.fragment.remove(() if self._is_whole_fragment else self.path)

    def repeated_keys(self) -> Iterator[tuple[Field, bool]]:
        """Each key that one mapping holds more than once, and whether its values are equal."""
        if self.data.layout.source.has_repeats:
            yield from _repeated_keys(self.root)


def _repeated_keys(field: Field) -> Iterator[tuple[Field, bool]]:
    if isinstance(field.value, Seq):
        for item in field.items():
            yield from _repeated_keys(item)
    elif isinstance(field.value, Map):
        written: dict[str, list[Any]] = {}
        for key, value, *_ in field.value.layout.entries:
            written.setdefault(key, []).append(value)
        for key, values in written.items():
            are_equal = all(value == values[0] for value in values)
            # An edited mapping is written with each key once.
            if len(values) > 1 and key != MERGE_KEY and not (are_equal and is_edited(field.value)):
                yield field[key], are_equal
        for key in field.value:
            yield from _repeated_keys(field[key])
