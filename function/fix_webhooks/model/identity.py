"""Which objects are the same object."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator

from ..krm import KubeObject, is_bookkeeping
from .defaults import MUTATING, VALIDATING
from .endpoint import CRD
from .inventory import Inventory

CLUSTER_SCOPED = {
    "": {"Namespace", "Node", "PersistentVolume", "ComponentStatus"},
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
    "cert-manager.io": {"ClusterIssuer"},
    "certificates.k8s.io": {"CertificateSigningRequest", "ClusterTrustBundle"},
    "extensions": {"PodSecurityPolicy"},
    "flowcontrol.apiserver.k8s.io": {"FlowSchema", "PriorityLevelConfiguration"},
    "networking.k8s.io": {"IngressClass", "IPAddress", "ServiceCIDR"},
    "node.k8s.io": {"RuntimeClass"},
    "policy": {"PodSecurityPolicy"},
    "rbac.authorization.k8s.io": {"ClusterRole", "ClusterRoleBinding"},
    "resource.k8s.io": {"DeviceClass", "ResourceSlice"},
    "scheduling.k8s.io": {"PriorityClass"},
    "storage.k8s.io": {
        "CSIDriver",
        "CSINode",
        "StorageClass",
        "VolumeAttachment",
        "VolumeAttributesClass",
    },
}
_CONFIG_SYNC_SELECTORS = (
    "configsync.gke.io/cluster-name-selector",
    "configmanagement.gke.io/cluster-selector",
    "configmanagement.gke.io/namespace-selector",
)


def is_cluster_scoped(obj: KubeObject) -> bool:
    """Of the kinds that need no CRD in the input to be known."""
    return obj.kind in CLUSTER_SCOPED.get(obj.group, ())


class Scopes:
    """Also knows the custom resources whose CRD is in the input."""

    def __init__(self, inventory: Inventory) -> None:
        self._inventory = inventory
        self._by_group: dict[str, set[str]] = {}

    def is_cluster_scoped(self, obj: KubeObject) -> bool:
        if obj.group not in self._by_group:
            crds = (
                c for c in self._inventory.of_kind(CRD) if c.name.partition(".")[2] == obj.group
            )
            specs = (crd["spec"] for crd in self._inventory.deployed(crds))
            kinds = {spec["names"]["kind"].text() for spec in specs if spec["scope"] == "Cluster"}
            self._by_group[obj.group] = kinds
        return is_cluster_scoped(obj) or obj.kind in self._by_group[obj.group]


def identity(inventory: Inventory, obj: KubeObject) -> tuple[str, ...]:
    namespace = "" if is_cluster_scoped(obj) else inventory.namespace_of(obj)
    return obj.group, obj.kind, obj.name, namespace


def full_name(obj: KubeObject) -> str:
    return f"{obj.kind}/{obj.name}" + (f" in {obj.namespace}" if obj.namespace else "")


def own_annotations(obj: KubeObject) -> dict[str, str]:
    """Without an orchestrator's bookkeeping."""
    return {key: value for key, value in obj.annotations.items() if not is_bookkeeping(key)}


def destination(obj: KubeObject) -> tuple[str | None, ...]:
    """Config Sync allows objects of one identity if its selectors tell them apart."""
    return tuple(map(obj.annotations.get, _CONFIG_SYNC_SELECTORS))


def duplicates(inventory: Inventory) -> Iterator[list[KubeObject]]:
    """Each group of two or more objects with one identity, in stream order."""
    named = (obj for obj in inventory.objects if obj.kind and obj.name and obj.api_version)
    for same_id in _repeated(named, lambda obj: identity(inventory, obj)):
        yield from _repeated(inventory.deployed(same_id), destination)


def products(configs: list[KubeObject]) -> list[list[KubeObject]]:
    """Groups copies of a configuration that share a webhook's name or a Service's name.

    A copy with no webhooks could belong to any product, and is left out.
    """
    marks = {config: set(_marks(config)) for config in configs}
    holders: dict[tuple[str, str], list[KubeObject]] = {}
    for config, found in marks.items():
        for mark in found:
            holders.setdefault(mark, []).append(config)
    groups = []
    pending = {config for config in configs if marks[config]}
    for first in configs:
        if first in pending:
            pending.remove(first)
            groups.append(group := [first])
            for config in group:
                for other in (o for mark in marks[config] for o in holders.pop(mark, ())):
                    if other in pending:
                        pending.remove(other)
                        group.append(other)
    return groups


def _marks(config: KubeObject) -> Iterator[tuple[str, str]]:
    for entry in config["webhooks"].items():
        yield "webhook", entry["name"].text()
        if service := entry.at("clientConfig", "service", "name").text():
            yield "Service", service


def _repeated(
    objects: Iterable[KubeObject], key: Callable[[KubeObject], object]
) -> list[list[KubeObject]]:
    groups: dict[object, list[KubeObject]] = {}
    for obj in objects:
        groups.setdefault(key(obj), []).append(obj)
    return [group for group in groups.values() if len(group) > 1]
