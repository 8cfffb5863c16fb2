"""Finds deadlocks and other faults."""

from datetime import datetime

from .. import krm, pipeline
from ..checks.findings import Finding, find_all
from ..checks.rule import all_rules
from ..model.install import Install
from .inputs import Given, Manifests, load_to_read


def check(
    manifests: Manifests,
    settings: Given = None,
    *,
    namespace: str = "",
    again: Manifests | None = None,
    now: datetime | None = None,
) -> list[Finding]:
    """Judges the manifests as given, with duplicates resolved as the merge would."""
    with krm.within_limits():
        install = load_to_read(manifests, settings, namespace, again)
        install.context.now = now or install.context.now
        return _judge(install)


def _judge(install: Install) -> list[Finding]:
    """What stops a pass is among the findings, so the other passes go on."""
    pipeline.run(install, pipeline.ADMIT)
    findings = find_all(install, (rule for rule in all_rules() if rule.before_merge))
    results = pipeline.run(install, pipeline.RESOLVE, keep_going=True)
    findings += find_all(install, (rule for rule in all_rules() if not rule.before_merge))
    if findings:
        results += pipeline.run(install, pipeline.CURE, keep_going=True)
    if any(result.is_change for result in results):
        _mark_cured(install, findings)
    return findings


def _mark_cured(fixed: Install, findings: list[Finding]) -> None:
    """A finding is cured if it is gone once the fix has run, here in memory."""
    rules = dict.fromkeys(finding.rule for finding in findings)
    remaining = {finding.identity for finding in find_all(fixed, rules)}
    for finding in findings:
        obj = finding.obj
        is_reached = obj and not (obj in fixed.set_aside or fixed.inventory.tree.is_unlisted(obj))
        finding.is_cured = (
            bool(is_reached) and finding.is_curable and finding.identity not in remaining
        )
