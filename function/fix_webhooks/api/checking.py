"""Finds deadlocks and other faults."""

from dataclasses import replace
from datetime import datetime

from .. import krm, pipeline
from ..checks.findings import Finding, Findings, Seen, find_each, folded
from ..checks.rule import Rule, all_rules
from ..krm import KubeObject
from ..loading.scanning import Scan
from ..model.coverage import coverage_of
from ..model.endpoint import API_SERVICE, CRD
from ..model.install import Install
from ..model.webhook import CONFIGURATION_KINDS
from .inputs import Given, Manifests
from .scanning import admit, as_scan, load_scan, without_cluster_line

# A cluster has accepted and applied its objects, and shows the rules written at run time.
_ONLY_FOR_MANIFESTS = ("invalid", "applied-too-early", "runtime-rules")
_MOST_RETRIES = 20  # each may find only one more object, and the time must stay linear


def check(
    manifests: Manifests | Scan,
    settings: Given = None,
    *,
    namespace: str = "",
    again: Manifests | None = None,
    now: datetime | None = None,
) -> Findings:
    """Judges the manifests as given, with duplicates resolved as the merge would.

    The result is a list, whose `seen` counts what was looked at.
    """
    scan = as_scan(manifests)
    with krm.within_limits():
        install = load_scan(scan, settings, namespace, again)
        install.context.now = now or install.context.now
        findings = judge(install, scan)
        return Findings(folded(findings), findings.seen)


def judge(install: Install, scan: Scan) -> Findings:
    """What stops a pass is among the findings, so the other passes go on."""
    admit(install, scan)
    skipped = _ONLY_FOR_MANIFESTS if coverage_of(install).is_cluster else ()
    rules = [rule for rule in all_rules() if rule.id not in skipped]
    findings = _find(install, scan, [rule for rule in rules if rule.before_merge])
    results = pipeline.run(install, pipeline.RESOLVE, keep_going=True)
    findings += _find(install, scan, [rule for rule in rules if not rule.before_merge])
    seen = _seen(install)
    if findings and (scan.found or install.context.files.paths):
        from .doubts import note_doubts

        note_doubts(install, findings)
    if findings:
        results += pipeline.run(install, pipeline.CURE, keep_going=True)
    if any(result.is_change for result in results):
        _mark_cured(install, findings)
    for finding in findings:
        without_cluster_line(finding.result)
    return Findings(findings, seen)


def _find(install: Install, scan: Scan, rules: list[Rule]) -> list[Finding]:
    """In a folder, a malformed object that a rule trips over is left out, with a warning."""
    for _ in range(_MOST_RETRIES):
        findings = find_each(install, rules)
        bystanders = {
            obj: cause
            for cause in (finding.cause for finding in findings if finding.cause)
            if isinstance(obj := cause.subject, KubeObject)
            and obj.file in scan.found
            and obj.kind not in (*CONFIGURATION_KINDS, CRD, API_SERVICE)
        }
        if not bystanders:
            return findings
        coverage_of(install).unread += (replace(c, severity="warning") for c in bystanders.values())
        install.set_aside.update(bystanders)
        install.reindex()
    return find_each(install, rules)


def _seen(install: Install) -> Seen:
    files = sum(bool(stream.file) for stream in install.resources.streams)
    seen = Seen(files, is_cluster=coverage_of(install).is_cluster)
    for owner in install.endpoint_owners():
        try:
            count = len(install.endpoints_of(owner))
        except krm.KrmError:
            continue  # the rule `unreadable` reports it
        if owner.kind == API_SERVICE:
            seen.aggregated_apis += count
        else:
            seen.webhooks += count
    return seen


def _mark_cured(fixed: Install, findings: list[Finding]) -> None:
    """A finding is cured if it is gone once the fix has run, here in memory."""
    rules = dict.fromkeys(finding.rule for finding in findings)
    remaining = {finding.identity for finding in find_each(fixed, rules)}
    for finding in findings:
        obj = finding.obj
        is_reached = obj and not (obj in fixed.set_aside or fixed.inventory.tree.is_unlisted(obj))
        finding.is_cured = (
            bool(is_reached) and finding.is_curable and finding.identity not in remaining
        )
