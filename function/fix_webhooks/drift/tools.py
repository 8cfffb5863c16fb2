"""The ignore rules of each GitOps tool, and where they go."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple

from ..krm import KubeObject, format_path, printable
from .change import Change
from .expressions import (
    FINALIZER_EXPRESSIONS,
    jq_expressions,
    jq_for_any_object,
    json_pointers,
    literal_regex,
)


class IgnoreRule(NamedTuple):
    target: dict[str, Any]
    fields: list[str]
    comment: str


class Tool(NamedTuple):
    target: Callable[[Change], dict[str, Any]]
    fields: Callable[[Change], list[str]]
    fields_key: str
    path: tuple[str, ...]  # of the rules in the printed fragment
    # By API group and kind, the path of the rules in a file that `--into` accepts.
    homes: dict[tuple[str, str], tuple[str, ...]]
    sees_empty_fields: bool = True


def _present(**fields: str) -> dict[str, Any]:
    return {key: value for key, value in fields.items() if value}


def _argocd_target(change: Change) -> dict[str, Any]:
    obj = change.obj
    return {"group": obj.group} | _present(kind=obj.kind, name=obj.name, namespace=change.namespace)


def _fleet_target(change: Change) -> dict[str, Any]:
    obj = change.obj
    return _present(
        apiVersion=obj.api_version, kind=obj.kind, name=obj.name, namespace=change.namespace
    )


def _flux_target(change: Change) -> dict[str, Any]:
    return {"target": {k: literal_regex(v) for k, v in _argocd_target(change).items() if v}}


TOOLS = {
    "argocd": Tool(
        _argocd_target,
        jq_expressions,
        "jqPathExpressions",
        ("spec", "ignoreDifferences"),
        {
            ("argoproj.io", "Application"): ("spec", "ignoreDifferences"),
            ("argoproj.io", "ApplicationSet"): ("spec", "template", "spec", "ignoreDifferences"),
        },
    ),
    "argocd-cm": Tool(
        _argocd_target,
        lambda change: [jq_for_any_object(change, each) for each in jq_expressions(change)],
        "jqPathExpressions",
        ("data",),
        {("", "ConfigMap"): ("data",)},
    ),
    "fleet": Tool(
        _fleet_target,
        json_pointers,
        "jsonPointers",
        ("diff", "comparePatches"),
        {("", ""): ("diff", "comparePatches")},
        sees_empty_fields=False,
    ),
    "flux": Tool(
        _flux_target,
        json_pointers,
        "paths",
        ("spec", "driftDetection", "ignore"),
        {
            ("helm.toolkit.fluxcd.io", "HelmRelease"): ("spec", "driftDetection", "ignore"),
            ("kustomize.toolkit.fluxcd.io", "Kustomization"): ("spec", "ignore"),
        },
    ),
}
FINALIZER_RULE = IgnoreRule(
    {"group": "argoproj.io", "kind": "Application"},
    FINALIZER_EXPRESSIONS,
    "finalizers: written by Argo CD on an Application whose chart has a delete hook",
)


def ignore_rules(tool: Tool, changes: list[Change]) -> list[IgnoreRule]:
    """One rule for each object."""
    by_object: dict[KubeObject, list[Change]] = {}
    for change in changes:
        if tool.sees_empty_fields or not change.is_empty_in_git:
            by_object.setdefault(change.obj, []).append(change)
    return [
        IgnoreRule(
            tool.target(found[0]),
            list(dict.fromkeys(field for change in found for field in tool.fields(change))),
            _comment(found),
        )
        for found in by_object.values()
    ]


def _comment(changes: list[Change]) -> str:
    by_writer: dict[str, dict[str, None]] = {}
    for change in changes:
        name = "selector terms" if change.terms else format_path(change.path[-1:]) or "a webhook"
        by_writer.setdefault(change.writer, {})[name] = None
    lines = (f"{', '.join(names)}: written by {writer}" for writer, names in by_writer.items())
    return "\n".join(map(printable, lines))
