"""Where objects name a Secret or a ConfigMap."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from ..krm import Field, KubeObject, Path
from .backend import former_names
from .inventory import Candidates, Inventory

# Where a pod's spec names each kind: the last two steps of the path.
_POD_REFERENCES = {
    ("secret", "secretName"): "Secret",
    ("secret", "name"): "Secret",
    ("secretRef", "name"): "Secret",
    ("secretKeyRef", "name"): "Secret",
    ("configMap", "name"): "ConfigMap",
    ("configMapRef", "name"): "ConfigMap",
    ("configMapKeyRef", "name"): "ConfigMap",
}
NAME = re.compile(r"\w(?:[\w.-]*\w)?")


def strings(field: Field) -> Iterator[tuple[Path, str]]:
    """Each string at or below `field`, with its path from there."""
    return _strings(field.value, ())


def _strings(value: Any, path: Path) -> Iterator[tuple[Path, str]]:
    if isinstance(value, str):
        yield path, value
    elif isinstance(value, (dict, list)):
        for step, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _strings(inner, (*path, step))


def kind_referred_to(path: Path) -> str:
    return _POD_REFERENCES.get((str(path[-2]), str(path[-1])), "") if path[1:] else ""


class ByName:
    """Also by their former names: Kustomize renames first, and mends the references last."""

    def __init__(self, inventory: Inventory, objects: Iterable[KubeObject]) -> None:
        self._inventory = inventory
        self._index: dict[str, dict[str, Candidates]] = {}
        for obj in objects:
            for name in {obj.name, *(name for name, _ in former_names(obj) if name)}:
                namespaces = self._index.setdefault(name, {})
                namespaces.setdefault(inventory.namespace_of(obj), Candidates(inventory)).add(obj)

    def __contains__(self, name: str) -> bool:
        return name in self._index

    def find(self, name: str, user: KubeObject, *other_namespaces: str) -> list[KubeObject]:
        """An object that names no namespace may be installed in any."""
        index = self._index.get(name, {})
        own = self._inventory.namespace_of(user)
        namespaces = dict.fromkeys((own, "", *other_namespaces)) if own else index
        return [obj for key in namespaces if key in index for obj in index[key].near(user)]


def may_share_namespace(inventory: Inventory, one: KubeObject, other: KubeObject) -> bool:
    namespaces = {inventory.namespace_of(one), inventory.namespace_of(other)}
    return len(namespaces - {""}) < 2


def used_by_pod(spec: Field) -> Iterator[tuple[str, str]]:
    """Each kind and name. A pod may also read from the API what its arguments name."""
    for path, text in strings(spec):
        if kind := kind_referred_to(path):
            yield kind, text
        elif {"args", "command", "value"} & set(path[-2:]):
            for word in NAME.findall(text):
                yield from (("Secret", word), ("ConfigMap", word))
