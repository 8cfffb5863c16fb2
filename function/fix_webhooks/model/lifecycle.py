"""When Helm or Argo CD would apply an object, and whether it would stay."""

from __future__ import annotations

from ..krm import KubeObject

HELM_HOOK = "helm.sh/hook"
ARGO_HOOK = "argocd.argoproj.io/hook"
_DELETE_POLICIES = ("helm.sh/hook-delete-policy", "argocd.argoproj.io/hook-delete-policy")
HOOK_ANNOTATIONS = (
    HELM_HOOK,
    ARGO_HOOK,
    *_DELETE_POLICIES,
    "helm.sh/hook-weight",
    "helm.sh/hook-output-log-policy",
)

TRANSIENT, BEFORE, PLAIN, AFTER = range(4)

_AFTER_EVENTS = {"post-install", "post-upgrade", "postsync"}
_BEFORE_EVENTS = {"pre-install", "pre-upgrade", "crd-install", "presync", "sync"}
_DELETE_EVENTS = {"pre-delete", "post-delete", "predelete", "postdelete"}


def listed(annotation: str) -> list[str]:
    return [word.strip() for word in annotation.split(",") if word.strip()]


class Lifecycle:
    """`phase` orders copies by which one the cluster ends up with."""

    __slots__ = ("deleted_on_success", "events", "phase", "weight")

    def __init__(self, obj: KubeObject) -> None:
        annotations = obj.annotations

        def words(*keys: str) -> list[str]:
            return [word for key in keys for word in listed(annotations.get(key, ""))]

        self.events = words(HELM_HOOK, ARGO_HOOK)
        policies = {policy.lower().replace("-", "") for policy in words(*_DELETE_POLICIES)}
        self.deleted_on_success = bool(self.events) and "hooksucceeded" in policies
        self.weight = _weight(words("argocd.argoproj.io/sync-wave", "helm.sh/hook-weight"))
        if not self.events:
            self.phase = PLAIN
        elif self.deleted_on_success:
            self.phase = TRANSIENT
        elif self._has(_AFTER_EVENTS):
            self.phase = AFTER
        else:
            self.phase = BEFORE if self.runs_before else TRANSIENT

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


def _weight(words: list[str]) -> int:
    try:
        return int(words[0]) if words else 0
    except ValueError:
        return 0  # as Helm does


def make_plain(obj: KubeObject) -> None:
    for annotation in HOOK_ANNOTATIONS:
        obj.set_metadata("annotations", annotation, None)
