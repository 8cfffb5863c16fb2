"""Reads a kustomization from disk, for the few things that Kustomize does not tell a function."""

from __future__ import annotations

import os
from collections.abc import Iterable
from dataclasses import dataclass

from ..krm import Field, KubeObject, Stream
from ..model.file_tree import KUSTOMIZATION_FILES, LISTING_KEYS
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

    def included(self) -> list[str]:
        """Its files and folders, and any URL as a path that is not there."""
        return [self.path(entry) for key in LISTING_KEYS for entry in self[key].texts()]

    def includes(self, other: Kustomization) -> bool:
        return os.path.realpath(other.folder) in map(os.path.realpath, self.included())

    def configs(self, *keys: str) -> list[KubeObject]:
        streams = (self.read(entry) for key in keys for entry in self[key].texts())
        return [obj for stream in streams if stream for obj in stream.objects]

    def configs_named(self, name: str, *keys: str) -> list[KubeObject]:
        return [config for config in self.configs(*keys) if config.name == name]


def with_included(folders: Iterable[str]) -> list[Kustomization]:
    """The kustomizations in `folders`, and the local ones that they include at any depth."""
    pending, seen, found = list(folders), set(), []
    for folder in pending:
        real = os.path.realpath(folder)
        if real not in seen and (kustomization := Kustomization.find(folder)):
            seen.add(real)
            found.append(kustomization)
            pending += kustomization.included()
    return found
