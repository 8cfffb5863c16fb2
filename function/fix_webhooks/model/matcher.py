"""Would the API server send this request to this webhook? Match conditions count as matching."""

from dataclasses import dataclass

from .selector import Labels, failing_term
from .webhook import GROUP, RequestRule, Webhook

Action = tuple[str, str, str]  # operation, API group, resource[/subresource]


@dataclass
class Request:
    action: Action
    namespace: Labels | None  # the labels of its namespace, or None if it has none
    labels: Labels
    version: str = "v1"

    def __str__(self) -> str:
        return f"{self.action[0]} of {self.action[2]}"


def writes(group: str, *resources: str) -> list[Action]:
    return [(verb, group, resource) for resource in resources for verb in ("CREATE", "UPDATE")]


def intercepts(webhook: Webhook, request: Request) -> bool:
    namespaced = request.namespace is not None
    return rules_match(
        webhook, request.action, namespaced=namespaced, version=request.version
    ) and not what_spares(webhook, request)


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
    term = failing_term(webhook.object_selector, request.labels)
    return f"objectSelector {term}" if term else ""
