"""Faults in how the configurations are written."""

import re
from collections.abc import Iterator

from ..krm import Field, format_path
from ..model.identity import duplicates
from ..model.lifecycle import PLAIN, Lifecycle
from ..model.record import SELF_RECORD, Record
from ..model.selector import can_match
from ..model.webhook import GROUP, Rule, abridged, is_beta
from .survey import Hit, Survey, ignored_rules

_NAMESPACED_RESOURCES = {
    *("pods", "services", "secrets", "configmaps", "serviceaccounts", "endpoints", "events"),
    *("deployments", "replicasets", "statefulsets", "daemonsets", "replicationcontrollers"),
    *("jobs", "cronjobs", "ingresses", "networkpolicies", "persistentvolumeclaims", "leases"),
    *("roles", "rolebindings", "endpointslices", "horizontalpodautoscalers"),
}
_NAMESPACE_GUARD = re.compile(
    r"""has\(\s*request\.namespace\s*\)|["']namespace["']\s+in\s+request"""
)


def duplicate(survey: Survey) -> Iterator[Hit]:
    for same_id in duplicates(survey.inventory):
        for first, *others in survey.inventory.tree.deployed_together(same_id):
            if others:
                copies = [f"{obj.place} ({Lifecycle(obj)})" for obj in (first, *others)]
                # The annotation that turns the rule off may be on any copy.
                shown = next(
                    (obj for obj in (first, *others) if "duplicate" in ignored_rules(obj)),
                    others[0],
                )
                yield Hit(shown.root, f"has {len(copies)} copies: {abridged(copies, 3)}")


def repeated_key(survey: Survey) -> Iterator[Hit]:
    for config in survey.inventory.configurations():
        for field, are_equal in config.repeated_keys():
            values = "the same value" if are_equal else "different values"
            yield Hit(field, f"{format_path(field.path)} is written twice, with {values}")


def invalid(survey: Survey) -> Iterator[Hit]:
    for config in survey.inventory.configurations():
        from .api_schema import violations  # pydantic, so only with something to validate

        if config.api_version != f"{GROUP}/v1":
            since = " since Kubernetes 1.22" if is_beta(config) else ""
            yield Hit(config["apiVersion"], f"{config.api_version} is not served{since}")
            continue
        data = config.root.value
        for path, demand in violations(config.kind, data):
            entry = data["webhooks"][path[1]] if path[0] == "webhooks" and path[1:] else None
            name = str(entry.get("name") or "") if isinstance(entry, dict) else ""
            subject = f"webhook {name}: {format_path(path[2:])}" if name else format_path(path)
            yield Hit(Field(config, path, None), f"{subject} {demand}", name)


def hook_only(survey: Survey) -> Iterator[Hit]:
    for config in survey.inventory.configurations():
        lifecycle = Lifecycle(config)
        if lifecycle.phase != PLAIN:
            yield Hit(config.root, f"exists only as a {lifecycle}")


def empty_selector(survey: Survey) -> Iterator[Hit]:
    for subject in survey.subjects:
        webhook = subject.webhook
        if not can_match(webhook.namespace_selector, of_namespaces=True):
            yield subject.hit("has a namespaceSelector that matches nothing", "namespaceSelector")
        if not can_match(webhook.object_selector, of_namespaces=False):
            yield subject.hit("has an objectSelector that matches nothing", "objectSelector")


def stale_exclusion(survey: Survey) -> Iterator[Hit]:
    records = {config: Record(config, SELF_RECORD) for config in survey.inventory.configurations()}
    for subject, backend in survey.served():
        for namespace in records[subject.webhook.config].namespaces(subject.webhook.name):
            if namespace != backend.namespace:
                message = f"excludes {namespace}, but its backend has moved to {backend.namespace}"
                yield subject.hit(message, "namespaceSelector")


def unguarded_namespace(survey: Survey) -> Iterator[Hit]:
    for subject in survey.subjects:
        # One false condition skips the webhook despite errors in others, so any may hold the guard.
        conditions = " ".join(subject.conditions)
        is_unguarded = "request.namespace" in conditions and not _NAMESPACE_GUARD.search(conditions)
        if is_unguarded and any(map(_may_match_cluster_scope, subject.webhook.rules)):
            effect = "denied" if subject.fails_closed else "admitted unchecked"
            message = f"reads request.namespace unguarded, so cluster-scoped requests are {effect}"
            yield subject.hit(message, "matchConditions")


def _may_match_cluster_scope(rule: Rule) -> bool:
    resources = {resource.partition("/")[0] for resource in rule.resources}
    return rule.scope != "Namespaced" and not resources <= _NAMESPACED_RESOURCES
