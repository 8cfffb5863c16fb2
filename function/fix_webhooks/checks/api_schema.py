"""What the API server accepts as a webhook configuration. CEL is not compiled."""

import binascii
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Annotated, Any, Literal, Self
from urllib.parse import urlsplit

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError, model_validator
from pydantic.alias_generators import to_camel
from pydantic_core import ErrorDetails

from ..krm import Path
from ..model.defaults import MUTATING

_DNS_LABEL = r"[a-z0-9]([-a-z0-9]*[a-z0-9])?"
_DNS_NAME = rf"(?=[^/]{{1,253}}(/|$)){_DNS_LABEL}(\.{_DNS_LABEL})*"
_LABEL_NAME = r"[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?"


def _must(demand: str, holds: Callable[[Any], object]) -> AfterValidator:
    def validate(value: Any) -> Any:
        if not holds(value):
            raise ValueError(f"must {demand}")
        return value

    return AfterValidator(validate)


def _matching(demand: str, pattern: str) -> AfterValidator:
    return _must(demand, re.compile(pattern).fullmatch)


def _is_base64(text: str) -> bool:
    try:
        binascii.a2b_base64(re.sub("[\r\n]", "", text), strict_mode=True)
    except ValueError:
        return False
    return True


def _is_plain_https(url: str) -> bool:
    parts = urlsplit(url)
    has_extras = "@" in parts.netloc or parts.query or parts.fragment
    return parts.scheme == "https" and bool(parts.netloc) and not has_extras


def _resources_do_not_overlap(resources: list[str]) -> bool:
    """The server's own test, which depends on the order of the list."""
    covered: set[str] = set()
    for resource in resources:
        name, slash, subresource = resource.partition("/")
        if slash and covered & {f"{name}/*", f"*/{subresource}"}:
            return False
        covered.add(resource)
    whole = [resource for resource in resources if "/" not in resource]
    return not ("*" in whole and whole[-1] != "*") and not ("*/*" in covered and resources[1:])


_NOT_EMPTY = _must("not be empty", bool)
_STAR_ALONE = _must("not have * beside other values", lambda v: "*" not in v or len(v) == 1)
_Required = Annotated[str, _NOT_EMPTY]
_Key = Annotated[str, _matching("be a valid label key", rf"({_DNS_NAME}/)?{_LABEL_NAME}")]
_AnnotationKey = Annotated[str, _matching("be a valid key", rf"(?i)({_DNS_NAME}/)?{_LABEL_NAME}")]
_Value = Annotated[str, _matching("be a valid label value", rf"({_LABEL_NAME})?")]


class _Model(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, extra="forbid", strict=True)


class _Term(_Model):
    key: _Key
    operator: Literal["In", "NotIn", "Exists", "DoesNotExist"]
    values: list[_Value] = []

    @model_validator(mode="after")
    def _values_fit_operator(self) -> Self:
        needs_values = self.operator in ("In", "NotIn")
        if needs_values != bool(self.values):
            raise ValueError(
                f"must have {'' if needs_values else 'no '}values with {self.operator}"
            )
        return self


class _Selector(_Model):
    match_labels: dict[_Key, _Value] = {}
    match_expressions: list[_Term] = []


class _Rule(_Model):
    operations: Annotated[
        list[Literal["*", "CREATE", "UPDATE", "DELETE", "CONNECT"]], _NOT_EMPTY, _STAR_ALONE
    ]
    api_groups: Annotated[list[str], _NOT_EMPTY, _STAR_ALONE]
    api_versions: Annotated[list[_Required], _NOT_EMPTY, _STAR_ALONE]
    resources: Annotated[
        list[_Required],
        _NOT_EMPTY,
        _must("not list what a wildcard in it already covers", _resources_do_not_overlap),
    ]
    scope: Literal["*", "Cluster", "Namespaced"] | None = None


class _Service(_Model):
    name: _Required
    namespace: _Required
    port: Annotated[int, Field(ge=1, le=65535)] | None = None
    path: Annotated[str, _matching("be a path of DNS names", rf"(/{_DNS_NAME})*/?")] = ""


class _ClientConfig(_Model):
    url: Annotated[str, _must("be https, with no user, query or fragment", _is_plain_https)] = ""
    service: _Service | None = None
    ca_bundle: Annotated[str, _must("be padded base64", _is_base64)] = ""

    @model_validator(mode="after")
    def _has_one_address(self) -> Self:
        if bool(self.url) == bool(self.service):
            raise ValueError("must have exactly one of url and service")
        return self


class _Condition(_Model):
    name: _Key
    expression: Annotated[str, _must("not be empty", str.strip)]


class _Webhook(_Model):
    name: Annotated[
        str,
        _matching(
            "be a lower-case DNS name of three segments or more", rf"(?=.*\..*\.){_DNS_NAME}"
        ),
    ]
    client_config: _ClientConfig
    side_effects: Literal["None", "NoneOnDryRun"]
    admission_review_versions: Annotated[
        list[Annotated[str, _matching("be a DNS label", r"[a-z]([-a-z0-9]{0,61}[a-z0-9])?")]],
        _must("include v1 or v1beta1", lambda versions: {"v1", "v1beta1"} & set(versions)),
        _must("have no repeats", lambda versions: len(set(versions)) == len(versions)),
    ]
    rules: list[_Rule] = []
    failure_policy: Literal["Fail", "Ignore"] | None = None
    match_policy: Literal["Equivalent", "Exact"] | None = None
    timeout_seconds: Annotated[int, Field(ge=1, le=30)] | None = None
    namespace_selector: _Selector | None = None
    object_selector: _Selector | None = None
    match_conditions: Annotated[
        list[_Condition], _must("be at most 64", lambda v: len(v) <= 64)
    ] = []


