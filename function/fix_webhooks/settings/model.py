"""The pydantic model of the settings, and what is derived from it."""

from difflib import get_close_matches
from typing import Annotated, Any, Literal, get_args, get_origin

from pydantic import BaseModel, ConfigDict, Field, ValidationError
from pydantic.alias_generators import to_camel
from pydantic_core import ErrorDetails

from ..krm import Path, format_path
from . import API_VERSION, KIND, SettingValues


def doc(description: str) -> Any:
    return Field(description=description)


Text = Annotated[str, Field(pattern=r"^[^\x00\n]+$")]
Namespace = Annotated[str, Field(pattern=r"^[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?$")]
_ChartName = Annotated[str, Field(pattern=r"^\w[\w./+-]*$")]
_ReleaseName = Annotated[str, Field(pattern=r"^[a-z0-9][a-z0-9.-]*$")]
_Repository = Annotated[str, Field(pattern=r"^(https?|oci)://[^\s\x00]+$")]


class _Model(BaseModel, frozen=True):
    model_config = ConfigDict(alias_generator=to_camel, extra="forbid", validate_by_name=True)


class HelmChart(_Model, frozen=True):
    name: _ChartName
    repo: _Repository | None = None
    version: Text | None = None
    release_name: _ReleaseName | None = None
    name_template: Text | None = None
    namespace: Namespace | None = None
    values_file: Text | None = None
    additional_values_files: tuple[Text, ...] = ()
    values_inline: dict[str, Any] = {}
    values_merge: Literal["override", "merge", "replace"] = "override"
    include_crds: bool = Field(default=False, alias="includeCRDs")
    skip_hooks: bool = False
    skip_tests: bool = False
    devel: bool = False
    debug: bool = False
    kube_version: Text | None = None
    api_versions: tuple[Text, ...] = ()


class HelmGlobals(_Model, frozen=True):
    chart_home: Text = "charts"
    config_home: Text | None = None


class Settings(_Model, SettingValues, frozen=True):
    """The spec of a FixWebhooks config."""


Settings.model_rebuild(_types_namespace=globals())  # the names in SettingValues' annotations

LIST_SETTINGS = {
    str(field.alias)
    for field in Settings.model_fields.values()
    if get_origin(field.annotation) is tuple
}


def describe_settings() -> list[tuple[str, str, str]]:
    """Each setting's name, values (the default first) and meaning, for the help and the docs."""
    rows = []
    for field in Settings.model_fields.values():
        values = "true|false" if field.default is True else "false|true"
        if get_origin(field.annotation) is Literal:
            values = "|".join(dict.fromkeys([field.default, *get_args(field.annotation)]))
        elif HelmGlobals in get_args(field.annotation):
            values = "MAPPING"
        elif field.annotation is not bool:
            values = "LIST" if field.alias in LIST_SETTINGS else "TEXT"
        rows.append((str(field.alias), values, str(field.description)))
    return rows


class SettingError(Exception):
    def __init__(self, message: str, path: Path) -> None:
        super().__init__(message)
        self.path = path


def validate(values: dict[str, Any]) -> Settings:
    """`values` are named as in a config."""
    try:
        return Settings.model_validate(values, by_name=False)
    except ValidationError as error:
        first = min(error.errors(), key=lambda found: found["type"] != "extra_forbidden")
        raise SettingError(_explain(first), first["loc"]) from None


def _explain(error: ErrorDetails) -> str:
    name = format_path(error["loc"])
    match error["type"]:
        case "extra_forbidden":
            model = (Settings, HelmGlobals, HelmChart)[len(error["loc"]) - 1]
            known = [str(field.alias) for field in model.model_fields.values()]
            close = get_close_matches(str(error["loc"][-1]), known, n=1)
            hint = f"did you mean {close[0]}?" if close else f"known are {', '.join(known)}"
            return f"unknown setting {name}; {hint}"
        case "tuple_type":
            return f"setting {name} must be a list"
        case "model_type":
            return f"setting {name} must be a mapping, in the spec of a {KIND} config"
        case "missing":
            return f"setting {name} is required"
        case "string_pattern_mismatch":
            return f"setting {name} must match {error['ctx']['pattern']}"
    demand = error["msg"].removeprefix("Value error, ").replace("Input should", "must")
    return f"setting {name} {demand}"


def json_schema() -> dict[str, Any]:
    spec = Settings.model_json_schema()
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": KIND,
        "type": "object",
        "required": ["apiVersion", "kind"],
        "additionalProperties": False,
        "$defs": spec.pop("$defs"),
        "properties": {
            "apiVersion": {"const": API_VERSION},
            "kind": {"const": KIND},
            "metadata": {"type": "object"},
            "spec": spec,
        },
    }
