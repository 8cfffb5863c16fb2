"""A file of YAML or JSON documents."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any

from .cutter import BOM, LINE_BREAKS, cut_documents, has_rare_line_breaks
from .document import Document, MayStayUnparsed
from .emitter import dump
from .fragment import Fragment
from .json_text import is_json, json_as_yaml
from .kube_object import KubeObject
from .results import STANDARD_INPUT
from .syntax_check import are_simple_yaml, is_simple_yaml

_LF = ord("\n")


class Stream:
    def __init__(self, data: bytes, file: str = STANDARD_INPUT) -> None:
        self.data = data
        self.file = file
        self._as_read = _read_checked(data, file)
        self._added_after: dict[Document | None, list[Document]] = {}  # None is the end

    @cached_property
    def documents(self) -> list[Document]:
        documents = []
        pending = [*self._as_read, *self._added_after.get(None, ())][::-1]
        while pending:
            documents.append(pending.pop())
            pending += self._added_after.get(documents[-1], ())
        return documents

    @cached_property
    def objects(self) -> list[KubeObject]:
        return [obj for document in self.documents for obj in document.objects]

    @cached_property
    def _holders(self) -> dict[KubeObject | None, Document]:
        return {obj: document for document in self.documents for obj in document.objects}

    @property
    def is_changed(self) -> bool:
        return any(
            document.is_new or any(part.is_changed for part in (document.frame, *document.items))
            for document in self.documents
        )

    def add(self, data: dict[str, Any], *, after: KubeObject | None = None) -> KubeObject:
        """Add an object as a document of its own: after the one that holds `after`, or last."""
        text = f"---\n{dump(data)}".encode()
        if self.data.endswith(b"\r\n", 0, self.data.find(b"\n") + 1):
            text = text.replace(b"\n", b"\r\n")
        line = after.fragment.line if after else 1
        document = Document(b"", Fragment(text, self.file, line), None)
        if len(document.objects) != 1 or document.objects[0].path:
            raise ValueError("add() takes one object, not a list of them")
        document.is_new = True
        self._added_after.setdefault(self._holders.get(after), []).append(document)
        self._holders.update(dict.fromkeys(document.objects, document))
        self._forget_order()
        return document.objects[0]

    def revert(self) -> None:
        self._added_after.clear()
        self._forget_order()
        for document in self._as_read:
            document.revert()

    def _forget_order(self) -> None:
        for name in ("documents", "objects"):
            vars(self).pop(name, None)

    def render(self) -> bytes:
        return join_streams([self])


def _read_checked(data: bytes, file: str) -> list[Document]:
    """Takes the shortcuts on trust and checks them together; one by one only if that fails."""
    unchecked: list[Fragment] = []

    def trust(fragment: Fragment) -> bool:
        unchecked.append(fragment)
        return True

    documents = list(_read_documents(data, file, trust))
    if are_simple_yaml(unchecked):
        return documents
    return list(_read_documents(data, file, lambda part: is_simple_yaml(part.original)))


def _read_documents(
    data: bytes, file: str, may_stay_unparsed: MayStayUnparsed
) -> Iterator[Document]:
    rare_breaks = has_rare_line_breaks(data, 0, len(data))
    line, counted = 1, 0
    for cut, end in cut_documents(data):
        lead_start = 0 if cut == len(BOM) and data.startswith(BOM) else cut
        start = _after_lead(data, cut, end)
        line += data.count(b"\n", counted, start)
        if rare_breaks:
            line += data.count(b"\r", counted, start) - data.count(b"\r\n", counted, start)
        counted = start
        if start < end:
            is_unusual = rare_breaks and has_rare_line_breaks(data, start, end)
            fragment = Fragment(data, file, line, start, end)
            yield Document(
                data[lead_start:start], fragment, None if is_unusual else may_stay_unparsed
            )


def _after_lead(data: bytes, start: int, end: int) -> int:
    """Skips what is no YAML: the marker in `---#`, or a joined file's own byte-order mark."""
    if data.startswith(b"---#", start, end):
        return start + len(b"---")
    second_line = data.find(b"\n", start, end) + 1
    if data.startswith(BOM, second_line, end) and data[start:second_line].rstrip() == b"---":
        return second_line + len(BOM)
    return start


def join_streams(streams: Iterable[Stream]) -> bytes:
    """The streams' documents as one stream.

    One that nothing changed comes out as it went in, unless kubectl could not read that.
    """
    output: list[bytes | memoryview] = []
    kept = [[doc for doc in stream.documents if not doc.frame.is_removed] for stream in streams]
    documents = [document for own in kept for document in own]
    is_joined = sum(map(bool, kept)) > 1
    for document in documents:
        texts = document.texts()
        frame, lead = document.frame, document.lead
        if lead:
            texts[0] = lead.removeprefix(BOM) if output else lead
            if lead.endswith(b"---") and not output:  # `---#` works only after a document
                texts[0] = lead + b" "
        if output and output[-1][-1] != _LF and not bytes(output[-1][-3:]).endswith(LINE_BREAKS):
            output.append(b"\n")
        if not document.has_marker and (output or _would_pass_for_json(documents, is_joined)):
            output.append(b"---\n")
        if (output or document.has_marker) and is_json(frame.buffer, frame.start, frame.end):
            texts[-1] = json_as_yaml(bytes(texts[-1]))
        output += filter(None, texts)
    return b"".join(output)


def _would_pass_for_json(documents: list[Document], is_joined: bool) -> bool:
    """kubectl takes a stream that starts with a brace for JSON, so none is made that is not."""
    first = documents[0].frame
    return first.buffer[first.start : first.start + 64].lstrip().startswith(b"{") and (
        is_joined or any(other.is_new or not other.has_marker for other in documents[1:])
    )
