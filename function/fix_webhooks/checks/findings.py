"""Applies the rules."""

from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Self

from ..krm import KrmError, KubeObject, Result, Severity
from ..model.install import Install
from ..settings import SettingValues
from .ignoring import IgnoreRules
from .rule import FileHit, Hit, Rule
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
    fold: str = ""
    cause: Result | None = None

    @classmethod
    def of(cls, rule: Rule, hit: Hit | FileHit) -> Self:
        remedy = hit.remedy or rule.remedy
        if isinstance(hit, FileHit):
            return cls(rule, hit.result, remedy, is_curable=False, fold=hit.fold)
        result = hit.field.result(hit.severity or rule.severity, hit.message)
        about = hit.about or hit.field.owner
        return cls(
            rule, result, remedy, hit.webhook, about, hit.is_curable, fold=hit.fold, cause=hit.cause
        )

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


@dataclass
class Seen:
    """What a run of `check` looked at."""

    files: int = 0
    builds: int = 0
    webhooks: int = 0  # for admission and for conversion
    aggregated_apis: int = 0
    is_cluster: bool = False


class Findings(list[Finding]):
    def __init__(self, findings: Iterable[Finding], seen: Seen | None = None) -> None:
        super().__init__(findings)
        self.seen = seen or Seen()


def find_all(install: Install, rules: Iterable[Rule]) -> list[Finding]:
    return folded(find_each(install, rules))


def find_each(install: Install, rules: Iterable[Rule]) -> list[Finding]:
    """Before the findings that are alike are folded into one."""
    survey = Survey(install)
    return not_ignored((f for rule in rules for f in _apply(rule, survey)), install.settings)


def not_ignored(findings: Iterable[Finding], settings: SettingValues) -> list[Finding]:
    ignored = IgnoreRules(settings.ignore_rules)
    return [f for f in findings if not ignored.covers(f.rule.id, f.result.resource)]


def folded(findings: list[Finding]) -> list[Finding]:
    """Of those with one `fold`, the first by name stands for all."""
    groups: dict[Hashable, list[Finding]] = {}
    for index, finding in enumerate(findings):
        groups.setdefault(finding.fold or index, []).append(finding)
    kept = []
    for group in groups.values():
        kept.append(min(group, key=lambda f: (f.obj.name if f.obj else "", str(f.result.place))))
        if len(group) > 1:
            kept[-1].result.text += f" (one of {len(group)} {kept[-1].fold})"
    return kept


def _apply(rule: Rule, survey: Survey) -> Iterator[Finding]:
    """A rule that fails is itself a finding, and does not stop the others."""
    try:
        for hit in rule.find(survey):
            if isinstance(hit, FileHit) or rule.id not in ignored_rules(hit.field.owner):
                yield Finding.of(rule, hit)
    except (RecursionError, MemoryError):
        raise
    except Exception as error:
        # Only a KrmError's text is sure to hold no value of a Secret.
        cause = (
            error.result if isinstance(error, KrmError) else Result("error", type(error).__name__)
        )
        result = replace(cause, text=f"the rule {rule.id} could not finish: {cause.text}")
        yield Finding(unreadable, result, unreadable.remedy, about=rule.id, cause=cause)
