"""`fix-webhooks check`."""

from contextlib import suppress
from typing import BinaryIO

from .. import pipeline
from ..checks.findings import Finding, find_all
from ..checks.formats import FORMATS
from ..checks.rules import OBJECT_RULES, RULES, TEXT_RULES
from ..krm import KrmError
from ..model.install import Install
from .inputs import Inputs
from .options import Options
from .outcome import Outcome


def run(options: Options, stdin: BinaryIO | None) -> Outcome:
    findings = _judge(Inputs(options, stdin).load())
    failing = ("error", options.fail_on)
    exit_code = any(finding.rule.severity in failing for finding in findings)
    return Outcome.of_text(FORMATS[options.format](findings), exit_code=int(exit_code))


def _judge(install: Install) -> list[Finding]:
    """A finding is cured if it is gone once the fix has run, here in memory."""
    findings = find_all(install, TEXT_RULES)
    is_changed = _attempt(install, pipeline.RESOLVE)
    findings += find_all(install, OBJECT_RULES)
    if findings and (_attempt(install, pipeline.CURE) or is_changed):
        found = {finding.rule.id for finding in findings}
        again = [rule for rule in RULES if rule.id in found]
        remaining = {finding.identity for finding in find_all(install, again)}
        for finding in findings:
            finding.is_cured = finding.identity not in remaining
    return findings


def _attempt(install: Install, passes: "tuple[pipeline.Pass, ...]") -> bool:
    """Whether anything changed. What stops a pass is among the findings, so the rest go on."""
    is_changed = False
    for step in passes:
        with suppress(KrmError):
            for result in step(install):
                is_changed |= result.is_change
    return is_changed
