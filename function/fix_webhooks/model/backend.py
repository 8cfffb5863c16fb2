"""From an endpoint to the Service and the pods that answer it."""

import re
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import starmap
from typing import Self

from ..krm import KubeObject
from .endpoint import Endpoint
from .inventory import Candidates, Inventory
from .later import Move
from .selector import NAME_LABEL
from .workload import SERVING_KINDS, pod_labels

_KUSTOMIZE = "internal.config.kubernetes.io/"
_SERVICE_URL = r"https://([\w-]+)\.([\w-]+)\.svc(?:\.cluster\.local)?\.?(?![\w.-])"
_SCANS_BEFORE_INDEX = 8


@dataclass
class Backend:
    name: str
    namespace: str  # where the pods will run
    read_namespace: str  # where the input has them, which differs before a move
    service: KubeObject | None
    possible_move: Move | None = None

    def moved(self, namespace: str) -> Self:
        return replace(self, namespace=namespace, possible_move=None)

    def __str__(self) -> str:
        return f"{self.namespace}/{self.name}"


@dataclass
class NoBackend:
    reason: str
    is_hidden: bool  # there are probably pods, but the manifests do not say which


class Backends:
    def __init__(self, inventory: Inventory, move: Move | None) -> None:
        self._inventory = inventory
        self._move = move
        self._found: dict[Endpoint, Backend | NoBackend] = {}
        self._scans: dict[str, int] = {}
        self._by_label: dict[str, dict[tuple[str, str], Candidates]] = {}
        self._workloads: dict[tuple[KubeObject, str], list[KubeObject]] = {}

    def find(self, endpoint: Endpoint) -> Backend | NoBackend:
        if endpoint not in self._found:
            self._found[endpoint] = self._find(endpoint)
        return self._found[endpoint]

    def known(self, endpoint: Endpoint) -> Backend | None:
        backend = self.find(endpoint)
        return backend if isinstance(backend, Backend) else None

    def _find(self, endpoint: Endpoint) -> Backend | NoBackend:
        reference = endpoint.service
        if reference.exists:
            name, namespace = reference["name"].text(), reference["namespace"].text()
            if "{{" in name + namespace:
                raise reference.error("the Service's name is an unrendered template ({{ ... }})")
        else:
            url = endpoint.client["url"].text()
            host = re.match(_SERVICE_URL, url)
            if not host:
                reason = "its URL is outside the cluster" if url else "it has no clientConfig"
                return NoBackend(reason, is_hidden=not url)
            name, namespace = host[1].lower(), host[2].lower()
        if not name or not namespace:
            return NoBackend("its Service has no name or no namespace", is_hidden=True)
        if (namespace, name) == ("default", "kubernetes"):
            return NoBackend("it calls an aggregated API at default/kubernetes", is_hidden=True)
        # Kustomize rewrites a Service reference, but never a URL.
        backend = self._resolve(endpoint.owner, name, namespace, follow=reference.exists)
        if backend.service and backend.service["spec"]["type"].text() == "ExternalName":
            return NoBackend(f"Service {backend} is an ExternalName", is_hidden=True)
        return backend

    def _resolve(self, owner: KubeObject, name: str, namespace: str, *, follow: bool) -> Backend:
        if follow and (service := self._renamed_service(owner, name, namespace)):
            namespace = service.namespace or namespace
            return Backend(service.name, namespace, namespace, service)
        services = self._inventory.named("Service", name, namespace, near=owner)
        backend = Backend(name, namespace, namespace, services[0] if services else None)
        move = self._move or self._listed_move(owner, backend.service)
        if not follow or not move or move.namespace == namespace:
            return backend
        if backend.service is None:
            if move.why_unsure_without_service:
                backend.possible_move = Move(move.namespace, move.why_unsure_without_service)
        elif (backend.service.namespace or "default") == namespace:
            if not move.why_unsure:
                return backend.moved(move.namespace)
            backend.possible_move = move
        return backend

    def _listed_move(self, owner: KubeObject, service: KubeObject | None) -> Move | None:
        tree = self._inventory.tree
        listers = tree.kustomizations(owner)
        if len(listers) == 1 and service and tree.kustomizations(service) == listers:
            namespace = listers[0]["namespace"].text()
            return Move(namespace) if namespace else None
        return None

    @cached_property
    def _by_former_name(self) -> dict[tuple[str, str], list[KubeObject]]:
        index: dict[tuple[str, str], list[KubeObject]] = {}
        for service in self._inventory.mentioning("previousNames", "Service"):
            for pair in former_names(service):
                index.setdefault(pair, []).append(service)
        return index

    def _renamed_service(self, owner: KubeObject, name: str, namespace: str) -> KubeObject | None:
        """Kustomize moves and renames a Service first, and mends the references to it last."""
        services = self._by_former_name.get((name, namespace), [])
        if len(services) > 1:  # one base, included twice: the pair shares its prefixes and suffixes
            services = [service for service in services if _affixes(service) == _affixes(owner)]
            if len({service.namespace for service in services}) != 1:
                raise owner.root.error(
                    f"several Services in this build were once {namespace}/{name}, so the backend "
                    "is unclear; give each copy of the base its own namePrefix"
                )
        return services[0] if services else None

    def namespace_labels(self, backend: Backend, near: KubeObject) -> dict[str, str]:
        labels = self._inventory.namespace_labels(backend.read_namespace, near)
        return labels | {NAME_LABEL: backend.namespace}

    def workloads_of(self, endpoint: Endpoint) -> list[KubeObject]:
        backend = self.known(endpoint)
        return self.workloads(backend) if backend else []

    def workloads(self, backend: Backend) -> list[KubeObject]:
        """The workloads whose pods the Service selects."""
        service = backend.service
        if service is None:
            return []
        key = (service, backend.read_namespace)
        if key not in self._workloads:
            selector = service["spec"]["selector"].text_map()
            self._workloads[key] = [
                workload
                for namespace in ((backend.read_namespace, "") if selector else ())
                for workload in self._candidates(namespace, selector).near(
                    service, lambda found: selector.items() <= pod_labels(found).items()
                )
            ]
        return self._workloads[key]

    def _candidates(self, namespace: str, selector: dict[str, str]) -> Candidates:
        """A text search spares the parse while Services are few; an index keeps many linear."""
        inventory = self._inventory
        workloads = inventory.in_namespace(namespace, *SERVING_KINDS)
        self._scans[namespace] = self._scans.get(namespace, 0) + 1
        if len(workloads) < _SCANS_BEFORE_INDEX:
            return Candidates(inventory, inventory.deployed(workloads))
        if self._scans[namespace] <= _SCANS_BEFORE_INDEX:
            likely = (w for w in workloads if all(starmap(w.may_have_entry, selector.items())))
            return Candidates(inventory, inventory.deployed(likely))
        if namespace not in self._by_label:
            index = self._by_label[namespace] = {}
            for workload in inventory.deployed(workloads):
                for label in pod_labels(workload).items():
                    index.setdefault(label, Candidates(inventory)).add(workload)
        none = Candidates(inventory)
        return min((self._by_label[namespace].get(p, none) for p in selector.items()), key=len)


def former_names(obj: KubeObject) -> set[tuple[str, str]]:
    """Each name and namespace by which Kustomize still lets a reference find the object."""
    annotations = obj.annotations
    names, spaces = (
        annotations.get(_KUSTOMIZE + key, "").split(",")
        for key in ("previousNames", "previousNamespaces")
    )
    return {*zip(names, spaces, strict=False), *((name, obj.namespace) for name in names)}


def _affixes(obj: KubeObject) -> tuple[str | None, ...]:
    return tuple(obj.annotations.get(_KUSTOMIZE + key) for key in ("prefixes", "suffixes"))
