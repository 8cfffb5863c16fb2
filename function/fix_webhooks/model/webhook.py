"""One entry of a webhook configuration, with the API server's defaults."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self, TypeVar, cast

from ..krm import Field, KubeObject
from .defaults import MUTATING, RULE_SCOPE, VALIDATING, webhook_defaults
from .endpoint import Endpoint
from .selector import Selector, read_selector

GROUP = "admissionregistration.k8s.io"
CONFIGURATION_KINDS = (MUTATING, VALIDATING)
_T = TypeVar("_T")


def is_configuration(obj: KubeObject) -> bool:
    return obj.kind in CONFIGURATION_KINDS and obj.group == GROUP


def entry_name(entry: Field) -> str:
    name = entry["name"].text()
    if not name:
        raise entry.error("a webhook needs a name")
    return name


@dataclass
class RequestRule:
    """One item of a webhook's `rules`."""

    operations: list[str]
    groups: list[str]
    versions: list[str]
    resources: list[str]
    scope: str

    @classmethod
    def read(cls, field: Field) -> Self:
        return cls(
            field["operations"].texts(),
            field["apiGroups"].texts(),
            field["apiVersions"].texts(),
            field["resources"].texts(),
            field["scope"].choice("*", "Cluster", "Namespaced") or RULE_SCOPE,
        )


@dataclass(frozen=True)
class Condition:
    """One item of a webhook's `matchConditions`."""

    name: str
    expression: str

    def __str__(self) -> str:
        return f"match condition {self.name}"


def _read_conditions(field: Field) -> tuple[Condition, ...]:
    return tuple(Condition(e["name"].text(), e["expression"].text()) for e in field.items())


class Webhook(Endpoint):
    """What the fix may edit is read again after any edit of the configuration."""

    def __init__(self, entry: Field) -> None:
        name = entry_name(entry)
        super().__init__(entry, entry["clientConfig"], f"webhook {name}", name)
        self._read: dict[str, tuple[int, Any]] = {}

    def _current(self, key: str, read: Callable[[Field], _T]) -> _T:
        edits = self.field.owner.edits
        if key not in self._read or self._read[key][0] != edits:
            self._read[key] = edits, read(self.field[key])
        return cast(_T, self._read[key][1])

    @cached_property
    def failure_policy(self) -> str:
        default: str = webhook_defaults(self.owner)["failurePolicy"]
        return self.field["failurePolicy"].choice("Fail", "Ignore") or default

    @property
    def timeout(self) -> int:
        return self.field["timeoutSeconds"].integer(webhook_defaults(self.owner)["timeoutSeconds"])

    @cached_property
    def rules(self) -> list[RequestRule]:
        return [RequestRule.read(rule) for rule in self.field["rules"].items()]

    @property
    def namespace_selector(self) -> Selector:
        return self._current("namespaceSelector", read_selector)

    @property
    def object_selector(self) -> Selector:
        return self._current("objectSelector", read_selector)

    @property
    def conditions(self) -> tuple[Condition, ...]:
        return self._current("matchConditions", _read_conditions)

    def describe_rules(self, most: int = 4) -> str:
        """As in `CREATE, UPDATE of pods, deployments and 6 more`."""
        by_operations: dict[str, dict[str, None]] = {}
        for rule in self.rules:
            operations = "all operations" if "*" in rule.operations else ", ".join(rule.operations)
            resources = by_operations.setdefault(operations, {})
            resources.update(dict.fromkeys(_describe_resource(rule, r) for r in rule.resources))
        return "; ".join(
            f"{operations} of {abridged(list(resources), most)}"
            for operations, resources in by_operations.items()
        )


def _describe_resource(rule: RequestRule, resource: str) -> str:
    if resource not in ("*", "*/*"):
        return resource
    if "*" in rule.groups:
        return "everything"
    return "everything in " + " and ".join(group or "core" for group in rule.groups)


def abridged(names: list[str], most: int) -> str:
    more = f" and {len(names) - most} more" if len(names) > most else ""
    return ", ".join(names[:most]) + more
