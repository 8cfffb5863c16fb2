"""From a call's arguments to the install that it is about."""

from collections.abc import Sequence
from dataclasses import replace

from ..krm import STANDARD_INPUT, KubeObject, ResourceList, Stream
from ..loading.files import Source, confined, no_manifests, read_file, read_paths
from ..loading.settings_file import for_function
from ..model.file_tree import Files
from ..model.install import Context, Install
from ..settings import SettingValues
from ..settings.layers import Given as Given
from ..settings.layers import Layer, combine, config_layer

Manifests = bytes | Sequence[Source]


def as_sources(manifests: Manifests, name: str = STANDARD_INPUT) -> Sequence[Source]:
    return [Source(name, manifests)] if isinstance(manifests, bytes) else manifests


def context_of(sources: Sequence[Source], namespace: str, again: Manifests | None) -> Context:
    files = Files({source.name: source.paths for source in sources if source.paths})
    second = None if again is None else [s.parse() for s in as_sources(again, "second render")]
    return Context(namespace, files, again=second)


def load_to_read(
    manifests: Manifests, given: Given, namespace: str, again: Manifests | None = None
) -> Install:
    """For the commands that print no manifests, and so may look at unlisted files too."""
    sources = as_sources(manifests)
    context = replace(context_of(sources, namespace, again), is_preview=True)
    return load(ResourceList([source.parse() for source in sources]), given, context)


def load(resources: ResourceList, given: Given, context: Context) -> Install:
    return load_with(resources, settings_of(resources, given), context)


def load_with(resources: ResourceList, settings: SettingValues, context: Context) -> Install:
    """Adds what the settings name to `resources`."""
    if resources.is_wrapped:
        context = _under_an_orchestrator(resources, context)
    names = ", ".join(stream.file for stream in resources.streams)
    if context.again is not None or (settings.helm_charts and settings.needs_second_render):
        second = context.again or [Stream(stream.data, stream.file) for stream in resources.streams]
        context = replace(context, again=[*second, *_named_by(settings, context)])
    if path := settings.previous:
        if resources.is_wrapped:
            confined(path)
        context = replace(context, previous=read_file(path))
    for stream in _named_by(settings, context):
        resources.add_stream(stream)
    if context.later_edits:
        from ..loading.afterwards import without_idle_moves

        context = without_idle_moves(context, resources)
    is_empty = all(map(_is_error_message, resources.items))
    if is_empty and (settings.helm_charts or not resources.is_wrapped):
        raise no_manifests(names or STANDARD_INPUT)
    return Install(resources, settings, context)


def _named_by(settings: SettingValues, context: Context) -> list[Stream]:
    streams = [source.parse() for source in read_paths(settings.files, confine=True)]
    if settings.files and not any(stream.objects for stream in streams):
        raise no_manifests(", ".join(settings.files))
    if settings.helm_charts:
        from ..loading.charts import render_charts

        move = context.move
        namespace = context.namespace or (move.namespace if move and not move.why_unsure else "")
        streams += render_charts(settings, namespace)
    return streams


def settings_of(resources: ResourceList, given: Given) -> SettingValues:
    config = resources.function_config
    if config.is_mapping and "spec" in config:
        from ..loading.inline_values import as_typed

        config = as_typed(config)
    below = config_layer(config)
    if not isinstance(given, SettingValues):
        layers = list(given or ())
        return combine(
            [below, *(for_function(layers, resources.items) if resources.is_wrapped else layers)]
        )
    return combine([below, Layer.of(given)]) if below.values else given


def _under_an_orchestrator(resources: ResourceList, context: Context) -> Context:
    if any(obj.may_mention("config.kubernetes.io/path") for obj in resources.items[-1:]):
        from ..loading.orchestrator import observe_files

        context = replace(context, files=observe_files(resources.items))
    if resources.function_config.exists:
        from ..loading.afterwards import after_function

        context = after_function(context, resources)
    return context


def _is_error_message(obj: KubeObject) -> bool:
    """After `2>&1`, a failed helm, kustomize or kubectl leaves a line that is valid YAML."""
    return not obj.kind and ("Error" in obj or "error" in obj)
