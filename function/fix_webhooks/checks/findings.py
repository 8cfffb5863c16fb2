"""Applies the rules."""

from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass
from typing import Self

from ..krm import KrmError, KubeObject, Result, Severity
from ..model.install import Install
from .rule import Hit, Rule
from .rules.readability import unreadable
from .survey import Survey, ignored_rules


@dataclass
class Finding:
    rule: Rule
    result: Result
    remedy: str
    webhook: str = ""
    about: Hashable = None
    is_curable: bool = True
    is_cured: bool = False

    @classmethod
    def of(cls, rule: Rule, hit: Hit) -> Self:
        result = hit.field.result(hit.severity or rule.severity, hit.message)
        about = hit.about or hit.field.owner
        return cls(rule, result, hit.remedy or rule.remedy, hit.webhook, about, hit.is_curable)

    @property
    def severity(self) -> Severity:
        return self.result.severity

    @property
    def obj(self) -> KubeObject | None:
        return self.result.subject if isinstance(self.result.subject, KubeObject) else None

    @property
    def identity(self) -> Hashable:
        """Equal before and after the fix, if the fix does not cure it."""
        return self.rule.id, self.about, self.webhook

    def to_result(self) -> Result:
        self.result.tags = {
            "rule": self.rule.id,
            **({"webhook": self.webhook} if self.webhook else {}),
            "why": self.rule.why,
            "remedy": self.remedy,
            "cured": str(self.is_cured).lower(),
        }
        return self.result


def find_all(install: Install, rules: Iterable[Rule]) -> list[Finding]:
    survey = Survey(install)
    return [finding for rule in rules for finding in _apply(rule, survey)]


def _apply(rule: Rule, survey: Survey) -> Iterator[Finding]:
    """A rule that fails is itself a finding, and does not stop the others."""
    try:
        for hit in rule.find(survey):
            if rule.id not in ignored_rules(hit.field.owner):
                yield Finding.of(rule, hit)
    except (RecursionError, MemoryError):
        raise
    except Exception as error:
        # Only a KrmError's text is sure to hold no value of a Secret.
        cause = (
            error.result if isinstance(error, KrmError) else Result("error", type(error).__name__)
        )
        cause.text = f"the rule {rule.id} could not finish: {cause.text}"
        yield Finding(unreadable, cause, unreadable.remedy, about=rule.id)
