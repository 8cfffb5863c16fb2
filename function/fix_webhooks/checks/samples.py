"""Ordinary requests that a webhook's rules and selectors match, to try its conditions on."""

from collections.abc import Iterator
from itertools import product
from typing import Any

from ..model import sent
from ..model.matcher import BODY, Action, Answer, Request, judge_selectors, rule_matches
from ..model.request_types import type_sent_to
from ..model.resources import Resource, Resources
from ..model.selector import NAME_LABEL, Selector
from ..model.webhook import RequestRule, Webhook

_NAME = "example"
_OPERATIONS = ["CREATE", "UPDATE", "DELETE"]
# What a wildcard is tried on: one resource of each shape.
_FOR_WILDCARDS: list[Action] = [
    *product(_OPERATIONS, [""], ["pods", "configmaps", "nodes"]),
    *product(_OPERATIONS, ["apps"], ["deployments"]),
    *product(_OPERATIONS, ["batch"], ["jobs"]),
    ("CREATE", "", "pods/binding"),
    ("UPDATE", "", "pods/status"),
    ("CONNECT", "", "pods/exec"),
]
_CONNECTED = ("exec", "attach", "portforward", "proxy")
_OPERATIONS_OF_SUBRESOURCES = {"status": "UPDATE", "scale": "UPDATE"} | dict.fromkeys(
    _CONNECTED, "CONNECT"
)
_WITHOUT_LABELS = ("binding", "eviction", "token", "scale", *_CONNECTED)
_ONLY_CREATED = ("tokenreviews", "subjectaccessreviews")


def sample_requests(resources: Resources, webhook: Webhook) -> Iterator[Request]:
    namespace = {NAME_LABEL: _NAME} | _satisfying(webhook.namespace_selector)
    labels = _satisfying(webhook.object_selector)
    versions = {}
    for rule in webhook.rules:
        version = "v1" if {"*", "v1"} & {*rule.versions} else next(iter(rule.versions), "")
        for action, is_namespaced in _actions(resources, rule):
            if rule_matches(rule, action, is_namespaced, version):
                versions[action, is_namespaced] = version
    for (action, is_namespaced), version in versions.items():
        for request in _variants(action, namespace, labels, is_namespaced):
            if judge_selectors(webhook, request).answer == Answer.INTERCEPTS:
                request.version = version
                yield request


def _satisfying(selector: Selector) -> dict[str, str]:
    wanted = [term for term in selector if not term.admits(None)]
    return {term.key: _NAME for term in wanted} | {t.key: t.values[0] for t in wanted if t.values}


def _actions(resources: Resources, rule: RequestRule) -> Iterator[tuple[Action, bool]]:
    """Each with whether it is namespaced. A resource whose scope is not known is tried in both."""
    yield from ((action, action[2] != "nodes") for action in _FOR_WILDCARDS)
    for group, pattern in product(rule.groups, rule.resources):
        name, _, subresource = pattern.partition("/")
        if name == "*" and (group == "*" or any(group == each[1] for each in _FOR_WILDCARDS)):
            continue
        known = [r for r in resources.named(name, group.strip("*")) if group in ("*", r.group)]
        for found in known or [Resource(group.replace("*", _NAME), name.replace("*", _NAME))]:
            path = found.plural
            operations = _OPERATIONS[:1] if path in _ONLY_CREATED else _OPERATIONS
            if subresource not in ("", "*"):
                path += f"/{subresource}"
                operations = [_OPERATIONS_OF_SUBRESOURCES.get(subresource, "CREATE")]
            scopes = (True, False) if found.is_namespaced is None else (found.is_namespaced,)
            yield from product(product(operations, [found.group], [path]), scopes)


def _variants(
    action: Action, namespace: dict[str, str], labels: dict[str, str], is_namespaced: bool
) -> Iterator[Request]:
    """An object with no labels or annotations that it can do without, and one with others."""
    has_labels = action[2].partition("/")[2] not in _WITHOUT_LABELS
    for more in ({}, {_NAME: _NAME}) if has_labels else ({},):
        own = (labels | more) if has_labels else {}
        if action[2] == "namespaces":
            own |= namespace
        request = sent.plain_request(action, namespace if is_namespaced else None, own)
        request.name, request.user = own.get(NAME_LABEL, _NAME), f"system:serviceaccount:{_NAME}:a"
        obj: dict[str, Any] = sent.outline(
            action, request.namespace_name, name=request.name, labels=own, annotations=more
        )
        request.unknown -= {"metadata.name", "metadata.generateName", "metadata.ownerReferences"}
        if action[0] == "CONNECT":
            obj, request.unknown = (
                dict(type_sent_to(*action[1:])),
                frozenset({"command", "container"}),
            )
        elif action[2] == "pods":
            obj["metadata"]["generateName"] = f"{_NAME}-"
            obj["spec"] = sent.plain_pod_spec()
            request.unknown = sent.OF_A_POD
        elif action[2] in ("configmaps", "pods/binding"):
            request.unknown = request.unknown - {BODY} | {"target"}
        request.object = obj
        yield request
