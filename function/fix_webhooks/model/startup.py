"""The requests that a backend needs in order to start, and whether its webhook blocks them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ..krm import KubeObject
from . import pod_requests as pods
from . import sent, users
from .backend import Backend, Backends
from .install import Install
from .issuance import ISSUANCE_ACTIONS, issuance_requests, may_wait_for_cert_manager
from .matcher import LABELS, Action, Answer, Request, Verdict, judge, matched_actions, writes
from .selector import NAME_LABEL, Labels, opts_in, selects_beyond
from .sparing import (
    CONDITION_NAME,
    SERVICE_LABEL,
    StartupRequest,
    has_labels,
    is_named,
    moved_to,
    sparing_expression,
    written_expression,
)
from .webhook import Webhook
from .workload import SERVING_KINDS

_WRITE_SLICE = writes("discovery.k8s.io", "endpointslices")
_WRITE_ENDPOINTS = writes("", "endpoints")  # up to 1.33, aggregator routing finds a webhook by them
POD_ACTIONS: list[Action] = [pods.CREATE_POD, pods.BIND_POD, pods.REPORT_STATUS]
STARTUP_ACTIONS: list[Action] = [
    *POD_ACTIONS,
    pods.CREATE_TOKEN,
    *pods.CREATE_CONTROLLER.values(),
    pods.CREATE_REVISION,
    *_WRITE_SLICE,
    *_WRITE_ENDPOINTS,
]


def startup_actions(backends: Backends) -> list[Action]:
    """All that any backend in the input may need."""
    return STARTUP_ACTIONS + ISSUANCE_ACTIONS * may_wait_for_cert_manager(backends)


def requests_for_pods_in(install: Install, name: str, near: KubeObject) -> Iterator[Request]:
    """Those of a pod without labels, and of each workload that the input has in that namespace."""
    inventory = install.inventory
    namespace = inventory.namespace_labels(name, near)
    for action in POD_ACTIONS:
        yield sent.plain_request(action, namespace, {})
    for workload in inventory.deployed(inventory.in_namespace(name, *SERVING_KINDS)):
        account = install.backends.account_of(workload)
        yield from pods.WorkloadRequests(workload, namespace, {}, account).of_pod()


def startup_requests(
    backends: Backends, backend: Backend, near: KubeObject, *, with_objects: bool = True
) -> Iterator[StartupRequest]:
    namespace = backends.namespace_labels(backend, near)
    workloads = sorted(backends.workloads(backend), key=lambda found: (found.kind, found.name))
    for workload in workloads:
        selector, account = backend.selector_of(workload), backends.account_of(workload)
        yield from pods.WorkloadRequests(
            workload, namespace, selector, account, with_objects=with_objects
        )
    if not workloads:
        yield from pods.of_unseen_pods(namespace, backend.selector_of(None))
    if not backend.on_host_network:
        yield from _of_service(backend, namespace)
    if may_wait_for_cert_manager(backends):
        yield from issuance_requests(backends, backend, namespace)


def _of_service(backend: Backend, namespace: Labels) -> Iterator[StartupRequest]:
    """The controllers copy the Service's labels to what they write."""
    name, service = backend.name, backend.service
    unknown = sent.OF_AN_OUTLINE | {"metadata.annotations"} | (set() if service else {LABELS})
    why = "only the cluster knows that" if service else "its backend's Service is not in the input"

    def requests(
        actions: list[Action], labels: Labels, user: str, mark: str, **metadata: object
    ) -> Iterator[StartupRequest]:
        labels = {**(service.labels if service else {}), **labels}
        obj = sent.outline(actions[0], namespace[NAME_LABEL], labels=labels, **metadata)
        own, user = obj["metadata"]["name"], users.controller(user)
        for action in actions:
            yield StartupRequest(
                action, namespace, labels, "v1", own, obj, user, unknown, why, mark
            )

    of_service = {SERVICE_LABEL: name}
    yield from requests(
        _WRITE_SLICE,
        of_service | {"endpointslice.kubernetes.io/managed-by": "endpointslice-controller.k8s.io"},
        "endpointslice",
        has_labels(of_service),
        name=f"{name}-{sent.RANDOM}",
        generateName=f"{name}-",
        ownerReferences=[{"apiVersion": "v1", "kind": "Service", "name": name}],
    )
    managed = {"endpoints.kubernetes.io/managed-by": "endpoint-controller"}
    yield from requests(_WRITE_ENDPOINTS, managed, "endpoint", is_named(name), name=name)


