"""Reads manifests from files and folders, and replaces a file."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator

from ..krm import Field, KrmError, Place, Stream, UsageError, read_limited
from ..model.file_tree import KUSTOMIZATION_FILES

_SUFFIXES = (".yaml", ".yml", ".json")


def read_file(path: str) -> Stream:
    try:
        with open(path, "rb") as file:
            return Stream(read_limited(file, path), path)
    except OSError as error:
        raise UsageError(f"cannot be read: {error.strerror}", Place(path)) from None


def replace_file(path: str, text: bytes) -> None:
    """All or nothing, keeping the file's permissions and any link to it."""
    import shutil
    import tempfile

    real = os.path.realpath(path)
    try:
        with tempfile.TemporaryDirectory(dir=os.path.dirname(real)) as scratch:
            with open(os.path.join(scratch, "new"), "wb") as file:
                file.write(text)
                file.flush()
                os.fsync(file.fileno())
            shutil.copymode(real, file.name)
            os.replace(file.name, real)
    except OSError as error:
        raise UsageError(f"cannot be written: {error.strerror}", Place(path)) from None


def read_config(path: str) -> Field:
    objects = read_file(path).objects
    if len(objects) != 1:
        raise UsageError(f"a config file holds one object, not {len(objects)}", Place(path))
    return objects[0].root


def read_paths(paths: Iterable[str], *, confine: bool = False) -> list[Stream]:
    streams = {}
    for path in paths:
        if confine:
            confined(path)
        is_folder = os.path.isdir(path)
        files = list(_manifests_below(path)) if is_folder else [path]
        if not files:
            raise UsageError("this folder has no .yaml, .yml or .json file", Place(path))
        for file in files:
            real = confined(file) if confine else os.path.realpath(file)
            # A file that is named twice is no duplicate of itself.
            if real not in streams:
                streams[real] = read_file(file)
            if not is_folder and not streams[real].data.strip():
                raise no_manifests(file)
    return list(streams.values())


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
