"""Which objects are the same object."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator

from ..krm import KubeObject
from .inventory import Inventory
from .webhook import MUTATING, VALIDATING

CLUSTER_SCOPED = {
    "": {"Namespace", "Node", "PersistentVolume"},
    "admissionregistration.k8s.io": {
        MUTATING,
        VALIDATING,
        "MutatingAdmissionPolicy",
        "MutatingAdmissionPolicyBinding",
        "ValidatingAdmissionPolicy",
        "ValidatingAdmissionPolicyBinding",
    },
    "apiextensions.k8s.io": {"CustomResourceDefinition"},
    "apiregistration.k8s.io": {"APIService"},
    "flowcontrol.apiserver.k8s.io": {"FlowSchema", "PriorityLevelConfiguration"},
    "networking.k8s.io": {"IngressClass"},
    "node.k8s.io": {"RuntimeClass"},
    "policy": {"PodSecurityPolicy"},
    "rbac.authorization.k8s.io": {"ClusterRole", "ClusterRoleBinding"},
    "scheduling.k8s.io": {"PriorityClass"},
    "storage.k8s.io": {"CSIDriver", "StorageClass"},
}
_CONFIG_SYNC_SELECTORS = (
    "configsync.gke.io/cluster-name-selector",
    "configmanagement.gke.io/cluster-selector",
    "configmanagement.gke.io/namespace-selector",
)


def duplicates(inventory: Inventory) -> Iterator[list[KubeObject]]:
    """Each group of two or more objects with one identity, in stream order."""

    def identity(obj: KubeObject) -> object:
        group = obj.group
        is_global = obj.kind in CLUSTER_SCOPED.get(group, ())
        return group, obj.kind, obj.name, "" if is_global else inventory.namespace_of(obj)

    def destination(obj: KubeObject) -> object:
        return tuple(map(obj.annotations.get, _CONFIG_SYNC_SELECTORS))

    named = (obj for obj in inventory.objects if obj.kind and obj.name and obj.api_version)
    for same_id in _repeated(named, identity):
        yield from _repeated(inventory.deployed(same_id), destination)


def _repeated(
    objects: Iterable[KubeObject], key: Callable[[KubeObject], object]
) -> list[list[KubeObject]]:
    groups: dict[object, list[KubeObject]] = {}
    for obj in objects:
        groups.setdefault(key(obj), []).append(obj)
    return [group for group in groups.values() if len(group) > 1]
