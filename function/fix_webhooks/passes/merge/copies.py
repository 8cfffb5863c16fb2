"""One of several copies of an object, and how copies are compared."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import Any, Self

from ...krm import KubeObject
from ...model.identity import own_annotations
from ...model.lifecycle import HOOK_ANNOTATIONS, SYNC_WAVE, Lifecycle, Phase
from ...model.webhook import abridged


@dataclass(eq=False)
class Copy:
    """One object among those of its identity."""

    obj: KubeObject
    order: int
    lifecycle: Lifecycle
    phase: Phase

    @classmethod
    def of(cls, obj: KubeObject, order: int) -> Self:
        lifecycle = Lifecycle.of(obj)
        return cls(obj, order, lifecycle, lifecycle.phase)

    @property
    def lasts(self) -> bool:
        return self.phase > Phase.TRANSIENT

    @property
    def is_plain(self) -> bool:
        return self.phase == Phase.PLAIN

    def rank(self, *, last_plain_wins: bool = False) -> tuple[int, int, int]:
        """The hook that runs last is the one that stays."""
        if self.is_plain:
            return self.phase, 0, self.order if last_plain_wins else -self.order
        return self.phase, self.lifecycle.weight, self.order

    def metadata(self) -> dict[tuple[str, str], str]:
        """By section and key, the labels and annotations that do not say when it is applied."""
        timing = (*HOOK_ANNOTATIONS, *(() if self.is_plain else (SYNC_WAVE,)))
        return {("labels", key): value for key, value in self.obj.labels.items()} | {
            ("annotations", key): value
            for key, value in own_annotations(self.obj).items()
            if key not in timing
        }

    def __str__(self) -> str:
        return f"{self.obj.place} ({self.lifecycle})"


def describe(copies: list[Copy]) -> str:
    return abridged([str(copy) for copy in copies], 3)


def join_metadata(survivor: Copy, copies: list[Copy]) -> None:
    """Gives the survivor the labels and annotations that it lacks. The earlier copy wins."""
    for copy in copies:
        for (section, key), value in copy.metadata().items():
            if key not in survivor.obj["metadata"][section]:
                survivor.obj.set_metadata(section, key, value)


def body(obj: KubeObject) -> Hashable:
    """All but the namespace, the labels and the annotations."""
    data = obj.root.mapping()
    metadata = obj["metadata"].mapping().items()
    skipped = ("namespace", "labels", "annotations")
    data["metadata"] = {k: v for k, v in metadata if v is not None and k not in skipped}
    return _hashable(data)


def content(obj: KubeObject) -> Hashable:
    """All but the namespace and an orchestrator's bookkeeping."""
    return body(obj), _hashable(obj.labels), _hashable(own_annotations(obj))


def _hashable(value: Any) -> Hashable:
    if isinstance(value, dict):
        return frozenset((key, _hashable(item)) for key, item in value.items())
    if isinstance(value, list):
        return tuple(map(_hashable, value))
    return isinstance(value, bool), value  # to Python, true is 1
