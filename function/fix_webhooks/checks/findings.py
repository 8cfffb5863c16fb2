"""Applies the rules."""

from collections.abc import Iterable

from ..krm import Result
from ..model.install import Install
from .rules import RULES, Rule
from .survey import Hit, Survey, ignored_rules


class Finding:
    def __init__(self, rule: Rule, hit: Hit) -> None:
        self.rule = rule
        self.is_cured = False
        self._webhook = hit.webhook
        # Made at once, because the fix may later move or delete the field.
        self.result = hit.field.result(rule.severity, hit.message)
        owner = hit.field.owner
        self.identity = (rule.id, owner.kind, owner.name, hit.webhook)

    def to_result(self) -> Result:
        self.result.tags = {
            "rule": self.rule.id,
            **({"webhook": self._webhook} if self._webhook else {}),
            "why": self.rule.why,
            "remedy": self.rule.remedy,
            "cured": str(self.is_cured).lower(),
        }
        return self.result


def find_all(install: Install, rules: Iterable[Rule] = RULES) -> list[Finding]:
    survey = Survey(install)
    return [
        Finding(rule, hit)
        for rule in rules
        for hit in rule.find(survey)
        if rule.id not in ignored_rules(hit.field.owner)
    ]
