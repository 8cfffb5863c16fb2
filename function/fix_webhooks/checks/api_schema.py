"""What the API server accepts as a webhook configuration. CEL is not compiled."""

import binascii
import re
from collections.abc import Callable, Iterator
from typing import Annotated, Any, Literal, Self
from urllib.parse import urlsplit

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError, model_validator
from pydantic.alias_generators import to_camel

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
_UNIQUE_NAMES = _must("have unique names", lambda v: len({item.name for item in v}) == len(v))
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
        list[_Condition], _must("be at most 64", lambda v: len(v) <= 64), _UNIQUE_NAMES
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
    webhooks: Annotated[list[_Webhook], _UNIQUE_NAMES] = []


class _Mutating(_Configuration):
    webhooks: Annotated[list[_MutatingWebhook], _UNIQUE_NAMES] = []


def violations(kind: str, data: dict[str, Any]) -> Iterator[tuple[Path, str]]:
    """Each field that the server would refuse, and what it must be."""
    try:
        (_Mutating if kind == MUTATING else _Validating).model_validate(_as_sent(data))
    except ValidationError as error:
        for found in error.errors(include_input=False):
            path = tuple(step for step in found["loc"] if step != "[key]")
            yield path, _WORDING.get(found["type"]) or _reworded(found["msg"])


_WORDING = {
    "missing": "is required",
    "extra_forbidden": "is not a field here, which strict validation (kubectl's default) refuses",
    "model_type": "must be a mapping",
    "string_type": "must be a string",
    "int_type": "must be an integer",
}


def _reworded(message: str) -> str:
    return message.removeprefix("Value error, ").replace("Input should", "must")


def _as_sent(node: Any) -> Any:
    """As Go decodes it: a null field is absent, and a null in a list is the empty string."""
    if isinstance(node, dict):
        return {key: _as_sent(value) for key, value in node.items() if value is not None}
    if isinstance(node, list):
        return ["" if item is None else _as_sent(item) for item in node]
    return int(node) if isinstance(node, float) and node.is_integer() else node
