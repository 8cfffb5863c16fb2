"""Reads the three spellings of the settings: a FixWebhooks spec, a ConfigMap, and `--set`."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

from ..krm import Field, KrmError, Place, UsageError
from . import API_VERSION, KIND, Settings


def read_settings(configs: Iterable[Field], assignments: Sequence[str] = ()) -> Settings:
    """Later configs override earlier ones, key by key, and `--set` overrides them all."""
    settings = Settings()
    for config in configs:
        try:
            vars(settings).update(_from_config(config))
        except KrmError as error:
            raise UsageError(error.result.message, error.result.place) from None
    for assignment in assignments:
        key, equals, value = assignment.partition("=")
        if not equals:
            raise UsageError(f"--set needs KEY=VALUE, not {key}")
        vars(settings).update(_validated({key: value}, None, flat=True))
    return settings


def _from_config(config: Field) -> dict[str, Any]:
    if not config.mapping():
        return {}
    kind = config["kind"].text()
    if kind not in (KIND, "ConfigMap"):
        raise config["kind"].error(f"the config's kind must be {KIND} or ConfigMap")
    if kind == KIND and config["apiVersion"].text() != API_VERSION:
        raise config["apiVersion"].error(f"the config's apiVersion must be {API_VERSION}")
    section = "spec" if kind == KIND else "data"
    for key in config.mapping():
        if key not in ("apiVersion", "kind", "metadata", section):
            raise config[key].error(
                f"unknown key {key}; the settings of a {kind} go under {section}"
            )
    body = config[section]
    if kind == KIND:
        body.keys()
        return _validated(_spelled(body) or {}, body, flat=False)
    return _validated(body.text_map(), body, flat=True)


def _spelled(field: Field) -> Any:
    """Numbers and booleans as typed, since `version: 1.10` and a namespace `no` are text."""
    if field.is_mapping:
        return {
            key: field[key].value if key == "valuesInline" else _spelled(field[key])
            for key in field.keys()
            if field[key].exists
        }
    return [_spelled(item) for item in field.items()] if field.is_list else field.text()


def _validated(values: dict[str, Any], origin: Field | None, *, flat: bool) -> dict[str, Any]:
    if not values:
        return {}
    from . import schema

    if flat:
        for key in schema.LIST_SETTINGS & values.keys():
            values[str(key)] = [v.strip() for v in values[str(key)].split(",") if v.strip()]
    try:
        return schema.validate(values)
    except schema.SettingError as error:
        place = origin.place_of(error.path) if origin else Place("--set")
        raise UsageError(str(error), place) from None
