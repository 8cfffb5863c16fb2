"""Reads manifests from files and folders."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import IO

from ..krm import STANDARD_INPUT, Field, KrmError, Place, Stream, UsageError, read_limited
from ..model.file_tree import KUSTOMIZATION_FILES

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
        raise UsageError(f"cannot be read: {error.strerror}", Place(path)) from None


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
    sources: dict[str, Source] = {}
    for path in paths:
        if path == "-" and stdin:
            if path not in sources:
                sources[path] = Source(STANDARD_INPUT, read_limited(stdin, STANDARD_INPUT))
            continue
        if confine:
            confined(path)
        is_folder = os.path.isdir(path)
        files = list(_manifests_below(path)) if is_folder else [path]
        if not files:
            raise UsageError("this folder has no .yaml, .yml or .json file", Place(path))
        for file in files:
            real = confined(file) if confine else os.path.realpath(file)
            # A file that is named twice is no duplicate of itself.
            if real not in sources:
                sources[real] = read_source(file)
            source = sources[real]
            source.paths = list(dict.fromkeys([*source.paths, *_spellings(file), real]))
            if not is_folder and not source.data.strip():
                raise no_manifests(file)
    return list(sources.values())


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


def _manifests_below(folder: str) -> Iterator[str]:
    def fail(error: OSError) -> None:
        raise UsageError(f"cannot be read: {error.strerror}", Place(error.filename))

    seen = set()
    for parent, folders, files in os.walk(folder, onerror=fail, followlinks=True):
        real = os.path.realpath(parent)
        if real in seen:
            folders.clear()
            continue
        seen.add(real)
        if "Chart.yaml" in files and parent != folder:
            folders.clear()  # a chart's sources are templates, not manifests
            continue
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        for name in sorted(files):
            is_manifest = name.lower().endswith(_SUFFIXES) or name in KUSTOMIZATION_FILES
            if is_manifest and not name.startswith("."):
                yield os.path.normpath(os.path.join(parent, name))
