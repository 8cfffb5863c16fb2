"""A webhook's excluded namespaces, and the annotations that record which the fix added."""

from dataclasses import dataclass
from typing import Self

from ..krm import Field, KubeObject
from .lifecycle import listed
from .selector import NAME_LABEL
from .webhook import Webhook

SELF_RECORD = "fix-webhooks.fn/self-exclusion"
EXTRA_RECORD = "fix-webhooks.fn/excluded-namespaces"
RECORDS = (SELF_RECORD, EXTRA_RECORD)


def exclusion_terms(webhook: Webhook) -> list[Field]:
    terms = webhook.at("namespaceSelector", "matchExpressions").items()
    return [t for t in terms if t["key"].text() == NAME_LABEL and t["operator"].text() == "NotIn"]


def is_excluded(webhook: Webhook, namespace: str) -> bool:
    return any(namespace in term["values"].texts() for term in exclusion_terms(webhook))


@dataclass
class Record:
    """The `WEBHOOK=NAMESPACE` pairs of one annotation."""

    by_webhook: dict[str, list[str]]

    @classmethod
    def read(cls, config: KubeObject, annotation: str) -> Self:
        record = cls({})
        text = config["metadata"]["annotations"][annotation].text()
        for pair in listed(text) if text else ():
            webhook, _, namespace = pair.rpartition("=")
            record.add(webhook, namespace)
        return record

    def namespaces(self, webhook: str) -> list[str]:
        return self.by_webhook.get(webhook, [])

    def add(self, webhook: str, namespace: str) -> None:
        if namespace not in self.namespaces(webhook):
            self.by_webhook.setdefault(webhook, []).append(namespace)

    def clear(self, webhook: str) -> None:
        if webhook in self.by_webhook:
            self.by_webhook[webhook] = []

    def __str__(self) -> str:
        return ",".join(f"{name}={ns}" for name, found in self.by_webhook.items() for ns in found)
