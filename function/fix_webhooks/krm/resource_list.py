"""The ResourceList that Kustomize and kpt exchange with a function."""

from __future__ import annotations

import re

from .cutter import has_rare_line_breaks
from .fragment import Fragment
from .kube_object import KubeObject
from .results import KrmError, Place
from .writer import Writer

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .document import Document
    from .fields import Field
    from .results import Result
    from .stream import Stream


class ResourceList:
    def __init__(self, stream: Stream, document: Document) -> None:
        assert document.header
        self.stream = stream
        self._document = document
        self._envelope = KubeObject(document.frame, (), document.header, whole=True)
        self._own_items = len(document.items)
        if "items" not in self._envelope.data:
            raise self._envelope.root.error("a ResourceList needs items; is the input cut short?")

    @classmethod
    def find(cls, streams: list[Stream]) -> ResourceList | None:
        """The ResourceList that the input consists of, if it is one."""
        documents = [(stream, doc) for stream in streams for doc in stream.documents if doc.header]
        for stream, document in documents:
            api_version, kind, _, _ = document.header or ("", "", "", "")
            if kind == "ResourceList" and api_version.startswith("config.kubernetes.io/"):
                if len(documents) > 1:
                    place = Place(stream.file, document.frame.line)
                    raise KrmError("a ResourceList must be the only document", place)
                return cls(stream, document)
        return None

    @property
    def function_config(self) -> Field:
        return self._envelope["functionConfig"]

    def add_items(self, stream: Stream) -> None:
        """Append the objects of `stream` as they are now."""
        document = self._document
        for source in stream.documents:
            for obj in source.objects:
                if obj.is_removed:
                    continue
                if document.items:
                    text = _as_item(obj, document.item_column)
                    document.items.append(Fragment(text, stream.file))
                else:
                    self._envelope["items"].append(obj.data)

    def revert(self) -> None:
        """Go back to the items as they were read."""
        del self._document.items[self._own_items :]
        self._document.revert()

    def render(self, results: list[Result]) -> bytes:
        if results:
            self._envelope["results"].set([result.to_data() for result in results])
        elif "results" in self._envelope.data:
            self._envelope["results"].delete()
        return self.stream.render()


def _as_item(obj: KubeObject, column: int) -> bytes:
    indent = b" " * column
    text = b"" if obj.path else bytes(obj.fragment.render())
    text = re.sub(rb"\A--- *\r?\n", b"", text)
    has_markers = text.startswith((b"---", b"%")) or b"\n..." in text or b"\n%" in text
    if text and not has_markers and not has_rare_line_breaks(text, 0, len(text)):
        # Indenting every line changes no value, and spares a large object its parse.
        text = text.removesuffix(b"\n").replace(b"\n", b"\n  " + indent)
    else:
        text = Writer(reuse=False).fresh(obj.data, column + 2).encode()
    return indent + b"- " + text + b"\n"
