"""From a kind or a typed name to the resource that a webhook's rules name."""

from dataclasses import dataclass

from ..krm import KubeObject
from .endpoint import CRD
from .identity import CLUSTER_SCOPED
from .inventory import Inventory

# Beside those in CLUSTER_SCOPED.
_UNSTORED = {
    "authentication.k8s.io": {"TokenReview"},
    "authorization.k8s.io": {"SubjectAccessReview", "SelfSubjectAccessReview"},
}
_NAMESPACED = {
    "": {
        *("Binding", "ConfigMap", "Endpoints", "Event", "LimitRange", "PersistentVolumeClaim"),
        *("Pod", "PodTemplate", "ReplicationController", "ResourceQuota", "Secret", "Service"),
        "ServiceAccount",
    },
    "apps": {"ControllerRevision", "DaemonSet", "Deployment", "ReplicaSet", "StatefulSet"},
    "autoscaling": {"HorizontalPodAutoscaler"},
    "batch": {"CronJob", "Job"},
    "coordination.k8s.io": {"Lease"},
    "discovery.k8s.io": {"EndpointSlice"},
    "networking.k8s.io": {"Ingress", "NetworkPolicy"},
    "policy": {"PodDisruptionBudget"},
    "rbac.authorization.k8s.io": {"Role", "RoleBinding"},
}


@dataclass(frozen=True)
class Resource:
    group: str
    plural: str
    kind: str = ""
    is_namespaced: bool | None = None  # None if it is not known
    is_built_in: bool = False

    def is_called(self, name: str) -> bool:
        return name in (self.plural, self.kind.lower())

    def __str__(self) -> str:
        return f"{self.plural}.{self.group}".rstrip(".")


def usual_plural(kind: str) -> str:
    name = kind.lower()
    if name.endswith("y") and name[-2:-1] not in "aeiou":
        return f"{name[:-1]}ies"
    if name == "endpoints":
        return name
    return f"{name}es" if name.endswith(("s", "x", "ch", "sh")) else f"{name}s"


_BUILT_IN = {
    (group, kind): Resource(group, usual_plural(kind), kind, table is _NAMESPACED, True)
    for table in (_NAMESPACED, CLUSTER_SCOPED, _UNSTORED)
    for group, kinds in table.items()
    for kind in kinds
}


def built_in_kind(group: str, name: str) -> str:
    """By plural or kind. Empty for what is not built in."""
    found = (r for r in _BUILT_IN.values() if r.group == group and r.is_called(name))
    return next((resource.kind for resource in found), "")


class Resources:
    """The built-in ones, and those of the CRDs in the input, which are parsed on demand."""

    def __init__(self, inventory: Inventory) -> None:
        self._by_kind = dict(_BUILT_IN)
        self._unread: dict[str, list[KubeObject]] = {}
        self._inventory = inventory
        for crd in inventory.of_kind(CRD):
            self._unread.setdefault(crd.name.partition(".")[2], []).append(crd)

    def _read(self, group: str) -> None:
        for crd in self._inventory.deployed(self._unread.pop(group, ())):
            spec, plural = crd["spec"], crd.name.partition(".")[0]
            kind, scope = spec["names"]["kind"].text(), spec["scope"].text()
            self._by_kind[group, kind] = Resource(group, plural, kind, scope != "Cluster")

    def of(self, obj: KubeObject) -> Resource:
        self._read(obj.group)
        known = self._by_kind.get((obj.group, obj.kind))
        return known or Resource(obj.group, usual_plural(obj.kind), obj.kind)

    def named(self, name: str, group: str) -> list[Resource]:
        """By plural or kind. Without a group, a built-in resource wins, as it does in kubectl."""

        def matching() -> list[Resource]:
            known = (r for r in self._by_kind.values() if group in ("", r.group))
            return [r for r in known if r.is_called(name)]

        if built_in := [resource for resource in matching() if resource.is_built_in]:
            return built_in
        for each in [group] if group else list(self._unread):
            self._read(each)
        return matching()
