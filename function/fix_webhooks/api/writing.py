"""`--write`: the fix of files, in place."""

from collections.abc import Sequence

from ..krm import KrmError, Stream, UsageError
from ..loading.files import Source
from ..loading.writing import rewrite_files
from ..settings.layers import Given, as_layers, refuse_inputs
from .fixing import Fixed, fix
from .inputs import Manifests

_EMPTIED = b"# fix-webhooks merged the objects of this file into their copies in another.\n"


def write(
    sources: Sequence[Source],
    settings: Given = None,
    *,
    namespace: str = "",
    again: Manifests | None = None,
) -> Fixed:
    """Replaces the files that the fix changes: all of them, or on any error none."""
    if not sources or not all(source.paths for source in sources):
        raise UsageError("--write needs files or folders, not standard input")
    refuse_inputs(as_layers(settings), "--write")
    fixed = fix(sources, settings, namespace=namespace, again=again, with_output=False)
    if len(fixed.streams) > len(sources):
        raise KrmError("the fix adds objects that belong to no file, so nothing was written")
    # An emptied file comes last, so that a crash between two files loses no object.
    changed = sorted(fixed.changed_streams(), key=_is_emptied)
    rewrite_files({stream.file: (stream.data, _new_text(stream)) for stream in changed})
    return fixed


def _is_emptied(stream: Stream) -> bool:
    return all(obj.is_removed for obj in stream.objects)


def _new_text(stream: Stream) -> bytes:
    """An emptied file stays, since a kustomization may list it."""
    text = stream.render()
    if not _is_emptied(stream):
        return text
    note = _EMPTIED.replace(b"\n", b"\r\n") if b"\r\n" in stream.data else _EMPTIED
    return text + b"\n" * bool(text and not text.endswith(b"\n")) + note
