"""A file of YAML or JSON documents."""

from __future__ import annotations

from .cutter import BOM, LINE_BREAKS, cut_documents, has_rare_line_breaks
from .document import Document
from .fragment import Fragment
from .limits import MAX_INPUT_BYTES, MIB
from .results import STANDARD_INPUT, KrmError, Place
from .syntax_check import are_simple_yaml, is_simple_yaml

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import IO

    from .document import Vouch
    from .kube_object import KubeObject


_LF = ord("\n")


def read_limited(reader: IO[bytes], file: str) -> bytes:
    data = reader.read(MAX_INPUT_BYTES + 1)
    if len(data) > MAX_INPUT_BYTES:
        raise KrmError(f"the input is over the limit of {MAX_INPUT_BYTES // MIB} MiB", Place(file))
    return data


class Stream:
    def __init__(self, data: bytes, file: str = STANDARD_INPUT) -> None:
        self.data = data
        self.file = file
        self.documents = _read_checked(data, file)
        self.objects: list[KubeObject] = [obj for doc in self.documents for obj in doc.objects]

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
    return list(_read_documents(data, file, is_simple_yaml))


def _read_documents(data: bytes, file: str, vouch: Vouch) -> Iterator[Document]:
    rare_breaks = has_rare_line_breaks(data, 0, len(data))
    line, counted = 1, 0
    for cut, end in cut_documents(data):
        lead_start = 0 if cut == len(BOM) and data.startswith(BOM) else cut
        start = _after_inner_bom(data, cut, end)
        line += data.count(b"\n", counted, start)
        if rare_breaks:
            line += data.count(b"\r", counted, start) - data.count(b"\r\n", counted, start)
        counted = start
        if start < end:
            is_unusual = rare_breaks and has_rare_line_breaks(data, start, end)
            fragment = Fragment(data, file, line, start, end)
            yield Document(data[lead_start:start], fragment, None if is_unusual else vouch)


def _after_inner_bom(data: bytes, start: int, end: int) -> int:
    """Files that were joined with `---` each bring their own byte-order mark."""
    second_line = data.find(b"\n", start, end) + 1
    if data.startswith(BOM, second_line, end) and data[start:second_line].rstrip() == b"---":
        return second_line + len(BOM)
    return start


def join_streams(streams: Iterable[Stream]) -> bytes:
    """The streams' documents as one stream. One that nothing changed comes out as it went in."""
    output: list[bytes | memoryview] = []
    documents = [doc for stream in streams for doc in stream.documents if not doc.frame.is_removed]
    # kubectl takes a stream that starts with a brace for JSON to its end.
    first = documents[0].frame if documents else Fragment(b"", "")
    starts_as_json = first.buffer[first.start : first.start + 64].lstrip().startswith(b"{")
    adds_markers_to_json = starts_as_json and not all(doc.has_marker for doc in documents[1:])
    for document in documents:
        texts = document.texts()
        if output and document.lead == BOM:
            del texts[0]
        if output and output[-1][-1] != _LF and not bytes(output[-1][-3:]).endswith(LINE_BREAKS):
            output.append(b"\n")
        if (output or adds_markers_to_json) and not document.has_marker:
            output.append(b"---\n")
        output += texts
    return b"".join(output)
