"""Reads manifests from files and folders."""

import os
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import IO

from ..krm import STANDARD_INPUT, Field, KrmError, Place, Stream, UsageError, read_limited
from ..model.file_tree import KUSTOMIZATION_FILES

CHART_FILE = "Chart.yaml"
_SUFFIXES = (".yaml", ".yml", ".json")


@dataclass
class Source:
    """The bytes of one file. Sources with `paths` are deployed together by folder."""

    name: str  # for messages
    data: bytes
    paths: list[str] = field(default_factory=list)  # absolute; more than one through links

    def parse(self) -> Stream:
        return Stream(self.data, self.name)


def read_source(path: str) -> Source:
    try:
        with open(path, "rb") as file:
            return Source(path, read_limited(file, path))
    except OSError as error:
        raise cannot_read(error, path) from None


def cannot_read(error: OSError, path: str) -> UsageError:
    return UsageError(f"cannot be read: {error.strerror}", Place(path))


def read_file(path: str) -> Stream:
    return read_source(path).parse()


def read_config(path: str) -> Field:
    objects = read_file(path).objects
    if len(objects) != 1:
        raise UsageError(f"a config file holds one object, not {len(objects)}", Place(path))
    return objects[0].root


def read_paths(
    paths: Iterable[str], stdin: IO[bytes] | None = None, *, confine: bool = False
) -> list[Source]:
    """With `stdin`, the path `-` stands for it."""
    sources = Sources()
    for path in paths:
        if path == "-" and stdin:
            sources.add_standard_input(stdin)
            continue
        if confine:
            confined(path)
        if os.path.isdir(path):
            for file in _manifests_below(path):
                if confine:
                    confined(file)
                sources.add(file)
        elif not sources.add(path).data.strip():
            raise no_manifests(path)
    return sources.in_order()


class Sources:
    """A file that is named twice is no duplicate of itself, so each is read once."""

    def __init__(self) -> None:
        self._by_real_path: dict[str, Source] = {}

    def add(self, file: str) -> Source:
        real = os.path.realpath(file)
        if real not in self._by_real_path:
            self._by_real_path[real] = read_source(file)
        source = self._by_real_path[real]
        source.paths = list(dict.fromkeys([*source.paths, *_spellings(file), real]))
        return source

    def add_standard_input(self, stdin: IO[bytes]) -> None:
        if "-" not in self._by_real_path:
            self._by_real_path["-"] = Source(STANDARD_INPUT, read_limited(stdin, STANDARD_INPUT))

    def in_order(self) -> list[Source]:
        return list(self._by_real_path.values())


def _spellings(file: str) -> tuple[str, str]:
    """First the one that is the same by whichever name its folder was reached."""
    folder, name = os.path.split(file)
    return os.path.join(os.path.realpath(folder), name), os.path.abspath(file)


def no_manifests(source: str) -> KrmError:
    """Empty output with exit 0 would make a GitOps tool prune the application."""
    return KrmError("there are no manifests; did the step before this one fail?", Place(source))


def confined(path: str) -> str:
    """The real path. Kustomize's load restrictor does not cover what a function opens."""
    real, root = os.path.realpath(path), os.path.realpath(os.curdir)
    if os.path.commonpath([real, root]) != root:
        raise UsageError("is outside the working directory, so it is not read", Place(path))
    return real


def _manifests_below(folder: str) -> list[str]:
    def fail(error: OSError) -> None:
        raise cannot_read(error, error.filename)

    manifests: list[str] = []
    has_charts = False
    for parent, folders, files in walk(folder, fail):
        if CHART_FILE in files and parent != folder:
            folders.clear()  # a chart's sources are templates, not manifests
            has_charts = True
        else:
            manifests += (os.path.normpath(os.path.join(parent, name)) for name in files)
    if has_charts and not manifests:
        message = "this folder has only the sources of Helm charts; render them with helm template"
        raise UsageError(message, Place(folder))
    if not manifests:
        raise no_files(folder)
    return manifests


def no_files(folder: str) -> UsageError:
    return UsageError("this folder has no .yaml, .yml or .json file", Place(folder))


def walk(
    folder: str, on_error: Callable[[OSError], None]
) -> Iterator[tuple[str, list[str], list[str]]]:
    """As `os.walk`, but sorted, through links, and with only the files that may be manifests."""
    seen = set()
    for parent, folders, files in os.walk(folder, onerror=on_error, followlinks=True):
        real = os.path.realpath(parent)
        if real in seen:
            folders.clear()
            continue
        seen.add(real)
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        yield parent, folders, sorted(filter(_may_be_manifest, files))


def _may_be_manifest(name: str) -> bool:
    has_suffix = name.lower().endswith(_SUFFIXES)
    return (has_suffix or name in KUSTOMIZATION_FILES) and not name.startswith(".")
