"""Webhooks that intercept what the cluster itself depends on."""

from collections.abc import Iterable, Iterator

from ...model.matcher import Action, Request, intercepts, rules_match, writes
from ...model.startup import POD_ACTIONS
from ...model.webhook import abridged
from ..rule import Hit, hit, rule
from ..survey import Subject, Survey

_LONG_TIMEOUT = 15
_LONG_LEASE_TIMEOUT = 3  # leader election gives up after a few seconds


_LEASES = writes("coordination.k8s.io", "leases")
_SYSTEM_ACTIONS = [
    *POD_ACTIONS,
    *writes("apps", "deployments", "daemonsets", "replicasets"),
    *writes("", "configmaps", "secrets", "services", "endpoints", "serviceaccounts"),
    *writes("discovery.k8s.io", "endpointslices"),
    *writes("rbac.authorization.k8s.io", "roles", "rolebindings"),
    *_LEASES,
]
_CLUSTER_ACTIONS = [
    *writes("", "nodes"),
    ("UPDATE", "", "nodes/status"),
    ("CREATE", "authentication.k8s.io", "tokenreviews"),
    ("CREATE", "authorization.k8s.io", "subjectaccessreviews"),
    *writes("certificates.k8s.io", "certificatesigningrequests"),
    *writes("rbac.authorization.k8s.io", "clusterroles", "clusterrolebindings"),
    *writes("apiextensions.k8s.io", "customresourcedefinitions"),
    *writes("apiregistration.k8s.io", "apiservices"),
    *writes("scheduling.k8s.io", "priorityclasses"),
]
_CLUSTER_REQUESTS = [Request(action, None, {}) for action in _CLUSTER_ACTIONS]


def _intercepted(subject: Subject, requests: Iterable[Request]) -> str:
    resources = (request.action[2] for request in requests if intercepts(subject.webhook, request))
    return abridged(list(dict.fromkeys(resources)), 3)


def _in_namespace(
    survey: Survey, subject: Subject, name: str, actions: list[Action]
) -> list[Request]:
    matched = [action for action in actions if rules_match(subject.webhook, action)]
    labels = survey.inventory.namespace_labels(name, subject.webhook.owner) if matched else {}
    return [Request(action, labels, {}) for action in matched]


def _failing_closed_in(survey: Survey, namespace: str, actions: list[Action]) -> Iterator[Hit]:
    for subject in survey.subjects:
        requests = (
            _in_namespace(survey, subject, namespace, actions) if subject.fails_closed else []
        )
        if resources := _intercepted(subject, requests):
            yield hit(subject.webhook, f"fails closed on {resources} in {namespace}")


@rule(
    "kube-system",
    "warning",
    summary="A webhook fails closed on the workloads, configuration or RBAC of kube-system.",
    why="While it is down, DNS and the network cannot be repaired, and it needs both to come back.",
    remedy="Exclude kube-system in its namespaceSelector. For pods, excludeNamespaces does that.",
)
def kube_system(survey: Survey) -> Iterator[Hit]:
    return _failing_closed_in(survey, "kube-system", _SYSTEM_ACTIONS)


@rule(
    "node-leases",
    "warning",
    summary="A webhook fails closed on the Leases in kube-node-lease.",
    why="While it is down, every node misses its heartbeat and may be marked not ready.",
    remedy="Exclude kube-node-lease in its namespaceSelector, or take leases out of its rules.",
)
def node_leases(survey: Survey) -> Iterator[Hit]:
    return _failing_closed_in(survey, "kube-node-lease", _LEASES)


@rule(
    "cluster-scoped",
    "warning",
    summary="A webhook fails closed on Nodes or other critical cluster-scoped resources.",
    why="No namespaceSelector spares them, so while it is down, nodes cannot join.",
    remedy="Set scope: Namespaced on the rule, or list only the resources that it needs.",
)
def cluster_scoped(survey: Survey) -> Iterator[Hit]:
    for subject in survey.subjects:
        if subject.fails_closed and (resources := _intercepted(subject, _CLUSTER_REQUESTS)):
            yield hit(subject.webhook, f"fails closed on {resources}")


@rule(
    "long-timeout",
    "warning",
    summary="A webhook waits over 15 s on kube-system, node Leases or critical cluster-"
    "scoped resources, or over 3 s on kube-system's Leases.",
    why="Even with failurePolicy: Ignore, a backend that hangs makes the control "
    "plane's own requests time out.",
    remedy="Lower timeoutSeconds, or exclude those namespaces and resources.",
)
def long_timeout(survey: Survey) -> Iterator[Hit]:
    for subject in survey.subjects:
        requests = _in_namespace(survey, subject, "kube-system", _LEASES)
        if subject.timeout > _LONG_TIMEOUT:
            requests = [
                *_in_namespace(survey, subject, "kube-system", _SYSTEM_ACTIONS),
                *_in_namespace(survey, subject, "kube-node-lease", _LEASES),
                *_CLUSTER_REQUESTS,
            ]
        if subject.timeout > _LONG_LEASE_TIMEOUT and (resources := _intercepted(subject, requests)):
            message = f"waits up to {subject.timeout} s on the cluster's own {resources}"
            yield hit(subject.webhook, message, "timeoutSeconds")
