"""The end of a build: the fix of Kustomize's final output, with what the merges left for it."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from ..krm import KrmError, KubeObject, Result, UsageError
from ..loading.files import Source
from ..loading.journal import Entry, WebhookName
from ..loading.kustomize import Built
from ..loading.settings_file import SETTINGS_FILE
from ..model.install import Install
from ..settings import SettingValues
from ..settings.layers import Layer, combine
from .fixing import Fixed, fix_streams
from .inputs import context_of

_WAY_OUT = f"`build` decides for all at once, so move that setting to {SETTINGS_FILE}"
# These would weaken or expose a webhook that they were not meant for.
_PER_WEBHOOK = (
    *("selfExclusion", "skipWebhooks", "excludeNamespaces", "exclusionScope", "promoteHooks"),
    "certificates",
)

# By setting, the functions below the build that gave it its value.
Carried = dict[str, list[Entry]]


def with_functions_settings(
    layers: list[Layer], entries: list[Entry]
) -> tuple[SettingValues, Carried]:
    """A function's own settings lie between `.fix-webhooks.yaml` and the flags, as ever."""
    overridden = {key for layer in layers if not layer.is_fallback for key in layer.values}
    givers: Carried = {}
    for entry in entries:
        for key in (key for key in entry.settings if key not in overridden):
            givers.setdefault(key, []).append(entry)
            if (first := givers[key][0]).settings[key] != entry.settings[key]:
                raise UsageError(f"{first.origin} and {entry.origin} differ on {key}; {_WAY_OUT}")
    values = {key: found[0].settings[key] for key, found in givers.items()}
    own = combine(layers)
    carried = {
        key: givers[key]
        for key in givers
        if not _are_equal(own, combine([*layers, Layer({key: values[key]})]))
    }
    return combine([*layers, Layer(values)]), carried


def _are_equal(one: SettingValues, other: SettingValues) -> bool:
    return vars(one) == vars(other)


def decide(
    built: Built,
    settings: SettingValues,
    carried: Carried,
    namespace: str,
    again: Sequence[Source] | None,
) -> Fixed:
    streams = [source.parse() for source in built.sources]
    if not any(stream.objects for stream in streams):
        causes = "".join(f"; {warning.text}" for warning in built.warnings)
        raise KrmError(f"Kustomize built no manifests{causes}")
    first = [partial(_recall_promoted, built.entries), partial(_refuse_spill, carried)]
    fixed = fix_streams(streams, settings, context_of(built.sources, namespace, again), first=first)
    fixed.results[:0] = [*built.warnings, *(r for entry in built.entries for r in entry.results)]
    return fixed


def _recall_promoted(entries: list[Entry], install: Install) -> Iterator[Result]:
    install.promoted |= _now(install, (name for entry in entries for name in entry.promoted))
    yield from ()


def _refuse_spill(carried: Carried, install: Install) -> Iterator[Result]:
    for key in filter(carried.__contains__, _PER_WEBHOOK):
        seen = _now(install, (name for entry in carried[key] for name in entry.webhooks))
        for webhook in install.webhooks():
            if (webhook.owner, webhook.name) not in seen:
                message = f"{carried[key][0].origin} sets {key}, but not for this webhook"
                yield webhook.result("error", f"{message}; {_WAY_OUT}")
                return


def _now(install: Install, names: Iterable[WebhookName]) -> set[tuple[KubeObject, str]]:
    """Finds webhooks again, after a prefix, a suffix or a patch has renamed a configuration."""
    holders: dict[tuple[str, str], list[KubeObject]] = {}
    if names := list(names):
        for webhook in install.webhooks():
            holders.setdefault((webhook.owner.kind, webhook.name), []).append(webhook.owner)
    found = set()
    for kind, config_name, name in names:
        configs = holders.get((kind, name), [])
        affixed = [config for config in configs if config_name in config.name]
        found |= {(config, name) for config in affixed or configs}
    return found
