"""What `check` could not judge."""

from collections.abc import Iterator
from dataclasses import replace

from ...model.coverage import coverage_of
from ..ignoring import why_unknown
from ..rule import FileHit, Hit, rule
from ..survey import IGNORE_ANNOTATION, Survey, ignored_rules

_FOR_A_FILE = "Correct the file or render it first. If it is no manifest, use --exclude."
_FOR_A_CLUSTER = "Use a context that may list them."


@rule(
    "unreadable",
    "error",
    summary="A webhook could not be judged, or a kustomization could not be built. A warning "
    "for a file in a folder, and for what a cluster did not list.",
    why="No other rule has looked at it, so it may hide any fault.",
    remedy="Correct the field that is named, or render the template first.",
)
def unreadable(survey: Survey) -> Iterator[Hit | FileHit]:
    coverage = coverage_of(survey.install)
    for result in coverage.unread:
        yield FileHit(replace(result), _FOR_A_CLUSTER if coverage.is_cluster else _FOR_A_FILE)
    for field, error in survey.unreadable:
        cause = error.result
        name = str(field.mapping().get("name") or "") if field.path and field.is_mapping else ""
        why = cause.message if cause.subject is field.owner else str(cause)
        message = f"{f'webhook {name}' if name else 'it'} cannot be judged: {why}"
        yield Hit(field, message, name, cause=cause)


@rule(
    "unknown-rule",
    "warning",
    summary=f"The annotation {IGNORE_ANNOTATION} names a rule that does not exist.",
    why="The rule that was meant stays on.",
    remedy="Correct the id, or delete it.",
    before_merge=True,
)
def unknown_rule(survey: Survey) -> Iterator[Hit]:
    for obj in survey.inventory.objects:
        for rule_id in ignored_rules(obj) if obj.may_mention(IGNORE_ANNOTATION) else ():
            if why := why_unknown(rule_id):
                field = obj["metadata"]["annotations"][IGNORE_ANNOTATION]
                yield Hit(field, f"{IGNORE_ANNOTATION}: {why}", is_curable=False)
