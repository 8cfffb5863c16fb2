"""Makes one hook stand in for several."""

from ...model.lifecycle import (
    ARGO_DELETE_POLICY,
    ARGO_EVENTS,
    ARGO_HOOK,
    HELM_DELETE_POLICY,
    HELM_HOOK,
    HELM_WEIGHT,
    SYNC_WAVE,
    Phase,
    as_weight,
    is_install_event,
    listed,
)
from .copies import Copy

RUNNING_KINDS = ("Job", "Pod")
_RECREATE = {HELM_DELETE_POLICY: "before-hook-creation", ARGO_DELETE_POLICY: "BeforeHookCreation"}


def join_hooks(survivor: Copy, copies: list[Copy]) -> None:
    """The survivor then exists whenever one of `copies` did, and as early."""
    hooks = [copy for copy in copies if not copy.is_plain and copy.phase != Phase.SKIPPED]
    obj = survivor.obj
    # What lasts is still there at a delete or a test. Argo CD would not sync it with such an event.
    needs_every_event = obj.kind in RUNNING_KINDS or not survivor.lasts
    before = obj.annotations
    for key in (HELM_HOOK, ARGO_HOOK):
        if any(key in copy.obj.annotations for copy in hooks):
            own = listed(before.get(key, ""))
            events = [
                event
                for copy in hooks
                for event in _events(copy, key)
                if needs_every_event or is_install_event(event) or event in own
            ]
            if set(events) - set(own):
                obj.set_metadata("annotations", key, ",".join(dict.fromkeys(events)))
    if obj.annotations != before and not survivor.lifecycle.deleted_on_success:
        _allow_recreation(survivor)
    _take_lowest_weight(survivor, hooks)


def _events(copy: Copy, key: str) -> list[str]:
    """Argo CD reads Helm's events only where it has none of its own."""
    annotations = copy.obj.annotations
    if key in annotations or key == HELM_HOOK:
        return listed(annotations.get(key, ""))
    return [ARGO_EVENTS[event] for event in listed(annotations[HELM_HOOK]) if event in ARGO_EVENTS]


def _allow_recreation(survivor: Copy) -> None:
    """At its second event it is already there. With no policy at all, the default replaces it."""
    for key, policy in _RECREATE.items():
        policies = listed(survivor.obj.annotations.get(key, ""))
        if policies and policy not in policies:
            survivor.obj.set_metadata("annotations", key, ",".join([*policies, policy]))


def _take_lowest_weight(survivor: Copy, hooks: list[Copy]) -> None:
    annotations = [copy.obj.annotations for copy in hooks]
    weights = {HELM_WEIGHT: [as_weight(found.get(HELM_WEIGHT, "")) for found in annotations]}
    if any(SYNC_WAVE in found for found in (survivor.obj.annotations, *annotations)):
        weights[SYNC_WAVE] = [copy.lifecycle.weight for copy in hooks]
    for key, found in weights.items():
        own = survivor.obj.annotations
        if found and min(found) != as_weight(own.get(key) or own.get(HELM_WEIGHT, "")):
            survivor.obj.set_metadata("annotations", key, str(min(found)))
