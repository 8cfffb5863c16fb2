"""Runs the real Kustomize, merges as each chart is loaded, and decides on the final output."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import ExitStack
from typing import TYPE_CHECKING

from ..krm import KrmError, UsageError, has_errors, within_limits
from ..loading.files import Source
from ..loading.kustomize import BuildArguments, Built, started_build
from ..loading.settings_file import for_folder, working_directory_layer
from ..settings.layers import Given, Layer, as_layers, combine, refuse_inputs

if TYPE_CHECKING:
    from .fixing import Fixed


def build(
    folder: str, settings: Given = None, *, flags: Sequence[str] = (), namespace: str = ""
) -> Fixed:
    """`flags` are those of `kustomize build`. With no `settings`, `.fix-webhooks.yaml` applies.

    Nothing is written. If `--output` names a folder, `streams` holds the files for it.
    """
    arguments, layers = _arguments(flags), _layers(settings, folder)
    with within_limits(), ExitStack() as stack:

        def start() -> Callable[[], Built]:
            return stack.enter_context(started_build(folder, arguments, layers))

        finish = start()
        # These are imported while Kustomize runs.
        from ..loading.overlooked import overlooked
        from .deciding import decide, whole_builds_layers

        # The user's plugins may not bear running twice at once.
        is_safe = not arguments.turns_on("--enable-alpha-plugins")
        finish_second = start() if combine(layers).needs_second_render and is_safe else None
        built = finish()
        built.warnings += overlooked(folder, arguments, layers)
        if has_errors(built.warnings):
            raise KrmError.of(built.warnings)
        layers = whole_builds_layers(layers, built.entries)
        needs_second = combine(layers).needs_second_render
        again = (finish_second or start())().sources if needs_second else None
        return decide(built, layers, namespace, again)


def build_merged(folder: str, settings: Given = None, *, flags: Sequence[str] = ()) -> Source:
    """Kustomize's output, with no other fix than the merges that let it load each chart."""
    arguments, layers = _arguments(flags), _layers(settings, folder)
    arguments.output = ""
    with within_limits(), started_build(folder, arguments, layers) as finish:
        combine(layers)  # a wrong setting is the user's error, not Kustomize's
        return finish().sources[0]


def _arguments(flags: Sequence[str]) -> BuildArguments:
    arguments = BuildArguments.parse(flags)
    if arguments.folders:
        raise UsageError(f"one folder is built at a time, and {arguments.folders[0]} is no flag")
    return arguments


def _layers(settings: Given, folder: str) -> list[Layer]:
    layers = [working_directory_layer()] if settings is None else as_layers(settings)
    refuse_inputs(layers, "build")
    return for_folder(layers, folder)
