"""One entry of a webhook configuration, with the API server's defaults."""

from __future__ import annotations

from ..krm import Field, KubeObject
from .selector import read_selector

GROUP = "admissionregistration.k8s.io"
MUTATING = "MutatingWebhookConfiguration"
VALIDATING = "ValidatingWebhookConfiguration"


def is_configuration(obj: KubeObject) -> bool:
    return obj.kind in (MUTATING, VALIDATING) and obj.group == GROUP


def is_beta(config: KubeObject) -> bool:
    return config.api_version.endswith("/v1beta1")


def entry_name(entry: Field) -> str:
    name = entry["name"].text()
    if not name:
        raise entry.error("a webhook needs a name")
    return name


def is_placeholder_ca(ca_bundle: Field) -> bool:
    """No CA, or one of the values that charts write to keep its place."""
    return ca_bundle.text().strip() in ("", "Cg==")


class Rule:
    __slots__ = ("groups", "operations", "resources", "scope", "versions")

    def __init__(self, field: Field) -> None:
        self.operations = field["operations"].texts()
        self.groups = field["apiGroups"].texts()
        self.versions = field["apiVersions"].texts()
        self.resources = field["resources"].texts()
        self.scope = field["scope"].choice("*", "Cluster", "Namespaced") or "*"


class Webhook:
    def __init__(self, field: Field) -> None:
        self.field = field
        self.config = field.owner
        self.name = entry_name(field)
        default_policy = "Ignore" if is_beta(self.config) else "Fail"
        self.failure_policy = field["failurePolicy"].choice("Fail", "Ignore") or default_policy
        self.rules = [Rule(rule) for rule in field["rules"].items()]
        self.namespace_selector = read_selector(field["namespaceSelector"])
        self.object_selector = read_selector(field["objectSelector"])
        self.client = field["clientConfig"]

    @property
    def timeout(self) -> int:
        return self.field["timeoutSeconds"].integer(30 if is_beta(self.config) else 10)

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


def _describe_resource(rule: Rule, resource: str) -> str:
    if resource not in ("*", "*/*"):
        return resource
    if "*" in rule.groups:
        return "everything"
    return "everything in " + " and ".join(group or "core" for group in rule.groups)


def abridged(names: list[str], most: int) -> str:
    more = f" and {len(names) - most} more" if len(names) > most else ""
    return ", ".join(names[:most]) + more
