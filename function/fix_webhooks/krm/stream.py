"""A file of YAML or JSON documents."""

from __future__ import annotations

from .cutter import BOM, LINE_BREAKS, cut_documents, has_rare_line_breaks
from .document import Document
from .fragment import Fragment
from .limits import MAX_INPUT_BYTES, MIB
from .results import STANDARD_INPUT, KrmError, Place

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import IO

    from .kube_object import KubeObject


def read_limited(reader: IO[bytes], file: str) -> bytes:
    data = reader.read(MAX_INPUT_BYTES + 1)
    if len(data) > MAX_INPUT_BYTES:
        raise KrmError(f"the input is over the limit of {MAX_INPUT_BYTES // MIB} MiB", Place(file))
    return data


class Stream:
    def __init__(self, data: bytes, file: str = STANDARD_INPUT) -> None:
        self.data = data
        self.file = file
        self.documents = list(_read_documents(data, file))
        self.objects: list[KubeObject] = [obj for doc in self.documents for obj in doc.objects]

    def render(self) -> bytes:
        return join_streams([self])


def _read_documents(data: bytes, file: str) -> Iterator[Document]:
    rare_breaks = has_rare_line_breaks(data, 0, len(data))
    line, counted = 1, 0
    for cut, end in cut_documents(data):
        lead_start = 0 if cut == len(BOM) and data.startswith(BOM) else cut
        start = _after_inner_bom(data, cut, end)
        line += data.count(b"\n", counted, start)
        counted = start
        if start < end:
            shortcuts = not (rare_breaks and has_rare_line_breaks(data, start, end))
            fragment = Fragment(data, file, line, start, end)
            yield Document(data[lead_start:start], fragment, shortcuts=shortcuts)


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
    adds_markers_to_json = any(not document.has_marker for document in documents[1:]) and (
        documents[0].frame.original[:64].lstrip().startswith(b"{")
    )
    for document in documents:
        texts = [text for _, _, text in document.parts() if text]
        if output and document.lead == BOM:
            del texts[0]
        if output and not bytes(output[-1][-3:]).endswith(LINE_BREAKS):
            output.append(b"\n")
        if (output or adds_markers_to_json) and not document.has_marker:
            output.append(b"---\n")
        output += texts
    return b"".join(output)
