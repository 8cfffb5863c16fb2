"""Would the API server send this request to this webhook?"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import Enum
from typing import Any

from .selector import NAME_LABEL, Labels, failing_term
from .webhook import GROUP, RequestRule, Webhook

Action = tuple[str, str, str]  # operation, API group, resource[/subresource]

# In `Request.unknown`.
BODY = "*"  # all of the object but its type and metadata
LABELS = "metadata.labels"  # there may be more labels than those given


@dataclass
class Request:
    """One request to the API server, as far as it is known."""

    action: Action
    namespace: Labels | None  # the labels of its namespace, or None if it has none
    labels: Labels | None  # None if they are not known
    version: str = "v1"
    name: str | None = None  # these three are None if they are not known
    object: Mapping[str, Any] | None = None  # also the old object, of an UPDATE or a DELETE
    user: str | None = None
    unknown: frozenset[str] = frozenset()  # dotted paths at which `object` cannot be trusted
    why_unknown: str = "the input does not say"

    @property
    def namespace_name(self) -> str | None:
        return None if self.namespace is None else self.namespace.get(NAME_LABEL)

    @property
    def is_for_namespace(self) -> bool:
        return self.action[1] == "" and self.action[2].partition("/")[0] == "namespaces"

    def __str__(self) -> str:
        return f"{self.action[0]} of {self.action[2]}"


class Answer(Enum):
    INTERCEPTS = "intercepts"
    SPARES = "spares"
    CANNOT_TELL = "cannot tell"


@dataclass
class Verdict:
    """Whether a webhook gets a request."""

    answer: Answer
    reason: str = ""  # what spares the request, what is not known, or which condition fails


def judge(webhook: Webhook, request: Request) -> Verdict:
    """A condition that fails counts as intercepting, since the failure policy then applies."""
    namespaced = request.namespace is not None
    if not rules_match(webhook, request.action, namespaced=namespaced, version=request.version):
        return Verdict(Answer.SPARES, "its rules")
    verdict = judge_selectors(webhook, request)
    if verdict.answer == Answer.SPARES or not webhook.conditions:
        return verdict
    from .conditions import judge_conditions  # this imports CEL

    by_conditions = judge_conditions(webhook, request)
    is_settled = verdict.answer == Answer.INTERCEPTS or by_conditions.answer == Answer.SPARES
    return by_conditions if is_settled else verdict


def intercepts(webhook: Webhook, request: Request) -> bool:
    """Also true where it cannot tell."""
    return judge(webhook, request).answer != Answer.SPARES


def writes(group: str, *resources: str) -> list[Action]:
    return [(verb, group, resource) for resource in resources for verb in ("CREATE", "UPDATE")]


def matched_actions(webhook: Webhook, actions: Iterable[Action]) -> list[Action]:
    """Those that its rules match within a namespace."""
    rules = webhook.rules
    return list({a: None for a in actions for rule in rules if rule_matches(rule, a, True)})


def rules_match(
    webhook: Webhook, action: Action, *, namespaced: bool = True, version: str = "v1"
) -> bool:
    return any(rule_matches(rule, action, namespaced, version) for rule in webhook.rules)


def rule_matches(rule: RequestRule, action: Action, namespaced: bool, version: str = "v1") -> bool:
    operation, group, path = action
    if not (
        (group in rule.groups or "*" in rule.groups)
        and (operation in rule.operations or "*" in rule.operations)
        and (version in rule.versions or "*" in rule.versions)
        and rule.scope in ("*", "Namespaced" if namespaced else "Cluster")
        and group != GROUP  # the server never lets a webhook guard the webhook configurations
    ):
        return False
    resource, _, subresource = path.partition("/")
    for pattern in rule.resources:
        wanted, _, wanted_sub = pattern.partition("/")
        if wanted in ("*", resource) and wanted_sub in ("*", subresource):
            return True
    return False


def judge_selectors(webhook: Webhook, request: Request) -> Verdict:
    objects = webhook.object_selector
    if objects and request.action[0] == "CONNECT":  # its options have no metadata to select by
        return Verdict(Answer.SPARES, f"objectSelector {objects[0]}")
    # Each selector, with whether it is applied to the object's own labels.
    selectors = (
        ("namespaceSelector", webhook.namespace_selector, request.is_for_namespace),
        ("objectSelector", objects, True),
    )
    verdict = Verdict(Answer.INTERCEPTS)
    for name, terms, is_of_object in selectors:
        if not terms or not (is_of_object or request.namespace is not None):
            continue
        labels = (request.labels if is_of_object else request.namespace) or {}
        if is_of_object and (request.labels is None or LABELS in request.unknown):
            if unsure := [term.key for term in terms if term.key not in labels]:
                reason = f"its {name} reads the label {unsure[0]}, and {request.why_unknown}"
                verdict = Verdict(Answer.CANNOT_TELL, reason)
            terms = [term for term in terms if term.key in labels]
        if term := failing_term(terms, labels):
            return Verdict(Answer.SPARES, f"{name} {term}")
    return verdict
