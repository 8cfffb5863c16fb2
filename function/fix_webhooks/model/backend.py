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
from .workload import SERVING_KINDS, pod_labels, pod_template, service_account

_KUSTOMIZE = "internal.config.kubernetes.io/"
_SERVICE_URL = r"https://([\w-]+)\.([\w-]+)\.svc(?:\.cluster\.local)?\.?(?![\w.-])"
_LOOPBACK_URL = r"(?i)https://(localhost|127\.0\.0\.1|\[::1\])(?![\w.-])"
_SCANS_BEFORE_INDEX = 8


@dataclass
class Backend:
    """The Service or the workload that answers an endpoint."""

    name: str
    namespace: str  # where the pods will run
    read_namespace: str  # where the input has them, which differs before a move
    service: KubeObject | None
    possible_move: Move | None = None
    # Where the API server calls its own host, these answer. `name` is then the first one's.
    on_host_network: tuple[KubeObject, ...] = ()

    def selector_of(self, workload: KubeObject | None) -> dict[str, str]:
        """The labels that make a pod one of the backend's."""
        if self.service:
            return self.service["spec"]["selector"].text_map()
        if workload is None:
            return {}
        return workload["spec"].at("selector", "matchLabels").text_map() or pod_labels(workload)

    def moved(self, namespace: str) -> Self:
        return replace(self, namespace=namespace, possible_move=None)

    def __str__(self) -> str:
        return f"{self.namespace}/{self.name}"


@dataclass
class NoBackend:
    """Why the manifests do not show who answers an endpoint."""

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
        self._by_former_name: dict[str, dict[tuple[str, str], list[KubeObject]]] = {}
        self._annotated: dict[str, bool] = {}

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
            if loopback := re.match(_LOOPBACK_URL, url):
                return self._on_host_network(endpoint, loopback[1].strip("[]").lower())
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
        if backend.service and _is_external(backend.service):
            return NoBackend(f"Service {backend} is an ExternalName", is_hidden=True)
        return backend

    def _resolve(self, owner: KubeObject, name: str, namespace: str, *, follow: bool) -> Backend:
        if follow and (service := self._renamed_service(owner, name, namespace)):
            namespace = service.namespace or namespace
            return Backend(service.name, namespace, namespace, service)
        services = self._inventory.named("Service", name, namespace, near=owner)
        backend = Backend(name, namespace, namespace, services[0] if services else None)
        return self._after_move(backend, owner, backend.service) if follow else backend

    def _on_host_network(self, endpoint: Endpoint, host: str) -> Backend | NoBackend:
        found: list[KubeObject] = []
        if self._host_network_workloads:
            from .host_network import serves  # this imports cryptography

            found = self._host_network_workloads.near(
                endpoint.owner, lambda workload: serves(self, workload, endpoint, host)
            )
        namespaces = set(map(self.namespace_of, found))
        if len(namespaces) != 1:
            how_many = "workloads in several namespaces have" if found else "no workload there has"
            reason = f"it calls the API server's own host, and {how_many} its certificate"
            return NoBackend(reason, is_hidden=True)
        found, namespace = sorted(found, key=lambda workload: workload.name), namespaces.pop()
        backend = Backend(found[0].name, namespace, namespace, None, on_host_network=tuple(found))
        if namespace:
            backend = self._after_move(backend, endpoint.owner, found[0])
        elif (move := self._move or self._listed_move(endpoint.owner, found[0])) and (
            not move.why_unsure
        ):
            backend = backend.moved(move.namespace)
        if not backend.namespace:
            return NoBackend(f"{found[0].kind} {found[0].name} has no namespace", is_hidden=True)
        return backend

    @cached_property
    def _host_network_workloads(self) -> Candidates:
        likely = self._inventory.mentioning("hostNetwork", *SERVING_KINDS)
        found = (w for w in likely if pod_template(w).at("spec", "hostNetwork").value is True)
        return Candidates(self._inventory, found)

    def _after_move(
        self, backend: Backend, owner: KubeObject, moving: KubeObject | None
    ) -> Backend:
        """`moving` is the object whose namespace is the backend's."""
        move = self._move or self._listed_move(owner, moving)
        if not move or move.namespace == backend.namespace:
            return backend
        if moving is None:
            if move.why_unsure_without_service:
                backend.possible_move = Move(move.namespace, move.why_unsure_without_service)
        elif backend.on_host_network or (moving.namespace or "default") == backend.namespace:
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

    def _once_named(self, kind: str, name: str, namespace: str) -> list[KubeObject]:
        if kind not in self._by_former_name:
            index = self._by_former_name[kind] = {}
            for obj in self._inventory.mentioning("previousNames", kind):
                for pair in former_names(obj):
                    index.setdefault(pair, []).append(obj)
        return self._by_former_name[kind].get((name, namespace), [])

    def _renamed_service(self, owner: KubeObject, name: str, namespace: str) -> KubeObject | None:
        """Kustomize moves and renames a Service first, and mends the references to it last."""
        services = self._once_named("Service", name, namespace)
        if len(services) > 1:  # one base, included twice: the pair shares its prefixes and suffixes
            services = [service for service in services if _affixes(service) == _affixes(owner)]
            if len({service.namespace for service in services}) != 1:
                raise owner.root.error(
                    f"several Services in this build were once {namespace}/{name}, so the backend "
                    "is unclear; give each copy of the base its own namePrefix"
                )
        return services[0] if services else None

    def namespace_of(self, obj: KubeObject) -> str:
        return self._inventory.namespace_of(obj)

    def referred_to(self, kind: str, name: str, by: KubeObject) -> list[KubeObject]:
        """In the namespace of `by`, also where Kustomize has yet to mend the reference."""
        renamed = self._once_named(kind, name, by.namespace)
        if len(renamed) > 1:
            renamed = [obj for obj in renamed if _affixes(obj) == _affixes(by)]
        return renamed or self._inventory.named(kind, name, self.namespace_of(by), near=by)

    def account_of(self, workload: KubeObject) -> str:
        name = service_account(workload)
        is_renamed = self._once_named("ServiceAccount", name, workload.namespace)
        found = self.referred_to("ServiceAccount", name, workload) if is_renamed else []
        return found[0].name if found else name

    def certificates_for(self, secret: str, namespace: str, near: KubeObject) -> list[KubeObject]:
        """The cert-manager Certificates that fill this Secret."""
        index = self._certificates
        found = index.get((secret, namespace)) or index.get((secret, ""))
        return found.near(near) if found else []

    @property
    def has_certificates(self) -> bool:
        return bool(self._certificates)

    def any_certificate_has(self, annotation: str) -> bool:
        if annotation not in self._annotated:
            found = self._inventory.mentioning(annotation, "Certificate")
            self._annotated[annotation] = any(annotation in obj.annotations for obj in found)
        return self._annotated[annotation]

    @cached_property
    def _certificates(self) -> dict[tuple[str, str], Candidates]:
        inventory = self._inventory
        index: dict[tuple[str, str], Candidates] = {}
        for obj in inventory.deployed(inventory.of_kind("Certificate")):
            if obj.group == "cert-manager.io":
                key = obj["spec"]["secretName"].text(), inventory.namespace_of(obj)
                index.setdefault(key, Candidates(inventory)).add(obj)
        return index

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
            return list(backend.on_host_network)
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


def _is_external(service: KubeObject) -> bool:
    return service.may_mention("ExternalName") and service["spec"]["type"].text() == "ExternalName"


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
