"""Writes the match condition that spares a backend's start-up requests and nothing else.

It uses only what Kubernetes 1.28 has. No test here can fail: each follows one that makes the
request a write of a known resource, whose object has metadata.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from .matcher import Request
from .selector import Labels
from .webhook import Webhook

CONDITION_NAME = "fix-webhooks.fn/spare-backend"
SERVICE_LABEL = "kubernetes.io/service-name"  # on an EndpointSlice

_START = "!(has(request.namespace) && request.namespace == "
_NAMESPACE = re.escape(_START) + r"'(?:\\.|[^'\\])*'"
_LONGEST_PREFIX = 58  # the server cuts a generateName here, and adds five characters


@dataclass
class StartupRequest(Request):
    """A request that a backend needs in order to start."""

    mark: str = ""  # CEL that tells it from a neighbour's, or "" if the input does not show how


def _text(value: str) -> str:
    """CEL has all of these escapes. Single quotes need no further escape in YAML."""
    return "'" + value.encode("unicode_escape").decode().replace("'", "\\'") + "'"


def is_named(name: str) -> str:
    return f"has(request.name) && request.name == {_text(name)}"


def is_named_after(name: str, suffix: str, longest_suffix: int) -> str:
    """For `NAME-SUFFIX`, where the suffix is a regular expression."""
    prefix = f"{name}-"
    if len(prefix) + longest_suffix > _LONGEST_PREFIX + 5:
        prefix, suffix = prefix[:_LONGEST_PREFIX], "[a-z0-9-]+"
    pattern = re.escape(prefix).replace("\\-", "-") + suffix
    return f"has(request.name) && request.name.matches({_text(f'^{pattern}$')})"


def has_labels(labels: Labels, holder: str = "object") -> str:
    found = f"{holder}.metadata.labels"
    pairs = ((_text(key), _text(value)) for key, value in sorted(labels.items()))
    tests = [f"{key} in {found} && {found}[{key}] == {value}" for key, value in pairs]
    return " && ".join([f"has({found})", *tests]) if tests else ""


def has_pod_labels(labels: Labels) -> str:
    template = "object.spec.template"
    return f"has({template}) && {has_labels(labels, template)}" if labels else ""


def is_owned_by(kind: str, name: str) -> str:
    owners = "object.metadata.ownerReferences"
    fits = f"o.kind == {_text(kind)} && o.name == {_text(name)}"
    return f"has({owners}) && {owners}.exists(o, {fits})"


def sparing_expression(namespace: str, requests: Iterable[StartupRequest]) -> str:
    """Empty if there is no request, or one that has no mark."""
    operations: dict[tuple[str, str, str], set[str]] = {}
    for request in requests:
        if not request.mark:
            return ""
        operation, group, path = request.action
        operations.setdefault((group, path, request.mark), set()).add(operation)
    cases = []
    for (group, path, mark), verbs in operations.items():
        resource, _, sub = path.partition("/")
        is_sub = f"has(request.subResource) && request.subResource == {_text(sub)}"
        tests = [
            f"request.resource.group == {_text(group)}",
            f"request.resource.resource == {_text(resource)}",
            is_sub if sub else "!has(request.subResource)",
            f"request.operation in [{', '.join(map(_text, sorted(verbs)))}]",
        ]
        cases.append(" && ".join([*tests, mark]))
    return f"{_START}{_text(namespace)} && ({' || '.join(cases)}))" if cases else ""


def written_expression(webhook: Webhook) -> str:
    """What an earlier run wrote. The condition's name is its record."""
    return next((c.expression for c in webhook.conditions if c.name == CONDITION_NAME), "")


def is_for(expression: str, namespace: str) -> bool:
    return expression.startswith(_START + _text(namespace))


def moved_to(expression: str, namespace: str) -> str:
    found = re.match(_NAMESPACE, expression)
    return _START + _text(namespace) + expression[found.end() :] if found else expression


def reads_a_name(expression: str) -> bool:
    return any(text in expression for text in ("has(request.name)", "o.name ==", SERVICE_LABEL))


def wants_other_value(expression: str, label: str, value: str) -> bool:
    test = f"labels[{_text(label)}] == "
    return test in expression and test + _text(value) not in expression
