"""From a webhook to the Service and the pods that answer it."""

from __future__ import annotations

import re
from itertools import starmap

from ..krm import KubeObject
from .inventory import Inventory
from .selector import NAME_LABEL
from .webhook import Webhook
from .workload import SERVING_KINDS, pod_labels

_KUSTOMIZE = "internal.config.kubernetes.io/"
_SCANS_BEFORE_INDEX = 8


class Move:
    """A Kustomization's `namespace:` that is applied after this run.

    With `doubt`, it cannot be known whether it applies; the text says what the user can do.
    """

    def __init__(self, namespace: str, doubt: str = "", doubt_if_absent: str = "") -> None:
        self.namespace = namespace
        self.doubt = doubt
        self.doubt_if_absent = doubt_if_absent  # for a Service that this run does not see


class Backend:
    """`namespace` is where the pods will run, which after a move is not where they are read."""

    def __init__(self, name: str, namespace: str, service: KubeObject | None) -> None:
        self.name = name
        self.namespace = self.read_namespace = namespace
        self.service = service
        self.possible_move: Move | None = None

    def moved(self, namespace: str) -> Backend:
        backend = Backend(self.name, self.read_namespace, self.service)
        backend.namespace = namespace
        return backend

    def __str__(self) -> str:
        return f"{self.namespace}/{self.name}"


class NoBackend:
    """`is_hidden`: there are probably pods, but the manifests do not say which."""

    def __init__(self, reason: str, *, is_hidden: bool) -> None:
        self.reason = reason
        self.is_hidden = is_hidden


class Backends:
    def __init__(self, inventory: Inventory, move: Move | None) -> None:
        self._inventory = inventory
        self._move = move
        self._renamed: dict[tuple[str, str], list[KubeObject]] | None = None
        self._scans: dict[str, int] = {}
        self._by_label: dict[str, dict[tuple[str, str], list[KubeObject]]] = {}
        self._workloads: dict[tuple[KubeObject, str], list[KubeObject]] = {}

    def find(self, webhook: Webhook) -> Backend | NoBackend:
        reference = webhook.client["service"]
        if reference.exists:
            name, namespace = reference["name"].text(), reference["namespace"].text()
            if "{{" in name + namespace:
                raise reference.error("the Service's name is an unrendered template ({{ ... }})")
        else:
            url = webhook.client["url"].text()
            host = re.match(
                r"https://([\w-]+)\.([\w-]+)\.svc(?:\.cluster\.local)?\.?(?![\w.-])", url
            )
            if not host:
                reason = "its URL is outside the cluster" if url else "it has no clientConfig"
                return NoBackend(reason, is_hidden=not url)
            name, namespace = host[1].lower(), host[2].lower()
        if not name or not namespace:
            return NoBackend("its Service has no name or no namespace", is_hidden=True)
        if (namespace, name) == ("default", "kubernetes"):
            return NoBackend("it calls an aggregated API at default/kubernetes", is_hidden=True)
        # Kustomize rewrites a Service reference, but never a URL.
        backend = self._resolve(webhook.config, name, namespace, follow=reference.exists)
        if backend.service and backend.service["spec"]["type"].text() == "ExternalName":
            return NoBackend(f"Service {backend} is an ExternalName", is_hidden=True)
        return backend

    def _resolve(self, config: KubeObject, name: str, namespace: str, *, follow: bool) -> Backend:
        inventory = self._inventory
        if follow and (service := self._renamed_service(config, name, namespace)):
            return Backend(service.name, service.namespace or namespace, service)
        services = inventory.nearest(config, inventory.named("Service", name, namespace))
        backend = Backend(name, namespace, services[0] if services else None)
        move = self._move or self._listed_move(config, backend.service)
        if not follow or not move or move.namespace == namespace:
            return backend
        if backend.service is None:
            if move.doubt_if_absent:
                backend.possible_move = Move(move.namespace, move.doubt_if_absent)
        elif (backend.service.namespace or "default") == namespace:
            if not move.doubt:
                return backend.moved(move.namespace)
            backend.possible_move = move
        return backend

    def _listed_move(self, config: KubeObject, service: KubeObject | None) -> Move | None:
        tree = self._inventory.tree
        listers = tree.kustomizations(config)
        if len(listers) == 1 and service and tree.kustomizations(service) == listers:
            namespace = listers[0]["namespace"].text()
            return Move(namespace) if namespace else None
        return None

    def _renamed_service(self, config: KubeObject, name: str, namespace: str) -> KubeObject | None:
        """Kustomize moves and renames a Service first, and mends the references to it last."""
        if self._renamed is None:
            self._renamed = {}
            for service in self._inventory.mentioning("previousNames", "Service"):
                names = service.annotations.get(_KUSTOMIZE + "previousNames", "").split(",")
                spaces = service.annotations.get(_KUSTOMIZE + "previousNamespaces", "").split(",")
                pairs = {
                    *zip(names, spaces, strict=False),
                    *((n, service.namespace) for n in names),
                }
                for pair in pairs:
                    self._renamed.setdefault(pair, []).append(service)
        services = self._renamed.get((name, namespace), [])
        if len(services) > 1:  # one base, included twice: the pair shares its prefixes and suffixes
            services = [service for service in services if _affixes(service) == _affixes(config)]
            if len({service.namespace for service in services}) != 1:
                raise config.root.error(
                    f"several Services in this build were once {namespace}/{name}, so the backend "
                    "is unclear; give each copy of the base its own namePrefix"
                )
        return services[0] if services else None

    def namespace_labels(self, backend: Backend, near: KubeObject) -> dict[str, str]:
        labels = self._inventory.namespace_labels(backend.read_namespace, near)
        return labels | {NAME_LABEL: backend.namespace}

    def workloads(self, backend: Backend) -> list[KubeObject]:
        """The workloads whose pods the Service selects."""
        service = backend.service
        if service is None:
            return []
        key = (service, backend.read_namespace)
        if key not in self._workloads:
            selector = service["spec"]["selector"].text_map()
            selected = [
                workload
                for namespace in (backend.read_namespace, "")
                for workload in (self._candidates(namespace, selector) if selector else ())
                if selector.items() <= pod_labels(workload).items()
            ]
            self._workloads[key] = self._inventory.nearest(service, selected)
        return self._workloads[key]

    def _candidates(self, namespace: str, selector: dict[str, str]) -> list[KubeObject]:
        """A text search spares the parse while Services are few; an index keeps many linear."""
        workloads = self._inventory.in_namespace(namespace, *SERVING_KINDS)
        self._scans[namespace] = self._scans.get(namespace, 0) + 1
        if self._scans[namespace] <= _SCANS_BEFORE_INDEX:
            likely = (w for w in workloads if all(starmap(w.may_have_entry, selector.items())))
            return self._inventory.deployed(likely)
        if namespace not in self._by_label:
            index = self._by_label[namespace] = {}
            for workload in self._inventory.deployed(workloads):
                for label in pod_labels(workload).items():
                    index.setdefault(label, []).append(workload)
        return min((self._by_label[namespace].get(pair, []) for pair in selector.items()), key=len)


def _affixes(obj: KubeObject) -> tuple[str | None, ...]:
    return tuple(obj.annotations.get(_KUSTOMIZE + key) for key in ("prefixes", "suffixes"))
