"""What a function works on: the ResourceList of Kustomize and kpt, or plain manifests."""

import re
from collections.abc import Sequence
from typing import Any

from .cutter import has_rare_line_breaks
from .document import Document
from .emitter import Emitter
from .fields import Field
from .fragment import Fragment
from .json_text import json_as_yaml
from .kube_object import PATH_ANNOTATIONS, KubeObject
from .results import ADDED, KrmError, Place, Result
from .snapshots import Items
from .stream import Stream, join_streams


class ResourceList:
    """`streams` holds the input, and after it what was added."""

    def __init__(self, data: bytes | Sequence[Stream]) -> None:
        if isinstance(data, str):
            raise TypeError("manifests are given as bytes")
        self.streams = [Stream(data)] if isinstance(data, bytes) else list(data)
        self.results: list[Result] = []
        self._given = len(self.streams)
        self._wrapper = _find_wrapper(self.streams)
        self._envelope: KubeObject | None = None
        self._own_items = 0
        self._homes: dict[KubeObject, Stream] = {}
        if wrapper := self._wrapper:
            assert wrapper.header
            self._envelope = KubeObject(wrapper.frame, (), wrapper.header, whole=True)
            self._own_items = len(wrapper.items or self._envelope["items"].items())
            if "items" not in self._envelope.root:
                raise self._envelope.root.error(
                    "a ResourceList needs items; is the input cut short?"
                )

    @property
    def is_wrapped(self) -> bool:
        """Whether the input was a ResourceList, and not plain manifests."""
        return self._wrapper is not None

    @property
    def items(self) -> list[KubeObject]:
        return Items(obj for stream in self.streams for obj in stream.objects if not obj.is_removed)

    @property
    def function_config(self) -> Field:
        """With plain manifests it is absent, and so is each field of it."""
        return (self._envelope or Stream(b"{}").objects[0])["functionConfig"]

    def add(self, data: dict[str, Any], *, after: KubeObject | None = None) -> KubeObject:
        """Add an object. With `after`, it goes into that object's file."""
        if after and not self.is_wrapped:
            if after not in self._homes:
                self._homes = {obj: stream for stream in self.streams for obj in stream.objects}
            obj = self._homes[after].add(data, after=after)
            self._homes[obj] = self._homes[after]
            return obj
        stream = Stream(b"", ADDED)
        obj = stream.add(data)
        self.add_stream(stream)
        if after:
            for key in PATH_ANNOTATIONS:
                obj.set_metadata("annotations", key, after.annotations.get(key))
        return obj

    def add_stream(self, stream: Stream) -> None:
        """Add the objects of a file, with their comments."""
        self.streams.append(stream)

    def revert(self) -> None:
        """Go back to the items as they were read."""
        del self.streams[self._given :]
        if self._wrapper:
            del self._wrapper.items[self._own_items :]
        for stream in self.streams:
            stream.revert()

    def render(self) -> bytes:
        if not (self._wrapper and self._envelope):
            return join_streams(self.streams)
        self._take_in_added(self._wrapper, self._envelope["items"])
        if self.results:
            self._envelope["results"] = [result.to_data() for result in self.results]
        else:
            self._envelope["results"].delete()
        return join_streams(self.streams[: self._given])

    def _take_in_added(self, wrapper: Document, items: Field) -> None:
        streams = self.streams[self._given :]
        added = [obj for stream in streams for obj in stream.objects if not obj.is_removed]
        if wrapper.items:
            wrapper.items[self._own_items :] = (
                Fragment(_as_item(obj, wrapper.item_column), obj.file) for obj in added
            )
        elif added:
            items.replace_items([*items.items()[: self._own_items], *(o.root for o in added)])


def _find_wrapper(streams: list[Stream]) -> Document | None:
    documents = [doc for stream in streams for doc in stream.documents if doc.header]
    for document in documents:
        api_version, kind, _, _ = document.header or ("", "", "", "")
        if kind == "ResourceList" and api_version.startswith("config.kubernetes.io/"):
            if len(documents) > 1:
                place = Place(document.frame.file, document.frame.line)
                raise KrmError("a ResourceList must be the only document", place)
            return document
    return None


def _as_item(obj: KubeObject, column: int) -> bytes:
    indent = b" " * column
    text = b"" if obj.path else json_as_yaml(bytes(obj.fragment.render()))
    text = re.sub(rb"\A--- *\r?\n", b"", text)
    has_markers = text.startswith((b"---", b"%")) or b"\n..." in text or b"\n%" in text
    if text and not has_markers and not has_rare_line_breaks(text, 0, len(text)):
        # Indenting every line changes no value, and spares a large object its parse.
        text = text.removesuffix(b"\n").replace(b"\n", b"\n  " + indent)
    else:
        text = Emitter(reuse=False).fresh(obj.node, column + 2).encode()
    return indent + b"- " + text + b"\n"
