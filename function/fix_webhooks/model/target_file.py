"""The user's file that `--into` adds to."""

from collections.abc import Callable

from ..krm import KubeObject, Place, Stream, UsageError, format_path


def only_object(stream: Stream, fits: Callable[[KubeObject], bool], wanted: str) -> KubeObject:
    """The one object that `fits`, if it can be edited with nothing lost."""
    found = list(filter(fits, stream.objects))
    if len(found) != 1:
        raise UsageError(
            f"--into needs a file with one {wanted}, not {len(found)}", Place(stream.file)
        )
    for field, _ in found[0].repeated_keys():
        message = (
            f"{format_path(field.path)} is written twice, and an edit would drop one; join them"
        )
        raise UsageError(message, field.place)
    return found[0]
