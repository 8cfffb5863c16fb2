"""Adds and removes a namespace in a webhook's selector, and records what was added."""

from __future__ import annotations

from ...model.lifecycle import listed
from ...model.selector import NAME_LABEL, Term

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...krm import Field, KubeObject
    from ...model.webhook import Webhook

SELF_RECORD = "fix-webhooks.fn/self-exclusion"
EXTRA_RECORD = "fix-webhooks.fn/excluded-namespaces"


class Record:
    """An annotation that holds `WEBHOOK=NAMESPACE` pairs."""

    def __init__(self, config: KubeObject, annotation: str) -> None:
        self._config = config
        self._annotation = annotation
        self._is_changed = False
        self._by_webhook: dict[str, list[str]] = {}
        for pair in listed(config.annotations.get(annotation, "")):
            webhook, _, namespace = pair.rpartition("=")
            self._by_webhook.setdefault(webhook, []).append(namespace)

    def namespaces(self, webhook: str) -> list[str]:
        return self._by_webhook.get(webhook, [])

    def add(self, webhook: str, namespace: str) -> None:
        if namespace not in self.namespaces(webhook):
            self._by_webhook.setdefault(webhook, []).append(namespace)
            self._is_changed = True

    def clear(self, webhook: str) -> None:
        self._by_webhook[webhook] = []
        self._is_changed = True

    def save(self) -> None:
        if self._is_changed:
            pairs = [f"{name}={ns}" for name, found in self._by_webhook.items() for ns in found]
            self._config.set_metadata("annotations", self._annotation, ",".join(pairs) or None)


def _exclusion_terms(webhook: Webhook) -> list[Field]:
    terms = webhook.field.at("namespaceSelector", "matchExpressions").items()
    return [t for t in terms if t["key"].text() == NAME_LABEL and t["operator"].text() == "NotIn"]


def is_excluded(webhook: Webhook, namespace: str) -> bool:
    return any(namespace in term["values"].texts() for term in _exclusion_terms(webhook))


def exclude(webhook: Webhook, namespace: str) -> None:
    if terms := _exclusion_terms(webhook):
        terms[0]["values"].append(namespace)
    else:
        term = Term(NAME_LABEL, "NotIn", [namespace])
        webhook.field.at("namespaceSelector", "matchExpressions").append(term.to_data())


def include(webhook: Webhook, namespace: str) -> None:
    for term in _exclusion_terms(webhook):
        values = term["values"].texts()
        if namespace in values:
            is_last = len(values) == 1
            (term if is_last else term["values"].items()[values.index(namespace)]).delete()
            return
