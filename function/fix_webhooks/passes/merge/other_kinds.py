"""Keeps one whole copy of an object whose parts cannot be merged."""

from collections.abc import Callable, Hashable, Iterator

from ...krm import Result
from ...model.inventory import Inventory
from ...model.lifecycle import Lifecycle, Phase
from ..edits import make_plain
from .copies import Copy, body, content, describe, join_metadata
from .hooks import RUNNING_KINDS, join_hooks


def runs_a_job_before(inventory: Inventory) -> set[Hashable]:
    """The scopes in which a Job or a Pod runs before the plain objects are applied."""
    hooks = inventory.mentioning("/hook", *RUNNING_KINDS)
    return {inventory.tree.scope_of(obj) for obj in hooks if Lifecycle.of(obj).runs_before}


def keep_one(copies: list[Copy], *, has_early_job: bool) -> Iterator[Result]:
    applied = [copy for copy in copies if copy.phase != Phase.SKIPPED] or copies
    for copy in copies:
        if copy.phase == Phase.SKIPPED and applied is not copies:
            copy.obj.remove()
            yield copy.obj.root.changed(f"removed this copy, since Argo CD applies {applied[0]}")
    if len(applied) == 1:
        return
    plain = _alike([copy for copy in applied if copy.is_plain], lambda copy: content(copy.obj))
    hooks = [copy for copy in applied if not copy.is_plain]
    # Each copy of a Job is a run, which a plain object would not make.
    if len(plain) == 1 and not (hooks and copies[0].obj.kind in RUNNING_KINDS):
        yield from _keep_the_lasting_one(applied, has_early_job=has_early_job)
        return
    groups = plain + [
        group for same in _alike(hooks, lambda copy: body(copy.obj)) for group in _agreeing(same)
    ]
    yield from (_collapse(group) for group in groups if len(group) > 1)
    if len(groups) > 1:
        first, second, *_ = (copy for copy in applied if not copy.obj.is_removed)
        yield second.obj.root.result(
            "warning",
            f"this copy ({second.lifecycle}) differs from {first}, so both stay; "
            "Kustomize and Config Sync will refuse them until one is renamed or removed",
            action="unresolved",
        )


def _keep_the_lasting_one(copies: list[Copy], *, has_early_job: bool) -> Iterator[Result]:
    """For copies of which some are plain, and those equal."""
    survivor = max(copies, key=lambda copy: copy.rank())
    early = [copy for copy in copies if copy.lifecycle.runs_before]
    for copy in copies:
        if copy.lifecycle.runs_before and not has_early_job:
            message = "is no longer made before the install, so a pre-install Job cannot rely on it"
            yield copy.obj.root.result("warning", message)
        elif copy.phase < Phase.PLAIN and not _are_equal(copy, survivor):
            message = (
                f"left out this copy ({copy.lifecycle}), which differs from the one that lasts"
            )
            yield copy.obj.root.result("warning", message)
    if early and has_early_job:
        join_hooks(survivor, copies)
        yield _keep(survivor, copies, "as a hook, since a pre-install Job may need it")
    else:
        make_plain(survivor.obj)
        yield _keep(survivor, copies, "as a plain object")


def _collapse(group: list[Copy]) -> Result:
    if any(copy.lasts for copy in group):
        survivor = max(group, key=lambda copy: copy.rank())
    else:  # with the others' events, it must still be deleted wherever they were
        survivor = max(group, key=lambda copy: (copy.lifecycle.deleted_on_success, copy.rank()))
    join_hooks(survivor, group)
    join_metadata(survivor, group)
    return _keep(survivor, group, "as a plain object" if survivor.is_plain else "as a hook")


def _keep(survivor: Copy, copies: list[Copy], outcome: str) -> Result:
    others = [copy for copy in copies if copy is not survivor]
    for copy in others:
        copy.obj.remove()
    message = f"kept this copy ({survivor.lifecycle}) {outcome}, and removed {describe(others)}"
    return survivor.obj.root.changed(message)


def _alike(copies: list[Copy], essence: Callable[[Copy], Hashable]) -> list[list[Copy]]:
    groups: dict[Hashable, list[Copy]] = {}
    for copy in copies:
        groups.setdefault(essence(copy), []).append(copy)
    return list(groups.values())


def _agreeing(copies: list[Copy]) -> list[list[Copy]]:
    """One group, unless the copies give a label or an annotation two values."""
    pairs = {pair for copy in copies for pair in copy.metadata().items()}
    if len(dict(pairs)) == len(pairs):
        return [copies]
    return _alike(copies, lambda copy: frozenset(copy.metadata().items()))


def _are_equal(one: Copy, other: Copy) -> bool:
    return body(one.obj) == body(other.obj) and len(_agreeing([one, other])) == 1
