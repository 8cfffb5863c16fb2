"""The requests that a backend needs in order to start, and whether its webhook blocks them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ..krm import KubeObject
from .backend import Backend, Backends
from .install import Install
from .matcher import Action, Request, rules_match, what_spares, writes
from .selector import Labels
from .webhook import Webhook
from .workload import CONTROLLERS, pod_labels

_CREATE_POD = ("CREATE", "", "pods")
_BIND_POD = ("CREATE", "", "pods/binding")
_REPORT_STATUS = ("UPDATE", "", "pods/status")
_WRITE_SLICE = writes("discovery.k8s.io", "endpointslices")
_WRITE_ENDPOINTS = writes("", "endpoints")
_CREATE_TOKEN = ("CREATE", "", "serviceaccounts/token")
_CREATE_REPLICA_SET = ("CREATE", "apps", "replicasets")
_CREATE_CONTROLLER = {kind: ("CREATE", group, name) for kind, (group, name) in CONTROLLERS.items()}
POD_ACTIONS: list[Action] = [_CREATE_POD, _BIND_POD, _REPORT_STATUS]
STARTUP_ACTIONS: list[Action] = [
    *POD_ACTIONS,
    *_CREATE_CONTROLLER.values(),
    *_WRITE_SLICE,
    *_WRITE_ENDPOINTS,
    _CREATE_TOKEN,
]


def pod_requests(namespace: Labels, labels: Labels) -> Iterator[Request]:
    yield Request(_CREATE_POD, namespace, labels)
    yield Request(_BIND_POD, namespace, {})  # the selector sees the Binding, not the pod
    yield Request(_REPORT_STATUS, namespace, labels)


def startup_requests(backends: Backends, backend: Backend, near: KubeObject) -> Iterator[Request]:
    namespace = backends.namespace_labels(backend, near)
    service = backend.service
    workloads = [(w.kind, w.labels, pod_labels(w)) for w in backends.workloads(backend)]
    if not workloads:  # assume the usual kind, with the only labels that are certain
        workloads = [("Deployment", {}, service["spec"]["selector"].text_map() if service else {})]
    for kind, own_labels, labels in workloads:
        yield from pod_requests(namespace, labels)
        if kind in _CREATE_CONTROLLER:
            yield Request(_CREATE_CONTROLLER[kind], namespace, own_labels)
        if kind == "Deployment":
            yield Request(_CREATE_REPLICA_SET, namespace, labels)
    service_labels = service.labels if service else {}
    slice_labels = service_labels | {
        "kubernetes.io/service-name": backend.name,
        "endpointslice.kubernetes.io/managed-by": "endpointslice-controller.k8s.io",
    }
    for action in _WRITE_SLICE:
        yield Request(action, namespace, slice_labels)
    endpoints_labels = service_labels | {
        "endpoints.kubernetes.io/managed-by": "endpoint-controller"
    }
    for action in _WRITE_ENDPOINTS:  # up to 1.33, aggregator routing finds a webhook by them
        yield Request(action, namespace, endpoints_labels)
    yield Request(_CREATE_TOKEN, namespace, {})


@dataclass
class Interception:
    """The first start-up request that a webhook intercepts or, if none, what spares them."""

    request: Request | None
    spared_by: Sequence[str] = ()
    why_unsure: str = ""  # set where `request` is only one that it may intercept


def self_interception(install: Install, webhook: Webhook, backend: Backend) -> Interception:
    matched = {action for action in STARTUP_ACTIONS if rules_match(webhook, action)}
    spared_by = []
    if matched:  # only then is it worth finding the workloads
        for request in startup_requests(install.backends, backend, webhook.owner):
            if request.action in matched:
                spared_by.append(what_spares(webhook, request))
                if not spared_by[-1]:
                    return Interception(request)
    return Interception(None, list(dict.fromkeys(spared_by)))
