"""One of several copies of an object."""

from __future__ import annotations

from ...krm import KubeObject
from ...model.lifecycle import ARGO_HOOK, HELM_HOOK, PLAIN, TRANSIENT, Lifecycle, listed
from ...model.webhook import abridged


class Copy:
    def __init__(self, obj: KubeObject, order: int) -> None:
        self.obj = obj
        self.order = order
        self.lifecycle = Lifecycle(obj)
        self.phase = self.lifecycle.phase
        self.lasts = self.phase != TRANSIENT
        self.is_plain = self.phase == PLAIN

    def rank(self, *, last_plain_wins: bool = False) -> tuple[int, int, int]:
        """The hook that runs last is the one that stays."""
        if self.is_plain:
            return self.phase, 0, self.order if last_plain_wins else -self.order
        return self.phase, self.lifecycle.weight, self.order

    def __str__(self) -> str:
        return f"{self.obj.place} ({self.lifecycle})"


def describe(copies: list[Copy]) -> str:
    return abridged([str(copy) for copy in copies], 3)


def join_events(survivor: Copy, copies: list[Copy]) -> None:
    """Make the surviving hook run whenever one of `copies` did."""
    for key in (HELM_HOOK, ARGO_HOOK):
        events = [event for copy in copies for event in listed(copy.obj.annotations.get(key, ""))]
        if set(events) - set(listed(survivor.obj.annotations.get(key, ""))):
            survivor.obj.set_metadata("annotations", key, ",".join(dict.fromkeys(events)))
