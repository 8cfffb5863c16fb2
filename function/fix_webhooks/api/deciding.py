"""The end of a build: the fix of Kustomize's final output, with what the merges left for it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from .. import pipeline
from ..krm import KrmError, KubeObject, Result, UsageError
from ..loading.files import Source
from ..loading.journal import Entry, WebhookName
from ..loading.kustomize import Built
from ..loading.settings_file import SETTINGS_FILE
from ..model.install import Install
from ..passes.exclusion import add_exclusions
from ..passes.promote import promote_hooks
from ..settings import SettingValues
from ..settings.layers import Layer, combine
from .fixing import Fixed, fix_streams
from .inputs import context_of

_WAY_OUT = f"move that setting to {SETTINGS_FILE} in the folder being built"
# A function's value for one of these stays with the configurations that it was given.
_OWN_SETTINGS = {
    *("selfExclusion", "skipWebhooks", "excludeNamespaces", "exclusionScope", "promoteHooks")
}
_PASSES_THAT_READ_THEM = (promote_hooks, add_exclusions)


def whole_builds_layers(layers: list[Layer], entries: list[Entry]) -> list[Layer]:
    """A function's settings lie between `.fix-webhooks.yaml` and the flags, as ever."""
    overridden = {key for layer in layers if not layer.is_fallback for key in layer.values}
    givers: dict[str, Entry] = {}
    for entry in entries:
        for key in sorted(entry.settings.keys() - _OWN_SETTINGS - overridden):
            if (first := givers.setdefault(key, entry)).settings[key] != entry.settings[key]:
                raise UsageError(f"{first.origin} and {entry.origin} differ on {key}; {_WAY_OUT}")
    return [Layer({key: entry.settings[key] for key, entry in givers.items()}), *layers]


def decide(
    built: Built, layers: list[Layer], namespace: str, again: Sequence[Source] | None
) -> Fixed:
    streams = [source.parse() for source in built.sources]
    if not any(stream.objects for stream in streams):
        causes = "".join(f"; {warning.text}" for warning in built.warnings)
        raise KrmError(f"Kustomize built no manifests{causes}")
    passes: list[pipeline.Pass] = [partial(_recall_promoted, built.entries)]
    givers = [entry for entry in built.entries if entry.settings.keys() & _OWN_SETTINGS]
    for step in pipeline.FIX:
        is_split = givers and step in _PASSES_THAT_READ_THEM
        passes.append(partial(_with_own_settings, step, layers, givers) if is_split else step)
    context = context_of(built.sources, namespace, again)
    fixed = fix_streams(streams, combine(layers), context, passes=passes)
    fixed.results[:0] = [*built.warnings, *(r for entry in built.entries for r in entry.results)]
    return fixed


def _recall_promoted(entries: list[Entry], install: Install) -> Iterator[Result]:
    names = [name for entry in entries for name in entry.promoted]
    for (_, _, webhook), configs in _holders(install, names).items():
        install.promoted.update((config, webhook) for config in configs)
    yield from ()


def _with_own_settings(
    step: pipeline.Pass, layers: list[Layer], givers: list[Entry], install: Install
) -> Iterator[Result]:
    """Runs `step` once for each group of configurations that have the same settings."""
    whole, configs = install.settings, set(install.inventory.configurations)
    for settings, group in _by_settings(install, layers, givers).items():
        install.settings, install.set_aside = settings, configs - group
        install.reindex()
        yield from step(install)
    install.settings, install.set_aside = whole, set()
    install.reindex()


def _by_settings(
    install: Install, layers: list[Layer], givers: list[Entry]
) -> dict[SettingValues, set[KubeObject]]:
    values: dict[KubeObject, dict[str, Any]] = {c: {} for c in install.inventory.configurations}
    for entry in givers:
        # A base that is included twice gives the same entry twice.
        names = [n for other in givers if other.settings == entry.settings for n in other.webhooks]
        holders = _holders(install, names)
        for name in entry.webhooks:
            if len(holders[name]) > names.count(name):
                message = f"cannot tell which copy of webhook {name[2]} {entry.origin} was given"
                raise UsageError(f"{message}; {_WAY_OUT}")
            for config in holders[name]:
                _add_own_settings(values[config], entry)
    groups: dict[SettingValues, set[KubeObject]] = {}
    for config, own in values.items():
        groups.setdefault(combine([Layer(own), *layers]), set()).add(config)
    return groups


def _add_own_settings(values: dict[str, Any], entry: Entry) -> None:
    """An overlay's function runs after its base's, and adds to that one's lists."""
    for key in entry.settings.keys() & _OWN_SETTINGS:
        value = entry.settings[key]
        is_list = isinstance(value, list)
        values[key] = list(dict.fromkeys([*values.get(key, ()), *value])) if is_list else value


def _holders(install: Install, names: list[WebhookName]) -> dict[WebhookName, list[KubeObject]]:
    """Finds webhooks again, after a prefix, a suffix or a patch has renamed a configuration."""
    owners: dict[tuple[str, str], dict[KubeObject, None]] = {}
    for found in install.webhooks() if names else ():
        owners.setdefault((found.owner.kind, found.name), {})[found.owner] = None
    holders = {}
    for name, count in Counter(names).items():
        kind, config_name, webhook = name
        configs = list(owners.get((kind, webhook), ()))
        same = [config for config in configs if config.name == config_name and count == 1]
        holders[name] = same or [c for c in configs if config_name in c.name] or configs
    return holders
