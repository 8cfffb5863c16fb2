"""The annotations that record which exclusions fix-webhooks added."""

from __future__ import annotations

from ..krm import KubeObject
from .lifecycle import listed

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
