"""One YAML document and the objects in it. A list's items are fragments of their own."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from typing import Any

from .cutter import cut_items, is_marker
from .fragment import Fragment
from .header import Header, header_of, read_header
from .kube_object import KubeObject
from .nodes import Map, Seq, describe_type
from .results import KrmError, Path, Place

# Whether a fragment whose header was read from its first lines may stay unparsed.
MayStayUnparsed = Callable[[Fragment], bool]

_ITEMS_STAND_IN = "items-are-cut-out"
_WORTH_FREEING = 4096  # bytes of text; smaller trees cost less to keep than to parse twice


class Document:
    """`frame` is the whole text or, where `items` are cut out, the text around them."""

    __slots__ = ("frame", "header", "is_new", "item_column", "items", "lead", "objects")

    def __init__(
        self, lead: bytes, fragment: Fragment, may_stay_unparsed: MayStayUnparsed | None
    ) -> None:
        """Without `may_stay_unparsed`, no shortcut is taken."""
        self.lead = lead  # bytes before the YAML proper, such as a byte-order mark
        self.frame = fragment
        self.is_new = False  # added, so it has no text as read
        self.items: list[Fragment] = []
        self.item_column = 0
        self.header = (
            _quick_header(fragment, may_stay_unparsed, is_item=False) if may_stay_unparsed else None
        )
        if self.header:
            self.objects = [KubeObject(fragment, (), self.header, whole=True)]
        elif not (may_stay_unparsed and self._cut_list(may_stay_unparsed)):
            self._parse_whole()

    def _cut_list(self, may_stay_unparsed: MayStayUnparsed) -> bool:
        whole = self.frame
        data = whole.buffer
        cut = cut_items(data, whole.start, whole.end)
        if not cut:
            return False
        self.item_column, spans = cut
        head, tail = data[whole.start : spans[0][0]], data[spans[-1][1] : whole.end]
        if _ITEMS_STAND_IN.encode() in head + tail:
            return False
        frame = Fragment(head + self._stand_in + tail, whole.file, whole.line)
        items, objects = [], []
        line = whole.line + head.count(b"\n")
        try:
            root = frame.root
            if not _is_list(root) or root["items"] != [_ITEMS_STAND_IN]:
                return False
            if root.layout.source.has_anchors or root.layout.source.has_repeats:
                return False
            for start, end in spans:
                item = Fragment(data, whole.file, line, start, end)
                line += data.count(b"\n", start, end)
                items.append(item)
                if header := _quick_header(item, may_stay_unparsed, is_item=True):
                    objects.append(KubeObject(item, (0,), header, whole=True))
                elif len(item.root) == 1:
                    objects += _objects_in(item, (0,), header_of(root), whole=True)
                else:
                    return False
        except KrmError:
            return False  # a wrong cut, an alias into another item, or an error to report in place
        self.frame, self.items, self.objects = frame, items, objects
        self.header = header_of(root)
        return True

    def _parse_whole(self) -> None:
        root = self.frame.root
        if root is not None and not isinstance(root, (Map, Seq)):
            message = f"this document is {describe_type(root)}, not a manifest"
            raise KrmError(message, Place(self.frame.file, self.frame.line))
        self.header = header_of(root) if isinstance(root, Map) else None
        self.objects = list(_objects_in(self.frame, (), None, whole=True))
        if len(self.objects) == 1 and self.frame.end - self.frame.start > _WORTH_FREEING:
            self.frame.forget()

    @property
    def _stand_in(self) -> bytes:
        return b"%s- %s\n" % (b" " * self.item_column, _ITEMS_STAND_IN.encode())

    @property
    def has_marker(self) -> bool:
        data, start = self.frame.buffer, self.frame.start
        return is_marker(data, start) or b"---" in self.lead or data.startswith(b"%", start)

    def revert(self) -> None:
        for fragment in (self.frame, *self.items):
            fragment.revert()
        for obj in self.objects:
            obj.revert()

    def texts(self) -> list[bytes | memoryview]:
        if self.lead or self.items:
            return [text for _, text in self.parts() if text]
        return [self.frame.render()]

    def parts(self) -> Iterator[tuple[bytes | memoryview, bytes | memoryview]]:
        """The document piece by piece: the text as read, and the text now."""
        frame = self.frame
        if self.is_new:
            yield b"", frame.render()
            return
        if self.lead:
            yield self.lead, b"" if frame.is_removed else self.lead
        if not self.items:
            yield memoryview(frame.buffer)[frame.start : frame.end], frame.render()
            return
        kept = [item for item in self.items if not item.is_removed]
        if not kept:
            frame.set(("items",), [])
        old_head, old_tail = self._around_items(frame.original)
        head, tail = self._around_items(bytes(frame.render())) if kept else (frame.render(), b"")
        yield old_head, head
        for item in self.items:
            text = item.render()
            if text and text[-1:] != b"\n" and (tail or item is not kept[-1]):
                text = bytes(text) + b"\n"
            yield memoryview(item.buffer)[item.start : item.end], text
        yield old_tail, tail

    def _around_items(self, frame: bytes) -> tuple[bytes | memoryview, bytes]:
        pieces = re.split(rb"(?m)^%s\r?\n" % self._stand_in.rstrip(), frame)
        if len(pieces) != 2:
            raise self.frame.unsafe_edit()
        return pieces[0], pieces[1]


def _quick_header(
    fragment: Fragment, may_stay_unparsed: MayStayUnparsed, *, is_item: bool
) -> Header | None:
    data, start = fragment.buffer, fragment.start
    if data.startswith(b"---\n", start):
        start += 4
    elif data.startswith(b"---", start):
        marker = re.match(rb"---(?: +#.*| *\r?)\n", data[start : start + 256])
        if not marker:
            return None
        start += marker.end()
    try:
        header = read_header(data, start, fragment.end, is_item=is_item)
    except UnicodeDecodeError:
        return None
    if header and not header[1].endswith("List") and may_stay_unparsed(fragment):
        fragment.is_simple = True
        return header
    return None


def _is_list(node: Any) -> bool:
    if not isinstance(node, Map) or "items" not in node:
        return False
    _, kind, name, _ = header_of(node)
    return kind in ("List", "ResourceList") or (kind.endswith("List") and not name)


def _objects_in(
    fragment: Fragment, path: Path, wrapper: Header | None, *, whole: bool
) -> Iterator[KubeObject]:
    node = fragment.get(path)
    if isinstance(node, Seq):
        for index in range(len(node)):
            yield from _objects_in(fragment, (*path, index), wrapper, whole=False)
    elif isinstance(node, Map):
        header = header_of(node)
        if wrapper and not header[1] and wrapper[1] not in ("List", "ResourceList"):
            # The API server leaves the kind out of a typed list's items.
            header = (wrapper[0], wrapper[1].removesuffix("List"), header[2], header[3])
        obj = KubeObject(fragment, path, header, whole=whole)
        _refuse_run_on(obj)
        if _is_list(node):
            obj["items"].items()
            yield from _objects_in(fragment, (*path, "items"), header, whole=False)
        else:
            yield obj


def _refuse_run_on(obj: KubeObject) -> None:
    """Two objects with no `---` between them read as the second alone."""
    layout = obj.node.layout
    if layout.source.has_repeats:
        kinds = [entry for entry in layout.entries if entry[0] == "kind"]
        headers = [entry for entry in layout.entries if entry[0] in ("kind", "metadata")]
        if len(kinds) > 1 and any(entry[1] != obj.node[entry[0]] for entry in headers):
            place = Place(layout.source.file, layout.source.first_line + kinds[1][5])
            raise KrmError("a second object starts in this document; put --- before it", place)
