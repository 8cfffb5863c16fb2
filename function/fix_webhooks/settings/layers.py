"""Settings from several places: a FixWebhooks spec, a ConfigMap, and `--set`."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Self

from ..krm import Field, KrmError, Path, Place, UsageError
from . import API_VERSION, KIND, SettingValues


@dataclass
class Layer:
    """The settings that one place gives, not yet validated."""

    values: dict[str, Any]
    origin: Field | None = None  # None for the command line
    has_comma_lists: bool = False
    is_fallback: bool = False  # from `.fix-webhooks.yaml`, and so below all others

    @classmethod
    def of(cls, settings: SettingValues) -> Self:
        """What was set in a `Settings`."""
        if type(settings) is SettingValues:
            return cls({})
        from .model import Settings

        assert isinstance(settings, Settings)
        return cls(settings.model_dump(by_alias=True, exclude_unset=True))

    def place_of(self, path: Path) -> Place:
        return Place("--set") if self.origin is None else self.origin.place_of(path)


# A `Settings`, or the layers that make one. Either overrides a ResourceList's functionConfig.
Given = SettingValues | Sequence[Layer] | None


def as_layers(given: Given) -> list[Layer]:
    return [Layer.of(given)] if isinstance(given, SettingValues) else list(given or ())


def combine(layers: Iterable[Layer]) -> SettingValues:
    """Later layers override earlier ones, key by key. The whole is validated once."""
    rising = sorted(layers, key=lambda layer: not layer.is_fallback)
    winners = {key: layer for layer in rising for key in layer.values}
    if not winners:
        return SettingValues()
    from .model import LIST_SETTINGS, SettingError, validate  # imports pydantic

    values = {key: layer.values[key] for key, layer in winners.items()}
    for key in LIST_SETTINGS & winners.keys():
        if winners[key].has_comma_lists:
            values[key] = [word.strip() for word in values[key].split(",") if word.strip()]
    try:
        return validate(values)
    except SettingError as error:
        raise UsageError(str(error), winners[str(error.path[0])].place_of(error.path)) from None


def refuse_inputs(layers: Iterable[Layer], command: str) -> None:
    """For a command whose manifests all come from another program."""
    for layer in layers:
        if layer.values.get("files") or layer.values.get("helmCharts"):
            raise UsageError(f"{command} cannot use files or helmCharts", layer.place_of(()))


def assignment_layer(assignments: Iterable[str]) -> Layer:
    values = {}
    for assignment in assignments:
        key, equals, value = assignment.partition("=")
        if not equals:
            raise UsageError(f"--set needs KEY=VALUE, not {key}")
        values[key] = value
    return Layer(values, has_comma_lists=True)


def config_layer(config: Field) -> Layer:
    try:
        return _read(config) if config.keys() else Layer({})
    except KrmError as error:
        raise UsageError(error.result.message, error.result.place) from None


def _read(config: Field) -> Layer:
    kind = config["kind"].text()
    if kind not in (KIND, "ConfigMap"):
        raise config["kind"].error(f"the config's kind must be {KIND} or ConfigMap")
    if kind == KIND and config["apiVersion"].text() != API_VERSION:
        raise config["apiVersion"].error(f"the config's apiVersion must be {API_VERSION}")
    section = "spec" if kind == KIND else "data"
    for key in config.keys():
        if key not in ("apiVersion", "kind", "metadata", section):
            message = f"unknown key {key}; the settings of a {kind} go under {section}"
            raise config[key].error(message)
    body = config[section]
    if kind == KIND:
        return Layer(_spelled_mapping(body), body)
    return Layer(body.text_map(), body, has_comma_lists=True)


def _spelled_mapping(field: Field) -> dict[str, Any]:
    return {
        key: field[key].value if key == "valuesInline" else _spelled(field[key])
        for key in field.keys()
        if field[key].exists
    }


def _spelled(field: Field) -> Any:
    """Numbers and booleans as typed, since `version: 1.10` and a namespace `no` are text."""
    if field.is_mapping:
        return _spelled_mapping(field)
    return [_spelled(item) for item in field.items()] if field.is_list else field.text()