class _MutatingWebhook(_Webhook):
    reinvocation_policy: Literal["Never", "IfNeeded"] | None = None


class _Metadata(_Model):
    model_config = ConfigDict(extra="ignore")

    name: Annotated[str, _matching("be a lower-case DNS name", _DNS_NAME)] = ""
    generate_name: str = ""
    labels: dict[_Key, _Value] = {}
    annotations: dict[_AnnotationKey, str] = {}

    @model_validator(mode="after")
    def _is_named(self) -> Self:
        if not (self.name or self.generate_name):
            raise ValueError("must have a name")
        return self


class _Configuration(_Model):
    api_version: str = ""
    kind: str = ""
    metadata: _Metadata


class _Validating(_Configuration):
    webhooks: list[_Webhook] = []


class _Mutating(_Configuration):
    webhooks: list[_MutatingWebhook] = []


@dataclass
class Demand:
    """What the server wants of a field."""

    text: str
    remedy: str = "Correct the value."
    value: Any = None  # the one at fault, if it is to be named

    def __str__(self) -> str:
        return self.text


def violations(kind: str, data: dict[str, Any]) -> Iterator[tuple[Path, Demand]]:
    """Each field that the server would refuse, and what it must be."""
    try:
        (_Mutating if kind == MUTATING else _Validating).model_validate(_as_sent(data))
    except ValidationError as error:
        for found in error.errors():
            yield tuple(step for step in found["loc"] if step != "[key]"), _demand(found)
    yield from _repeated_names(data, ("webhooks",))
    for index, webhook in _mappings(data, "webhooks"):
        yield from _repeated_names(webhook, ("webhooks", index, "matchConditions"))


def _mappings(holder: dict[str, Any], key: str) -> list[tuple[int, dict[str, Any]]]:
    items = holder[key] if isinstance(holder.get(key), list) else []
    return [(index, item) for index, item in enumerate(items) if isinstance(item, dict)]


def _repeated_names(holder: dict[str, Any], path: Path) -> Iterator[tuple[Path, Demand]]:
    first_use: dict[str, int] = {}
    for index, item in _mappings(holder, str(path[-1])):
        name = item.get("name")
        if isinstance(name, str) and first_use.setdefault(name, index) != index:
            text = f"must be unique, but {path[-1]}[{first_use[name]}] has it too"
            yield (*path, index, "name"), Demand(text, "Rename one of the two.", name)


_TYPES = {
    "model_type": "a mapping",
    "dict_type": "a mapping",
    "list_type": "a list",
    "string_type": "a string",
    "int_type": "an integer",
}
_REMEDIES = {
    "sideEffects": "Set sideEffects to None, or to NoneOnDryRun if the webhook changes anything.",
    "admissionReviewVersions": "List the versions that the backend speaks, usually [v1].",
    "caBundle": "Encode the CA's PEM as base64, or delete the field if an injector fills it.",
    "clientConfig": "Give it either a service or a url.",
    "resources": "Delete the resources that the wildcard covers.",
}


def _demand(error: ErrorDetails) -> Demand:
    name, value, kind = str(error["loc"][-1]), error["input"], error["type"]
    if kind == "missing":
        return Demand("is required", _REMEDIES.get(name, f"Add {name}."))
    if kind == "extra_forbidden":
        text = "is not a field here, which strict validation (kubectl's default) refuses"
        return Demand(text, _misplaced(name))
    if kind in _TYPES:
        remedy = f"Write it as {_TYPES[kind]}."
        if kind == "string_type" and isinstance(value, (int, float)):
            remedy = "Put the value in quotes."
        elif kind == "int_type" and str(value).isdigit():
            remedy = "Take the quotes away."
        return Demand(f"must be {_TYPES[kind]}", remedy, value)
    text = error["msg"].removeprefix("Value error, ").replace("Input should", "must")
    return Demand(text, (value != [] and _REMEDIES.get(name)) or Demand.remedy, value)


def _misplaced(name: str) -> str:
    models = (_MutatingWebhook, _ClientConfig, _Service, _Rule, _Selector, _Term, _Condition)
    known = [str(field.alias) for model in models for field in model.model_fields.values()]
    if name in known:
        return "Move it to where it belongs, or delete it."
    close = get_close_matches(name, known, n=1)
    return f"Did you mean {close[0]}? If not, delete it." if close else "Delete it."


def _as_sent(node: Any) -> Any:
    """As Go decodes it: a null field is absent, and a null in a list is the empty string."""
    if isinstance(node, dict):
        return {key: _as_sent(value) for key, value in node.items() if value is not None}
    if isinstance(node, list):
        return ["" if item is None else _as_sent(item) for item in node]
    return int(node) if isinstance(node, float) and node.is_integer() else node
