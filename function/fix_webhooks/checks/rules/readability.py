"""What `check` could not judge."""

from collections.abc import Iterator

from ..rule import Hit, rule
from ..survey import Survey


@rule(
    "unreadable",
    "error",
    summary="A webhook could not be judged.",
    why="No other rule has looked at it, so it may hide any fault.",
    remedy="Correct the field that is named, or render the template first.",
)
def unreadable(survey: Survey) -> Iterator[Hit]:
    for field, error in survey.unreadable:
        cause = error.result
        name = str(field.mapping().get("name") or "") if field.path and field.is_mapping else ""
        why = cause.message if cause.subject is field.owner else str(cause)
        yield Hit(field, f"{f'webhook {name}' if name else 'it'} cannot be judged: {why}", name)
