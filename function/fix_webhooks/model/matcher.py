"""Would the API server send this request to this webhook? Match conditions count as matching."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum
from typing import Any

from .selector import Labels, failing_term
from .webhook import GROUP, RequestRule, Webhook

Action = tuple[str, str, str]  # operation, API group, resource[/subresource]


@dataclass
class Request:
    action: Action
    namespace: Labels | None  # the labels of its namespace, or None if it has none
    labels: Labels | None  # None if they are not known
    version: str = "v1"
    name: str | None = None  # these three are None if they are not known
    object: Mapping[str, Any] | None = None
    user: str | None = None

    def __str__(self) -> str:
        return f"{self.action[0]} of {self.action[2]}"


class Answer(Enum):
    INTERCEPTS = "intercepts"
    SPARES = "spares"
    CANNOT_TELL = "cannot tell"


@dataclass
class Verdict:
    answer: Answer
    reason: str = ""  # what spares the request, or what is not known


def judge(webhook: Webhook, request: Request) -> Verdict:
    namespaced = request.namespace is not None
    if not rules_match(webhook, request.action, namespaced=namespaced, version=request.version):
        return Verdict(Answer.SPARES, "its rules")
    if term := what_spares(webhook, request):
        return Verdict(Answer.SPARES, term)
    if request.labels is None and webhook.object_selector:
        return Verdict(Answer.CANNOT_TELL, "the object's labels are not known")
    return Verdict(Answer.INTERCEPTS)


def writes(group: str, *resources: str) -> list[Action]:
    return [(verb, group, resource) for resource in resources for verb in ("CREATE", "UPDATE")]


def intercepts(webhook: Webhook, request: Request) -> bool:
    """Also true where it cannot tell."""
    return judge(webhook, request).answer != Answer.SPARES


def rules_match(
    webhook: Webhook, action: Action, *, namespaced: bool = True, version: str = "v1"
) -> bool:
    if action[1] == GROUP:
        return False  # the server never lets a webhook guard the webhook configurations
    scope = "Namespaced" if namespaced else "Cluster"
    return any(_rule_matches(rule, action, scope, version) for rule in webhook.rules)


def _rule_matches(rule: RequestRule, action: Action, scope: str, version: str) -> bool:
    operation, group, path = action
    if not (
        (operation in rule.operations or "*" in rule.operations)
        and (group in rule.groups or "*" in rule.groups)
        and (version in rule.versions or "*" in rule.versions)
        and rule.scope in ("*", scope)
    ):
        return False
    resource, _, subresource = path.partition("/")
    for pattern in rule.resources:
        wanted, _, wanted_sub = pattern.partition("/")
        if wanted in ("*", resource) and wanted_sub in ("*", subresource):
            return True
    return False


def what_spares(webhook: Webhook, request: Request) -> str:
    """The selector term that keeps the request from the webhook, or "" if none does."""
    is_namespace = request.action[1:] == ("", "namespaces")
    namespace = request.labels if is_namespace else request.namespace
    if namespace is not None and (term := failing_term(webhook.namespace_selector, namespace)):
        return f"namespaceSelector {term}"
    term = None if request.labels is None else failing_term(webhook.object_selector, request.labels)
    return f"objectSelector {term}" if term else ""
