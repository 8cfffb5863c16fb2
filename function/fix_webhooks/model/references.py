"""Where objects name a Secret or a ConfigMap."""

import re
from collections.abc import Iterator
from typing import Any

from ..krm import Field, KubeObject, Path
from .backend import former_names
from .inventory import Inventory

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


def names_of(obj: KubeObject) -> set[str]:
    """Kustomize renames an object first, and mends the references to it last."""
    return {obj.name, *(name for name, _ in former_names(obj) if name)}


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
