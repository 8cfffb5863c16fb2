"""Faults in match conditions."""

import re
from collections.abc import Iterator

from ...model.webhook import RequestRule
from ..rule import Hit, hit, rule
from ..survey import Survey

_NAMESPACED_RESOURCES = {
    *("pods", "services", "secrets", "configmaps", "serviceaccounts", "endpoints", "events"),
    *("deployments", "replicasets", "statefulsets", "daemonsets", "replicationcontrollers"),
    *("jobs", "cronjobs", "ingresses", "networkpolicies", "persistentvolumeclaims", "leases"),
    *("roles", "rolebindings", "endpointslices", "horizontalpodautoscalers"),
}
_NAMESPACE_GUARD = re.compile(
    r"""has\(\s*request\.namespace\s*\)|["']namespace["']\s+in\s+request"""
)


@rule(
    "unguarded-namespace",
    "warning",
    summary="A match condition reads request.namespace, and a rule may match cluster-scoped"
    " requests.",
    why="Those requests have no such field, so the condition fails and the failure policy applies.",
    remedy="Test has(request.namespace) first, or set scope: Namespaced on the rules.",
)
def unguarded_namespace(survey: Survey) -> Iterator[Hit]:
    for subject in survey.subjects:
        # One false condition skips the webhook despite errors in others, so any may hold the guard.
        conditions = " ".join(subject.conditions)
        is_unguarded = "request.namespace" in conditions and not _NAMESPACE_GUARD.search(conditions)
        if is_unguarded and any(map(_may_match_cluster_scope, subject.webhook.rules)):
            effect = "denied" if subject.fails_closed else "admitted unchecked"
            message = f"reads request.namespace unguarded, so cluster-scoped requests are {effect}"
            yield hit(subject.webhook, message, "matchConditions")


def _may_match_cluster_scope(rule: RequestRule) -> bool:
    resources = {resource.partition("/")[0] for resource in rule.resources}
    return rule.scope != "Namespaced" and not resources <= _NAMESPACED_RESOURCES
