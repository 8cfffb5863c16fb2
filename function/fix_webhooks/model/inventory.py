"""The objects of one run, indexed so that only the ones asked about are parsed."""

from __future__ import annotations

from collections.abc import Callable, Collection, Hashable, Iterable
from functools import cached_property

from ..krm import KubeObject
from .endpoint import API_SERVICE, CRD, may_hold_endpoint
from .file_tree import FileTree, looks_like_a_patch
from .selector import NAME_LABEL
from .webhook import CONFIGURATION_KINDS, is_configuration


class Inventory:
    """With `includes_unlisted`, files that no kustomization lists count, patches apart."""

    def __init__(
        self, objects: list[KubeObject], tree: FileTree, namespace: str, *, includes_unlisted: bool
    ) -> None:
        self.objects = objects
        self.tree = tree
        self._default_namespace = namespace
        self._includes_unlisted = includes_unlisted
        self._by_kind: dict[str, list[KubeObject]] = {}
        self._by_name: dict[str, dict[str, list[KubeObject]]] = {}
        self._by_namespace: dict[tuple[str, ...], dict[str, list[KubeObject]]] = {}
        self._by_full_name: dict[tuple[str, str], dict[str, Candidates]] = {}
        self._rivals: dict[tuple[str, str], set[Hashable]] = {}
        for obj in objects:
            self._by_kind.setdefault(obj.kind, []).append(obj)

    def namespace_of(self, obj: KubeObject) -> str:
        """Empty if neither the object nor the command line names one."""
        return obj.namespace or self._default_namespace

    def of_kind(self, *kinds: str) -> list[KubeObject]:
        """Without parsing, so it may hold patches: `deployed` takes those out."""
        return [obj for kind in kinds for obj in self._by_kind.get(kind, ())]

    def deployed(self, objects: Iterable[KubeObject]) -> list[KubeObject]:
        return [obj for obj in objects if self._is_deployed(obj)]

    def _is_deployed(self, obj: KubeObject) -> bool:
        if self.tree.is_other_input(obj):
            return False
        if self.tree.is_unlisted(obj):
            return self._includes_unlisted and not looks_like_a_patch(obj)
        return True

    def mentioning(self, word: str, *kinds: str) -> list[KubeObject]:
        return self.deployed(obj for obj in self.of_kind(*kinds) if obj.may_mention(word))

    @cached_property
    def configurations(self) -> list[KubeObject]:
        """In the order of the input."""
        found = set(self.of_kind(*CONFIGURATION_KINDS))
        return self.deployed(obj for obj in self.objects if obj in found and is_configuration(obj))

    @cached_property
    def other_endpoint_owners(self) -> list[KubeObject]:
        return self.deployed(filter(may_hold_endpoint, self.of_kind(CRD, API_SERVICE)))

    def namesakes(self, kind: str, name: str) -> list[KubeObject]:
        """In any namespace and any folder."""
        if kind not in self._by_name:
            index = self._by_name[kind] = {}
            for obj in self.of_kind(kind):
                index.setdefault(obj.name, []).append(obj)
        return self.deployed(self._by_name[kind].get(name, ()))

    def named(self, kind: str, name: str, namespace: str, *, near: KubeObject) -> list[KubeObject]:
        """An object that names no namespace may be installed in any."""
        if (kind, name) not in self._by_full_name:
            index = self._by_full_name[kind, name] = {}
            for obj in self.namesakes(kind, name):
                own = "" if kind == "Namespace" else self.namespace_of(obj)
                index.setdefault(own, Candidates(self)).add(obj)
        index = self._by_full_name[kind, name]
        found = (index[own].near(near) for own in (namespace, "") if own in index)
        return next(filter(None, found), [])

    def in_namespace(self, namespace: str, *kinds: str) -> list[KubeObject]:
        """Without parsing, like `of_kind`."""
        if kinds not in self._by_namespace:
            index = self._by_namespace[kinds] = {}
            for obj in self.of_kind(*kinds):
                index.setdefault(self.namespace_of(obj), []).append(obj)
        return self._by_namespace[kinds].get(namespace, [])

    def namespace_labels(self, name: str, near: KubeObject) -> dict[str, str]:
        found = self.named("Namespace", name, "", near=near)
        return (found[0].labels if found else {}) | {NAME_LABEL: name}

    def scopes_with_a_namesake(self, obj: KubeObject) -> Collection[Hashable]:
        key = obj.kind, obj.name
        if key not in self._rivals:
            self._rivals[key] = set(map(self.tree.scope_of, self.namesakes(*key)))
        return self._rivals[key]


class Candidates:
    """Objects from anywhere in the input, of which each install takes its own."""

    def __init__(self, inventory: Inventory, objects: Iterable[KubeObject] = ()) -> None:
        self._inventory = inventory
        self._all: list[KubeObject] = []
        self._by_scope: dict[Hashable, list[KubeObject]] = {}
        self._shared: dict[tuple[str, str], list[KubeObject]] = {}
        for obj in objects:
            self.add(obj)

    def add(self, obj: KubeObject) -> None:
        self._all.append(obj)
        self._by_scope.setdefault(self._inventory.tree.scope_of(obj), []).append(obj)

    def __len__(self) -> int:
        return len(self._all)

    def near(
        self, obj: KubeObject, fits: Callable[[KubeObject], bool] | None = None
    ) -> list[KubeObject]:
        """Those deployed with `obj`, or else those outside the installs of its namesakes."""
        own = self._by_scope.get(self._inventory.tree.scope_of(obj), [])
        if found := list(filter(fits, own)) if fits else own:
            return found
        if len(own) == len(self._all):
            return []
        key = obj.kind, obj.name
        rivals = self._inventory.scopes_with_a_namesake(obj)
        if len(rivals) > 1 and key not in self._shared:
            scopes = self._by_scope.items()
            self._shared[key] = [o for scope, some in scopes if scope not in rivals for o in some]
        shared = self._shared.get(key, self._all)
        return list(filter(fits, shared)) if fits else shared
