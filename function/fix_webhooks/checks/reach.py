"""Which of some requests a webhook intercepts, in the words of a finding."""

from collections.abc import Iterable
from dataclasses import dataclass

from ..model.matcher import Answer, Request, judge
from ..model.webhook import Webhook, abridged


@dataclass
class Reach:
    resources: list[str]
    why_unsure: str = ""  # set where it only may intercept them

    def describe(self, verb: str, rest: str) -> str:
        if self.why_unsure:
            return f"may {verb} {rest} (cannot tell: {self.why_unsure})"
        return f"{verb}s {rest}"

    def __str__(self) -> str:
        return abridged(self.resources, 3)


def reach_of(webhook: Webhook, requests: Iterable[Request]) -> Reach | None:
    """Those that it is sure to intercept or, if there are none, those that it may."""
    verdicts = [(request.action[2], judge(webhook, request)) for request in requests]
    for answer in (Answer.INTERCEPTS, Answer.CANNOT_TELL):
        if found := {name: v.reason for name, v in verdicts if v.answer == answer}:
            reason = next(iter(found.values())) if answer == Answer.CANNOT_TELL else ""
            return Reach(list(found), reason)
    return None