def backend_exclusion(install: Install, webhook: Webhook, backend: Backend) -> str:
    """The expression that spares the backend, or "" if the input does not show enough of it."""
    backends = install.backends
    requests = list(startup_requests(backends, backend, webhook.owner, with_objects=False))
    matched = set(matched_actions(webhook, startup_actions(backends)))
    needed = [request for request in requests if request.action in matched]
    # `selfExclusion: always` asks even so. Rules that are written at run time may well match pods.
    if not needed and (webhook.rules or requests[0].mark):
        needed = [request for request in requests if request.mark]
    return sparing_expression(backend.namespace, needed)


def renewed_exclusion(install: Install, webhook: Webhook, backend: Backend) -> str:
    """What the expression of an earlier run should now be."""
    current = backend_exclusion(install, webhook, backend)
    is_seen = backend.service or backend.on_host_network
    return (
        current if current and is_seen else moved_to(written_expression(webhook), backend.namespace)
    )


def why_only_the_backend(install: Install, webhook: Webhook, backend: Backend) -> str:
    """Why its whole namespace is too much to exclude, or "" if it is not."""
    selector, namespace = webhook.namespace_selector, backend.namespace
    if not selects_beyond(selector, namespace):
        return f"it selects only {namespace}"
    if namespace in install.settings.exclude_namespaces:
        return ""
    if install.settings.exclusion_scope == "backend":
        return "exclusionScope is backend"
    if selector and opts_in(selector, install.backends.namespace_labels(backend, webhook.owner)):
        return f"namespace {namespace} opts in"
    return ""


@dataclass
class Interception:
    """The first start-up request that a webhook intercepts or, if none, what spares them."""

    request: Request | None
    spared_by: Sequence[str] = ()
    why_unsure: str = ""  # set where `request` is only one that it may intercept
    failure: str = ""  # set where `request` is stopped by a condition that fails

    def describe(self, backend: Backend) -> str:
        doubt = self.why_unsure and f"cannot tell: {self.why_unsure}"
        note = f" ({doubt or self.failure})" if doubt or self.failure else ""
        return f"{self.request}, which its backend {backend} needs to start{note}"


def _intercepted_of_any_pod(
    backends: Backends, webhook: Webhook, backend: Backend, matched: set[Action]
) -> Request | None:
    """Every backend has pods, so this often answers without parsing a workload."""
    actions = [action for action in POD_ACTIONS if action in matched]
    reads_the_pod = any("object" in each.expression.lower() for each in webhook.conditions)
    if not actions or webhook.object_selector or reads_the_pod:
        return None
    request = Request(actions[0], backends.namespace_labels(backend, webhook.owner), None)
    return request if judge(webhook, request) == Verdict(Answer.INTERCEPTS) else None


def self_interception(install: Install, webhook: Webhook, backend: Backend) -> Interception:
    backends = install.backends
    matched = set(matched_actions(webhook, startup_actions(backends)))
    if not matched:  # only otherwise is it worth finding the workloads
        return Interception(None)
    if (written := written_expression(webhook)) and written == backend_exclusion(
        install, webhook, backend
    ):
        return Interception(None, [f"match condition {CONDITION_NAME}"])
    if request := _intercepted_of_any_pod(backends, webhook, backend, matched):
        return Interception(request)
    spared_by, unsure = [], None
    with_objects = bool(webhook.conditions)
    for request in startup_requests(backends, backend, webhook.owner, with_objects=with_objects):
        if request.action in matched:
            verdict = judge(webhook, request)
            if verdict.answer == Answer.INTERCEPTS:
                return Interception(request, failure=verdict.reason)
            if verdict.answer == Answer.SPARES:
                spared_by.append(verdict.reason)
            else:
                unsure = unsure or Interception(request, why_unsure=verdict.reason)
    return unsure or Interception(None, list(dict.fromkeys(spared_by)))
