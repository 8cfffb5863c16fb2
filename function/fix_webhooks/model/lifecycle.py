"""When Helm or Argo CD would apply an object, and whether it would stay."""

from dataclasses import dataclass
from enum import IntEnum
from typing import Self

from ..krm import KubeObject

HELM_HOOK = "helm.sh/hook"
ARGO_HOOK = "argocd.argoproj.io/hook"
HELM_WEIGHT = "helm.sh/hook-weight"
SYNC_WAVE = "argocd.argoproj.io/sync-wave"
HELM_DELETE_POLICY = "helm.sh/hook-delete-policy"
ARGO_DELETE_POLICY = "argocd.argoproj.io/hook-delete-policy"
HOOK_ANNOTATIONS = (
    HELM_HOOK,
    ARGO_HOOK,
    HELM_DELETE_POLICY,
    ARGO_DELETE_POLICY,
    HELM_WEIGHT,
    "helm.sh/hook-output-log-policy",
)

# The event of Argo CD's that each of Helm's stands for.
ARGO_EVENTS = {
    "pre-install": "PreSync",
    "pre-upgrade": "PreSync",
    "post-install": "PostSync",
    "post-upgrade": "PostSync",
    "pre-delete": "PreDelete",
    "post-delete": "PostDelete",
}
_AFTER_EVENTS = {"post-install", "post-upgrade", "postsync"}
_BEFORE_EVENTS = {"pre-install", "pre-upgrade", "crd-install", "presync", "sync"}
_DELETE_EVENTS = {"pre-delete", "post-delete", "predelete", "postdelete"}


class Phase(IntEnum):
    """Orders copies by which one the cluster ends up with."""

    SKIPPED = 0
    TRANSIENT = 1
    BEFORE = 2
    PLAIN = 3
    AFTER = 4


def listed(annotation: str) -> list[str]:
    return [word.strip() for word in annotation.split(",") if word.strip()]


def is_install_event(event: str) -> bool:
    return event.lower() in _BEFORE_EVENTS | _AFTER_EVENTS


@dataclass
class Lifecycle:
    """What the hook annotations of one object say."""

    events: list[str]
    deleted_on_success: bool
    weight: int

    @classmethod
    def of(cls, obj: KubeObject) -> Self:
        """Argo CD's annotations override Helm's."""
        annotations = obj.annotations

        def words(*keys: str) -> list[str]:
            return [word for key in keys for word in listed(annotations.get(key, ""))]

        events = words(ARGO_HOOK) or words(HELM_HOOK)
        policies = words(HELM_DELETE_POLICY, ARGO_DELETE_POLICY)
        is_deleted = "hooksucceeded" in (policy.lower().replace("-", "") for policy in policies)
        weight = as_weight(annotations.get(SYNC_WAVE) or annotations.get(HELM_WEIGHT, ""))
        return cls(events, bool(events) and is_deleted, weight)

    @property
    def phase(self) -> Phase:
        if not self.events:
            return Phase.PLAIN
        if all(event.lower() == "skip" for event in self.events):
            return Phase.SKIPPED
        if self.deleted_on_success:
            return Phase.TRANSIENT
        if self._has(_AFTER_EVENTS):
            return Phase.AFTER
        return Phase.BEFORE if self.runs_before else Phase.TRANSIENT

    def _has(self, events: set[str]) -> bool:
        return any(event.lower() in events for event in self.events)

    @property
    def runs_before(self) -> bool:
        return self._has(_BEFORE_EVENTS)

    @property
    def runs_on_delete(self) -> bool:
        return self._has(_DELETE_EVENTS)

    def __str__(self) -> str:
        if not self.events:
            return "plain"
        return f"{','.join(self.events)} hook" + (", deleted on success" * self.deleted_on_success)


def as_weight(text: str) -> int:
    try:
        return int(text)
    except ValueError:
        return 0  # as Helm does
