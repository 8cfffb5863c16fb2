"""Keeps one whole copy of an object whose parts cannot be merged."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any

from ...krm import Result, is_bookkeeping
from ...model.lifecycle import make_plain
from .copies import Copy, describe, join_events


def keep_one(copies: list[Copy]) -> Iterator[Result]:
    plain = [copy for copy in copies if copy.is_plain]
    if len(_alike(plain, _content)) == 1:
        yield from _keep_as_plain(copies)
        return
    groups = _alike(plain, _content) + _alike([c for c in copies if not c.is_plain], _body)
    for group in groups:
        if len(group) > 1:
            yield _collapse(group)
    if len(groups) > 1:
        first, *others = sorted(
            (next(copy for copy in group if not copy.obj.is_removed) for group in groups),
            key=lambda copy: copy.order,
        )
        yield others[0].obj.root.result(
            "warning",
            f"this copy ({others[0].lifecycle}) differs from {first}, so both stay; "
            "Kustomize and Config Sync will refuse them until one is renamed or removed",
            action="unresolved",
        )


def _keep_as_plain(copies: list[Copy]) -> Iterator[Result]:
    survivor = max(copies, key=lambda copy: copy.rank())
    others = [copy for copy in copies if copy is not survivor]
    for copy in copies:
        if copy.lifecycle.runs_before:
            message = "is no longer made before the install, so a pre-install Job cannot rely on it"
            yield copy.obj.root.result("warning", message)
        elif not copy.lasts and _body(copy) != _body(survivor):
            message = (
                f"left out this copy ({copy.lifecycle}), which differs from the one that lasts"
            )
            yield copy.obj.root.result("warning", message)
    yield _keep(survivor, others, "as a plain object")
    make_plain(survivor.obj)


def _collapse(group: list[Copy]) -> Result:
    lasting = [copy for copy in group if copy.lasts]
    if lasting:
        survivor = max(lasting, key=lambda copy: copy.rank())
    else:  # with the others' events, it must still be deleted wherever they were
        survivor = max(group, key=lambda copy: (copy.lifecycle.deleted_on_success, copy.rank()))
    outcome = "as a plain object" if survivor.is_plain else "as a hook"
    result = _keep(survivor, [copy for copy in group if copy is not survivor], outcome)
    join_events(survivor, lasting or group)
    return result


def _keep(survivor: Copy, others: list[Copy], outcome: str) -> Result:
    message = f"kept this copy ({survivor.lifecycle}) {outcome}, and removed {describe(others)}"
    for copy in others:
        copy.obj.remove()
    return survivor.obj.root.changed(message)


def _alike(copies: list[Copy], essence: Callable[[Copy], Any]) -> list[list[Copy]]:
    groups: dict[object, list[Copy]] = {}
    for copy in copies:
        groups.setdefault(_hashable(essence(copy)), []).append(copy)
    return list(groups.values())


def _hashable(node: Any) -> object:
    if isinstance(node, dict):
        return frozenset((key, _hashable(value)) for key, value in node.items())
    if isinstance(node, list):
        return tuple(map(_hashable, node))
    return isinstance(node, bool), node  # to Python, true is 1


def _body(copy: Copy) -> dict[str, Any]:
    return {key: value for key, value in copy.obj.root.mapping().items() if key != "metadata"}


def _content(copy: Copy) -> dict[str, Any]:
    obj = copy.obj
    metadata = {key: value for key, value in obj["metadata"].mapping().items() if value is not None}
    annotations = {key: text for key, text in obj.annotations.items() if not is_bookkeeping(key)}
    metadata |= {"namespace": None, "labels": obj.labels, "annotations": annotations}
    return _body(copy) | {"metadata": metadata}
