"""Webhooks that intercept what their own backend, or the cluster itself, depends on."""

from collections.abc import Iterable, Iterator

from ..model.matcher import Request, intercepts, rules_match
from ..model.selector import NAME_LABEL
from ..model.startup import POD_ACTIONS
from ..model.webhook import abridged
from .survey import Hit, Subject, Survey

_LONG_TIMEOUT = 15
_LONG_LEASE_TIMEOUT = 3  # leader election gives up after a few seconds


def _writes(group: str, *resources: str) -> list[tuple[str, str, str]]:
    return [(verb, group, resource) for resource in resources for verb in ("CREATE", "UPDATE")]


_LEASES = _writes("coordination.k8s.io", "leases")
_SYSTEM_ACTIONS = [
    *POD_ACTIONS,
    *_writes("apps", "deployments", "daemonsets", "replicasets"),
    *_writes("", "configmaps", "secrets", "services", "endpoints", "serviceaccounts"),
    *_writes("discovery.k8s.io", "endpointslices"),
    *_writes("rbac.authorization.k8s.io", "roles", "rolebindings"),
    *_LEASES,
]
_CLUSTER_ACTIONS = [
    *_writes("", "nodes"),
    ("UPDATE", "", "nodes/status"),
    ("CREATE", "authentication.k8s.io", "tokenreviews"),
    ("CREATE", "authorization.k8s.io", "subjectaccessreviews"),
    *_writes("certificates.k8s.io", "certificatesigningrequests"),
    *_writes("rbac.authorization.k8s.io", "clusterroles", "clusterrolebindings"),
    *_writes("apiextensions.k8s.io", "customresourcedefinitions"),
    *_writes("apiregistration.k8s.io", "apiservices"),
    *_writes("scheduling.k8s.io", "priorityclasses"),
]
_DEPENDENCIES = {
    "Secret": _writes("", "secrets"),
    "ConfigMap": _writes("", "configmaps"),
    "Service": _writes("", "services"),
    "Lease": _LEASES,
}


def _intercepted(subject: Subject, requests: Iterable[Request]) -> str:
    resources = (request.action[2] for request in requests if intercepts(subject.webhook, request))
    return abridged(list(dict.fromkeys(resources)), 3)


def _in_namespace(survey: Survey, name: str, actions: list[tuple[str, str, str]]) -> list[Request]:
    found = survey.inventory.named("Namespace", name)
    labels = (found[0].labels if found else {}) | {NAME_LABEL: name}
    return [Request(action, labels, {}) for action in actions]


def _failing_closed_on(survey: Survey, requests: list[Request], where: str) -> Iterator[Hit]:
    for subject in survey.subjects:
        if subject.fails_closed and (resources := _intercepted(subject, requests)):
            yield subject.hit(f"fails closed on {resources}{where}")


def self_deadlock(survey: Survey) -> Iterator[Hit]:
    for subject, backend in survey.served():
        if subject.fails_closed and (request := subject.own_startup.request):
            yield subject.hit(
                f"fails closed on {request}, which its backend {backend} needs to start"
            )


def fail_open_self(survey: Survey) -> Iterator[Hit]:
    for subject, backend in survey.served():
        if not subject.fails_closed and (request := subject.own_startup.request):
            yield subject.hit(
                f"fails open on {request}, which its backend {backend} needs to start"
            )


def backend_dependency(survey: Survey) -> Iterator[Hit]:
    inventory = survey.inventory
    for subject, backend in survey.served():
        if not subject.fails_closed:
            continue
        requests = []
        for kind, actions in _DEPENDENCIES.items():
            if matched := [action for action in actions if rules_match(subject.webhook, action)]:
                own = [backend.service] if kind == "Service" and backend.service else None
                objects = own or inventory.in_namespace(backend.read_namespace, kind)
                namespace = survey.install.backends.namespace_labels(
                    backend, subject.webhook.config
                )
                # A sample keeps this linear where many backends share one namespace.
                samples = [obj.labels for obj in objects[:16]] or [{}]
                requests += [Request(a, namespace, labels) for a in matched for labels in samples]
        if resources := _intercepted(subject, requests):
            yield subject.hit(
                f"fails closed on {resources} in its own namespace {backend.namespace}"
            )


def kube_system(survey: Survey) -> Iterator[Hit]:
    requests = _in_namespace(survey, "kube-system", _SYSTEM_ACTIONS)
    return _failing_closed_on(survey, requests, " in kube-system")


def node_leases(survey: Survey) -> Iterator[Hit]:
    requests = _in_namespace(survey, "kube-node-lease", _LEASES)
    return _failing_closed_on(survey, requests, " in kube-node-lease")


def cluster_scoped(survey: Survey) -> Iterator[Hit]:
    return _failing_closed_on(survey, [Request(a, None, {}) for a in _CLUSTER_ACTIONS], "")


def long_timeout(survey: Survey) -> Iterator[Hit]:
    leader_leases = _in_namespace(survey, "kube-system", _LEASES)
    critical = [
        *_in_namespace(survey, "kube-system", _SYSTEM_ACTIONS),
        *_in_namespace(survey, "kube-node-lease", _LEASES),
        *(Request(action, None, {}) for action in _CLUSTER_ACTIONS),
    ]
    for subject in survey.subjects:
        requests = critical if subject.timeout > _LONG_TIMEOUT else leader_leases
        if subject.timeout > _LONG_LEASE_TIMEOUT and (resources := _intercepted(subject, requests)):
            message = f"waits up to {subject.timeout} s on the cluster's own {resources}"
            yield subject.hit(message, "timeoutSeconds")
