"""Runs the real Kustomize, merges as each chart is loaded, and decides on the final output."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack

from ..krm import KrmError, has_errors, within_limits
from ..loading.kustomize import Built, started_build, with_settings
from ..loading.kustomize_run import BuildArguments, KustomizeRun
from ..loading.overlooked import overlooked
from ..loading.settings_file import for_folder, working_directory_layer
from ..settings.layers import Given, Layer, as_layers, combine, refuse_inputs
from .deciding import decide, whole_builds_layers
from .fixing import Fixed


def build(
    folder: str, settings: Given = None, *, flags: Sequence[str] = (), namespace: str = ""
) -> Fixed:
    """`flags` are those of `kustomize build`. With no `settings`, `.fix-webhooks.yaml` applies.

    Nothing is written. If `--output` names a folder, `streams` holds the files for it.
    """
    with KustomizeRun(folder, BuildArguments.of_flags(flags)) as run:
        return finish_build(run, settings, namespace)


def finish_build(run: KustomizeRun, settings: Given, namespace: str) -> Fixed:
    folder, arguments = run.folder, run.arguments
    layers = _layers(settings, folder)
    with within_limits(), ExitStack() as stack:

        def start_second() -> Callable[[], Built]:
            return stack.enter_context(started_build(folder, arguments, layers))

        finish = with_settings(run, layers)
        # The user's plugins may not bear running twice at once.
        is_safe = not arguments.turns_on("--enable-alpha-plugins")
        finish_second = start_second() if combine(layers).needs_second_render and is_safe else None
        built = finish()
        built.warnings += overlooked(folder, arguments, layers)
        if has_errors(built.warnings):
            raise KrmError.of(built.warnings)
        layers = whole_builds_layers(layers, built.entries)
        needs_second = combine(layers).needs_second_render
        again = (finish_second or start_second())().sources if needs_second else None
        return decide(built, layers, namespace, again)


def _layers(settings: Given, folder: str) -> list[Layer]:
    layers = [working_directory_layer()] if settings is None else as_layers(settings)
    refuse_inputs(layers, "build")
    return for_folder(layers, folder)
