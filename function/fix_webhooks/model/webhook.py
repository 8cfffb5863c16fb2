"""One entry of a webhook configuration, with the API server's defaults."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

from ..krm import Field, KubeObject
from .defaults import MUTATING, RULE_SCOPE, VALIDATING, webhook_defaults
from .endpoint import Endpoint
from .selector import Selector, read_selector

GROUP = "admissionregistration.k8s.io"
CONFIGURATION_KINDS = (MUTATING, VALIDATING)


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


class Webhook(Endpoint):
    """Each field is read once. A pass that edits one and then asks again calls `reread`."""

    def __init__(self, entry: Field) -> None:
        name = entry_name(entry)
        super().__init__(entry, entry["clientConfig"], f"webhook {name}", name)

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

    @cached_property
    def namespace_selector(self) -> Selector:
        return read_selector(self.field["namespaceSelector"])

    @cached_property
    def object_selector(self) -> Selector:
        return read_selector(self.field["objectSelector"])

    @cached_property
    def conditions(self) -> tuple[Condition, ...]:
        entries = self.field["matchConditions"].items()
        return tuple(Condition(e["name"].text(), e["expression"].text()) for e in entries)

    def reread(self) -> None:
        for name in ("namespace_selector", "conditions"):
            vars(self).pop(name, None)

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
