"""Reads a kustomization from disk, for the few things that Kustomize does not tell a function."""

from __future__ import annotations

import os
from collections.abc import Iterable
from dataclasses import dataclass

from ..krm import Field, KubeObject, Stream
from ..model.file_tree import KUSTOMIZATION_FILES
from .files import read_file


@dataclass
class Kustomization:
    folder: str
    obj: KubeObject

    @classmethod
    def find(cls, folder: str) -> Kustomization | None:
        for name in KUSTOMIZATION_FILES:
            path = os.path.normpath(os.path.join(folder, name))
            if os.path.isfile(path) and (objects := read_file(path).objects):
                return cls(folder, objects[0])
        return None

    def __getitem__(self, key: str) -> Field:
        return self.obj[key]

    def path(self, entry: str) -> str:
        return os.path.normpath(os.path.join(self.folder, entry))

    def read(self, entry: str) -> Stream | None:
        """An entry is a file, or the text itself. None for a folder or a URL."""
        if "\n" not in entry and os.path.isfile(self.path(entry)):
            return read_file(self.path(entry))
        is_inline = "\n" in entry or entry.lstrip().startswith(("{", "["))
        return Stream(entry.encode(), self.obj.file) if is_inline else None

    def configs_named(self, name: str, *keys: str) -> list[KubeObject]:
        streams = (self.read(entry) for key in keys for entry in self[key].texts())
        return [obj for stream in streams if stream for obj in stream.objects if obj.name == name]


def with_included(folders: Iterable[str]) -> list[Kustomization]:
    """The kustomizations in `folders`, and the local ones that they include at any depth."""
    pending, seen, found = list(folders), set(), []
    for folder in pending:
        real = os.path.realpath(folder)
        if real not in seen and (kustomization := Kustomization.find(folder)):
            seen.add(real)
            found.append(kustomization)
            for key in ("resources", "bases", "components"):
                pending += map(kustomization.path, kustomization[key].texts())
    return found
