"""From the fields that change to one tool's ignore rules."""

from dataclasses import dataclass
from typing import Any

from ..krm import KubeObject, Result, format_path, printable
from .change import Change
from .expressions import FINALIZER_EXPRESSIONS
from .tools import Tool


@dataclass
class IgnoreRule:
    target: dict[str, Any]
    fields: list[str]
    comment: str


FINALIZER_RULE = IgnoreRule(
    {"group": "argoproj.io", "kind": "Application"},
    FINALIZER_EXPRESSIONS,
    "finalizers: written by Argo CD on an Application whose chart has a delete hook",
)


def ignore_rules(tool: Tool, changes: list[Change]) -> tuple[list[IgnoreRule], list[Result]]:
    """One rule for each object, and warnings where no narrow rule can be had."""
    by_object: dict[KubeObject, list[Change]] = {}
    warnings: dict[tuple[KubeObject, str], Result] = {}
    for change in changes:
        if change.is_empty_in_git and not tool.sees_empty_fields:
            continue
        if change.terms and not _can_single_out(tool, change):
            hides = "the rule has to hide all of matchExpressions, so it hides tampering there too"
            outcome = f"no rule can hide those alone; {change.cure}" if change.cure else hides
            message = f"{change.writer} adds selector terms, and {outcome}"
            warnings[change.obj, message] = change.obj.root.result("warning", message)
            if change.cure:
                continue
        by_object.setdefault(change.obj, []).append(change)
    rules = [
        IgnoreRule(
            tool.target(found[0]),
            list(dict.fromkeys(field for change in found for field in tool.fields(change))),
            _comment(found),
        )
        for found in by_object.values()
    ]
    return rules, list(warnings.values())


def _can_single_out(tool: Tool, change: Change) -> bool:
    assert change.webhook
    # Without its terms, the cluster's selector is empty, which is not git's null.
    is_null = not change.obj["webhooks"][change.webhook[1]]["namespaceSelector"].exists
    return (tool.selects_by_value or change.has_fixed_indexes) and not (is_null and change.cure)


def _comment(changes: list[Change]) -> str:
    by_writer: dict[str, dict[str, None]] = {}
    for change in changes:
        name = "selector terms" if change.terms else format_path(change.path[-1:]) or "a webhook"
        by_writer.setdefault(change.writer, {})[name] = None
    lines = (f"{', '.join(names)}: written by {writer}" for writer, names in by_writer.items())
    return "\n".join(map(printable, lines))
