"""Findings that may not hold for what is deployed. Each says why, and is one level lower."""

import os
from collections.abc import Iterable
from functools import cached_property

from ..checks.findings import Finding
from ..krm import KrmError, KubeObject, Severity
from ..loading.kustomization import Kustomization
from ..loading.later_edits import later_edits
from ..model.coverage import coverage_of
from ..model.install import Install
from ..model.later import LaterEdit
from ..model.selector import NAME_LABEL, failing_term
from ..model.webhook import Webhook, is_configuration

_LOWER: dict[Severity, Severity] = {"error": "warning", "warning": "info", "info": "info"}
# What these miss in a base, an overlay commonly fills in.
_ABOUT_GAPS = ("missing-ca", "service-mismatch", "certificate-reference", "placeholder-ca")
# Kustomize stops at these before it applies any patch.
_BEFORE_PATCHES = ("duplicate", "repeated-key", "unknown-rule", "not-rendered")
_STEPS = (
    *("patches", "patchesStrategicMerge", "patchesJson6902", "replacements", "vars"),
    *("components", "transformers", "commonAnnotations"),
)


def note_doubts(install: Install, findings: Iterable[Finding]) -> None:
    doubts = _Doubts(install)
    for finding in findings:
        if finding.obj and (why := doubts.about(finding, finding.obj)):
            finding.result.text += f"; cannot tell {why}"
            finding.result.severity = _LOWER[finding.severity]


class _Doubts:
    def __init__(self, install: Install) -> None:
        self._install = install
        self._edits: dict[KubeObject, list[LaterEdit]] = {}
        self._webhooks: dict[KubeObject, dict[str, Webhook]] = {}

    def about(self, finding: Finding, obj: KubeObject) -> str:
        webhook = (
            self._webhook(obj, finding.webhook) if finding.rule.id == "self-deadlock" else None
        )
        if webhook and (why := self._about_its_namespace(webhook)):
            return why
        if finding.rule.id not in _BEFORE_PATCHES and finding.severity != "info":
            for kustomization in self._install.inventory.tree.includers(obj):
                if self._may_mend(kustomization, finding, obj):
                    return f"what {kustomization.file} makes of it without --build"
        return ""

    def _about_its_namespace(self, webhook: Webhook) -> str:
        """A label that spares the backend may be put on its namespace somewhere else."""
        inventory, coverage = self._install.inventory, coverage_of(self._install)
        terms = [term for term in webhook.namespace_selector if term.key != NAME_LABEL]
        if not terms or not (backend := self._install.backends.known(webhook)):
            return ""
        if ("namespaces", "") in coverage.refused:
            return "whether the labels of its namespace spare it"
        name = backend.namespace
        if coverage.repository and not inventory.namesakes("Namespace", name):
            others = [o for o in coverage.repository.of_kind("Namespace") if o.name == name]
        else:
            others = self._namespace_patches(webhook.owner, name)
        for other in others:
            try:
                if failing_term([term for term in terms if term.key in other.labels], other.labels):
                    return f"whether the labels at {other.place}, which spare it, are applied too"
            except KrmError:
                continue
        return ""

    def _namespace_patches(self, config: KubeObject, name: str) -> list[KubeObject]:
        includers = self._install.inventory.tree.includers(config)
        if not any(kustomization[key] for kustomization in includers for key in _STEPS):
            return []
        return [obj for obj in self._patched_namespaces if obj.name == name]

    @cached_property
    def _patched_namespaces(self) -> list[KubeObject]:
        inventory = self._install.inventory
        return list(filter(inventory.tree.is_other_input, inventory.of_kind("Namespace")))

    def _may_mend(self, kustomization: KubeObject, finding: Finding, obj: KubeObject) -> bool:
        path, rule_id = finding.result.path, finding.rule.id
        is_gap = rule_id == "invalid" and (path == ("apiVersion",) or not _exists(obj, finding))
        if is_gap and path[-2:] == ("service", "namespace") and kustomization["namespace"]:
            return True
        if (is_gap or rule_id in _ABOUT_GAPS) and any(kustomization[key] for key in _STEPS):
            return True
        webhook = self._webhook(obj, finding.webhook)
        return webhook is not None and any(e.may_edit(webhook) for e in self._of(kustomization))

    def _webhook(self, config: KubeObject, name: str) -> Webhook | None:
        if config not in self._webhooks:
            try:
                webhooks = self._install.webhooks_of(config) if is_configuration(config) else []
            except KrmError:
                webhooks = []
            self._webhooks[config] = {webhook.name: webhook for webhook in webhooks}
        return self._webhooks[config].get(name)

    def _of(self, obj: KubeObject) -> list[LaterEdit]:
        if obj not in self._edits:
            try:
                self._edits[obj] = later_edits(Kustomization(os.path.dirname(obj.file), obj))
            except KrmError:
                self._edits[obj] = [LaterEdit("a patch that cannot be read")]
        return self._edits[obj]


def _exists(obj: KubeObject, finding: Finding) -> bool:
    try:
        return obj.root.at(*finding.result.path).exists
    except KrmError:
        return True
