"""A stretch of input that is YAML by itself: it is parsed on first use and edited by path."""

from __future__ import annotations

import re
from bisect import bisect_left
from functools import reduce
from operator import getitem
from typing import Any

from .composer import compose
from .emitter import Emitter
from .folding import parse_folded
from .json_text import json_as_yaml
from .nodes import EditedList, Map, Seq, Source, detached, editable, unfolded
from .read_back import plainly_reads_as
from .results import KrmError, Path, Place

_UNPARSED = object()
_WORTH_REMEMBERING = 4096  # bytes of text


class Fragment:
    __slots__ = (
        "_found",
        "_parsed",
        "_removed",
        "_root",
        "buffer",
        "edits",
        "end",
        "file",
        "has_deletions",
        "is_simple",
        "line",
        "start",
    )

    def __init__(
        self, buffer: bytes, file: str, line: int = 1, start: int = 0, end: int | None = None
    ) -> None:
        self.buffer = buffer
        self.file = file
        self.line = line
        self.start = start
        self.end = len(buffer) if end is None else end
        self.is_simple = False  # it has passed the syntax check, so parts of it may stay folded
        self.edits = 0  # a count, by which a field knows that its node may be out of date
        self.has_deletions = False  # of list items, which move the later ones
        self._found: dict[str, int] | None = None
        self._parsed: Any = _UNPARSED
        self._root: Any = _UNPARSED
        self._removed: list[Path] = []  # taken out when rendering, so that paths stay valid

    @property
    def original(self) -> bytes:
        return self.buffer[self.start : self.end]

    @property
    def root(self) -> Any:
        if self._root is _UNPARSED:
            self._root = self._parsed = self._parse(memoryview(self.buffer)[self.start : self.end])
        return self._root

    @property
    def is_changed(self) -> bool:
        return self._root is not self._parsed or bool(self._removed)

    @property
    def is_removed(self) -> bool:
        return self._removed == [()]

    def find(self, word: str) -> int:
        """Where `word` first is in the buffer's stretch, or -1."""
        if self.end - self.start < _WORTH_REMEMBERING:
            return self.buffer.find(word.encode(), self.start, self.end)
        # A caller may ask once for each of a large object's thousands of parts.
        self._found = self._found or {}
        if word not in self._found:
            self._found[word] = self.buffer.find(word.encode(), self.start, self.end)
        return self._found[word]

    def get(self, path: Path) -> Any:
        """None if there is nothing at `path`."""
        node = self.root
        for step in path:
            if isinstance(step, int):
                node = node[step] if isinstance(node, list) and step < len(node) else None
            else:
                node = unfolded(node.get(step)) if isinstance(node, dict) else None
        return node

    def touch(self, path: Path) -> Any:
        """The collection at `path`, ready to be changed. Absent mappings on the way are made."""
        self.edits += 1
        node = self._root = editable(self.root)
        for step in path:
            child = editable(node[step] if isinstance(step, int) else node.get(step))
            node[step] = child
            node = child
        return node

    def set(self, path: Path, value: Any) -> None:
        self.touch(path[:-1])[path[-1]] = value

    def delete(self, path: Path) -> None:
        parent = self.touch(path[:-1])
        del parent[path[-1]]
        if isinstance(parent, EditedList):
            parent.deletions.append((self.edits, int(path[-1])))
            self.has_deletions = True

    def moved(self, path: Path, since: int) -> Path:
        """Where a value is now that was at `path` after `since` edits."""
        for depth, step in enumerate(path):
            if isinstance(step, int) and isinstance(items := self.get(path[:depth]), EditedList):
                for _, deleted in items.deletions[bisect_left(items.deletions, (since + 1,)) :]:
                    step -= deleted < step
                path = (*path[:depth], step, *path[depth + 1 :])
        return path

    def remove(self, path: Path) -> None:
        """Take out a list item, or with an empty path the whole fragment."""
        self._removed.append(path)

    def revert(self) -> None:
        self.edits += 1
        self._root = self._parsed
        self._removed.clear()

    def forget(self) -> None:
        """Free the nodes of an unchanged fragment."""
        self._root = self._parsed = _UNPARSED

    def render(self) -> bytes | memoryview:
        if not self.is_changed:
            return memoryview(self.buffer)[self.start : self.end]
        if self.is_removed:
            return b""
        root = self._without_removed() if self._removed else self._root
        source = root.layout.source
        newline = "\r\n" if source.text.partition("\n")[0].endswith("\r") else "\n"
        as_json = root.layout.flow and bool(root.layout.entries)
        # Text is spliced by position, so it is read back before anyone can rely on it. Where
        # the splice fails (as with `? key`), the values are written without the old text.
        for reuse in (True, False):
            text = Emitter(reuse=reuse, newline=newline, as_json=as_json).document(root).encode()
            if self._reads_as(text, root):
                keeps_line_end = self.buffer.endswith((b"\n", b"\r"), self.start, self.end)
                return text if keeps_line_end else text.removesuffix(b"\n")
        raise self.unsafe_edit()

    def unsafe_edit(self) -> KrmError:
        return KrmError("this document cannot be edited safely", Place(self.file, self.line))

    def _without_removed(self) -> Any:
        for path in self._removed:
            self.touch(path[:-1])
        root = detached(self.root)
        for path in sorted(self._removed, reverse=True):
            del reduce(getitem, path[:-1], root)[path[-1]]
        return root

    def _reads_as(self, text: bytes, expected: Map | Seq) -> bool:
        try:
            if plainly_reads_as(text, expected):
                return True
            # A fold in it is proved too: it has the text of an old one, or gets parsed.
            return bool(self._parse(memoryview(text)) == expected)
        except KrmError:
            return False

    def _parse(self, data: memoryview) -> Any:
        return parse_folded(data, self._compose) if self.is_simple else self._compose(data, 0)

    def _compose(self, data: bytes | memoryview, lines_above: int) -> Any:
        first_line = self.line + lines_above
        try:
            text = json_as_yaml(bytes(data)).decode()
        except UnicodeDecodeError as error:
            line = first_line + error.object.count(b"\n", 0, error.start)
            message = "the text is not UTF-8; save it as UTF-8"
            raise KrmError(message, Place(self.file, line)) from None
        if "\r" in text:  # the writer finds lines by LF
            text = re.sub(r"\r(?!\n)", "\n", text)
        # Kubernetes' reader ends the last line too, which matters to a block scalar.
        return compose(Source(text if text.endswith("\n") else text + "\n", self.file, first_line))
