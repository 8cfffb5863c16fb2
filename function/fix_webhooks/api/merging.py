"""What a run does below `build`: it merges, and leaves every other decision to the build."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from .. import pipeline
from ..krm import KrmError, KubeObject, ResourceList, Stream
from ..loading.files import confined
from ..loading.journal import MERGE_SETTING, Entry, Journal, WebhookName
from ..model.install import Context, Install
from ..settings.layers import Given, Layer, as_layers, combine
from .inputs import load_with, settings_of

_USED_BY_THE_MERGE = ("files", "helmCharts", "helmGlobals", MERGE_SETTING)


def merge_chart(rendered: bytes, name: str, namespace: str, journal: Journal) -> bytes:
    with _errors_noted(journal):
        resources = ResourceList([Stream(rendered, name)])
        journal.add(_merge(Install(resources, combine(journal.layers()), Context(namespace))))
        return resources.render()


def merge_items(
    resources: ResourceList, given: Given, context: Context, journal_folder: str
) -> Install:
    """For a function, whose own settings go up to the build."""
    journal = Journal(journal_folder)
    with _errors_noted(journal):
        layers = [layer for layer in as_layers(given) if not layer.is_fallback]
        settings = settings_of(resources, [*layers, *journal.layers()])
        own = Layer.of(settings).values
        for_the_merge = Layer({key: own[key] for key in own if key in _USED_BY_THE_MERGE})
        install = load_with(resources, combine([for_the_merge]), context)
        entry = _merge(install)
        entry.settings = {key: own[key] for key in own if key not in _USED_BY_THE_MERGE}
        if settings.previous:
            entry.settings["previous"] = confined(settings.previous)
        if entry.settings:
            name = resources.function_config["metadata"]["name"].text()
            entry.origin = f"the function {name} in {os.getcwd()}"
            entry.webhooks = _names((hook.owner, hook.name) for hook in install.webhooks())
        journal.add(entry)
        return install


def _merge(install: Install) -> Entry:
    results = pipeline.run(install, (*pipeline.ADMIT, *pipeline.RESOLVE))
    return Entry(results, _names(install.promoted))


def _names(webhooks: Iterable[tuple[KubeObject, str]]) -> list[WebhookName]:
    return [(config.kind, config.name, name) for config, name in webhooks]


@contextmanager
def _errors_noted(journal: Journal) -> Iterator[None]:
    try:
        yield
    except KrmError as error:
        journal.add(Entry(error.results))
        raise
