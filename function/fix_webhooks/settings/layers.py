"""Settings from several places: a FixWebhooks spec, a ConfigMap, and `--set`."""

from collections.abc import Iterable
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

    @classmethod
    def of(cls, settings: SettingValues) -> Self:
        """What was set in a `Settings`."""
        from .model import Settings

        if not isinstance(settings, Settings):
            return cls({})
        return cls(settings.model_dump(by_alias=True, exclude_unset=True))

    def place_of(self, path: Path) -> Place:
        return Place("--set") if self.origin is None else self.origin.place_of(path)


def combine(layers: Iterable[Layer]) -> SettingValues:
    """Later layers override earlier ones, key by key. The whole is validated once."""
    winners = {key: layer for layer in layers for key in layer.values}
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
