"""Webhooks that intercept what the cluster itself depends on."""

from collections.abc import Iterator

from ...model.matcher import Action, Request, matched_actions, rule_matches, writes
from ...model.selector import selects_beyond
from ...model.sent import plain_request
from ...model.startup import POD_ACTIONS
from ...model.webhook import RequestRule
from ..reach import reach_of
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
_CLUSTER_REQUESTS = [plain_request(action, None, {}) for action in _CLUSTER_ACTIONS]
# For where the usual remedy would switch off what the webhook is there for.
_KEEP_IT_UP = (
    "That is what it is there to guard, so keep its backend up, with several replicas that can "
    "start without it, or spare the cluster's own users with a match condition."
)


def _in_namespace(
    survey: Survey, subject: Subject, name: str, actions: list[Action]
) -> list[Request]:
    webhook = subject.webhook
    matched = matched_actions(webhook, actions)
    labels = survey.inventory.namespace_labels(name, webhook.owner) if matched else {}
    return [plain_request(action, labels, {}) for action in matched]


def _failing_closed_in(survey: Survey, namespace: str, actions: list[Action]) -> Iterator[Hit]:
    for subject in (subject for subject in survey.subjects if subject.fails_closed):
        webhook = subject.webhook
        if reach := reach_of(webhook, _in_namespace(survey, subject, namespace, actions)):
            found = hit(webhook, reach.describe("fail", f"closed on {reach} in {namespace}"))
            if not selects_beyond(webhook.namespace_selector, namespace):
                found.remedy = _KEEP_IT_UP
            yield found


def _is_only_for_cluster_scope(rule: RequestRule) -> bool:
    is_offending = any(rule_matches(rule, action, namespaced=False) for action in _CLUSTER_ACTIONS)
    return is_offending and not any(rule_matches(rule, a, namespaced=True) for a in _SYSTEM_ACTIONS)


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
    remedy="Exclude kube-node-lease in its namespaceSelector.",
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
        webhook = subject.webhook
        if subject.fails_closed and (reach := reach_of(webhook, _CLUSTER_REQUESTS)):
            found = hit(webhook, reach.describe("fail", f"closed on {reach}"))
            if any(map(_is_only_for_cluster_scope, webhook.rules)):
                found.remedy = _KEEP_IT_UP
            yield found


@rule(
    "long-timeout",
    "warning",
    summary="A webhook waits over 15 s on kube-system, node Leases or critical cluster-"
    "scoped resources, or over 3 s on kube-system's Leases.",
    why="Even with failurePolicy: Ignore, a backend that hangs makes the control "
    "plane's own requests time out.",
    remedy="Lower timeoutSeconds to 15, or to 3 if it intercepts kube-system's Leases.",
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
        if subject.timeout > _LONG_LEASE_TIMEOUT and (reach := reach_of(subject.webhook, requests)):
            what = f"up to {subject.timeout} s on the cluster's own {reach}"
            yield hit(subject.webhook, reach.describe("wait", what), "timeoutSeconds")
