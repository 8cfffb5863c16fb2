"""The objects of one run, indexed so that only the ones asked about are parsed."""

from __future__ import annotations

from collections.abc import Collection, Iterable

from ..krm import KubeObject
from .file_tree import DESCRIBING_KINDS, FileTree
from .selector import NAME_LABEL
from .webhook import is_configuration


class Inventory:
    def __init__(
        self, objects: list[KubeObject], namespace: str = "", given_files: Collection[str] = ()
    ) -> None:
        self.objects = objects
        self._default_namespace = namespace
        self._by_kind: dict[str, list[KubeObject]] = {}
        self._by_name: dict[str, dict[tuple[str, str], list[KubeObject]]] = {}
        self._by_namespace: dict[tuple[str, ...], dict[str, list[KubeObject]]] = {}
        for obj in objects:
            self._by_kind.setdefault(obj.kind, []).append(obj)
        self._configurations = [obj for obj in objects if is_configuration(obj)]
        self.tree = FileTree(self.of_kind(*DESCRIBING_KINDS), given_files)

    def namespace_of(self, obj: KubeObject) -> str:
        """Empty if neither the object nor the command line names one."""
        return obj.namespace or self._default_namespace

    def of_kind(self, *kinds: str) -> list[KubeObject]:
        """Without parsing, so it may hold patches: `deployed` takes those out."""
        return [obj for kind in kinds for obj in self._by_kind.get(kind, ()) if not obj.is_removed]

    def deployed(self, objects: Iterable[KubeObject]) -> list[KubeObject]:
        return [obj for obj in objects if not obj.is_removed and self.tree.is_resource(obj)]

    def mentioning(self, word: str, *kinds: str) -> list[KubeObject]:
        return self.deployed(obj for obj in self.of_kind(*kinds) if obj.may_mention(word))

    def configurations(self) -> list[KubeObject]:
        return self.deployed(self._configurations)

    def named(self, kind: str, name: str, namespace: str = "") -> list[KubeObject]:
        """An object that names no namespace may be installed in any."""
        if kind not in self._by_name:
            index = self._by_name[kind] = {}
            for obj in self.of_kind(kind):
                own = "" if kind == "Namespace" else self.namespace_of(obj)
                index.setdefault((obj.name, own), []).append(obj)
        index = self._by_name[kind]
        return self.deployed(index.get((name, namespace)) or index.get((name, ""), ()))

    def in_namespace(self, namespace: str, *kinds: str) -> list[KubeObject]:
        """Without parsing, like `of_kind`."""
        if kinds not in self._by_namespace:
            index = self._by_namespace[kinds] = {}
            for obj in self.of_kind(*kinds):
                index.setdefault(self.namespace_of(obj), []).append(obj)
        return self._by_namespace[kinds].get(namespace, [])

    def nearest(self, obj: KubeObject, candidates: list[KubeObject]) -> list[KubeObject]:
        """The candidates that are deployed together with `obj`, or else all of them."""
        if len(candidates) < 2:
            return candidates
        return self.tree.deployed_together([obj, *candidates])[0][1:] or candidates

    def namespace_labels(self, name: str, near: KubeObject) -> dict[str, str]:
        found = self.nearest(near, self.named("Namespace", name))
        return (found[0].labels if found else {}) | {NAME_LABEL: name}
