"""Faults in match conditions. CEL is imported only if there is one."""

from collections.abc import Iterator
from dataclasses import dataclass

from ...model.matcher import Request
from ...model.webhook import Condition
from ..rule import Hit, hit, rule
from ..samples import sample_requests
from ..survey import Subject, Survey

_NO_NAMESPACE = "no such key: namespace"


@dataclass
class _Failure:
    condition: Condition
    request: Request
    message: str

    @property
    def is_for_want_of_namespace(self) -> bool:
        return self.message == _NO_NAMESPACE and "request.namespace" in self.condition.expression


def _failures(survey: Survey, subject: Subject) -> Iterator[_Failure]:
    """One false condition skips the webhook despite errors in others, so any may be the guard."""
    from ...model.cel import Failure
    from ...model.conditions import outcomes, reads

    for request in sample_requests(survey.resources, subject.webhook):
        failures = []
        for condition, outcome in outcomes(subject.webhook, request):
            if isinstance(outcome, Failure) and outcome.is_certain:
                failures.append(_Failure(condition, request, outcome.message))
            elif outcome is not True and not (
                outcome and reads(condition.expression, "authorizer")
            ):
                break
        else:
            yield from failures


def _effect(subject: Subject) -> str:
    return "denied" if subject.fails_closed else "admitted unchecked"


@rule(
    "broken-condition",
    "error",
    summary="A match condition does not compile, reads namespaceObject, or fails on a request that "
    "the rules match.",
    why="The API server refuses a condition that does not compile. One that fails triggers the "
    "failure policy, even while the backend is healthy.",
    remedy="Correct the expression.",
)
def broken_condition(survey: Survey) -> Iterator[Hit]:
    for subject in survey.subjects:
        if subject.webhook.conditions:
            yield from _broken_conditions(survey, subject)


def _broken_conditions(survey: Survey, subject: Subject) -> Iterator[Hit]:
    from ...model.conditions import fault_of, reads

    webhook = subject.webhook
    failures: dict[Condition, _Failure] = {}
    for failure in _failures(survey, subject):
        if not failure.is_for_want_of_namespace:
            failures.setdefault(failure.condition, failure)
    for condition, entry in zip(
        webhook.conditions, webhook.at("matchConditions").items(), strict=True
    ):
        found = hit(webhook, f"has the {condition}, which ")
        found.field, found.about = entry["expression"], (webhook.owner, condition.name)
        if not condition.expression.strip():
            continue  # the rule `invalid` reports that
        if fault := fault_of(condition.expression):
            found.message += fault
        elif reads(condition.expression, "namespaceObject"):
            found.message += "reads namespaceObject, and for a webhook that is always null"
            found.severity = "error" if condition in failures else "warning"
            found.remedy = "Use a namespaceSelector for labels, and request.namespace for the name."
        elif first := failures.get(condition):
            found.message += f"can fail on {first.request} ({first.message})"
            found.message += f"; such a request is {_effect(subject)}"
            found.severity = "warning"
            found.remedy = (
                "Test each field with has(), and each key with `in`, before reading it. object is "
                "null on DELETE, oldObject on CREATE, and on CONNECT object has no metadata."
            )
        else:
            continue
        yield found


@rule(
    "unguarded-namespace",
    "warning",
    summary="A match condition reads request.namespace, and a rule may match cluster-scoped"
    " requests.",
    why="Those requests have no such field, so the condition fails and the failure policy applies.",
    remedy="Test has(request.namespace) first.",
)
def unguarded_namespace(survey: Survey) -> Iterator[Hit]:
    for subject in survey.subjects:
        webhook = subject.webhook
        may_be = any("request.namespace" in each.expression for each in webhook.conditions)
        if may_be and any(f.is_for_want_of_namespace for f in _failures(survey, subject)):
            effect = f"cluster-scoped requests are {_effect(subject)}"
            yield hit(webhook, f"reads request.namespace unguarded, so {effect}", "matchConditions")
