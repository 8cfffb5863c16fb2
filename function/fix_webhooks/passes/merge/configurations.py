"""Merges the copies of one webhook configuration, webhook by webhook."""

from collections.abc import Iterator

from ...krm import Field, Result, format_path
from ...model.defaults import as_stored, differing_paths
from ...model.exclusions import RECORDS, Record, is_excluded
from ...model.install import Install
from ...model.lifecycle import Phase
from ...model.webhook import Webhook, entry_name
from ..edits import make_plain, save_record
from .collisions import ca_conflict, name_collision
from .copies import Copy, describe, join_metadata
from .hooks import join_hooks

# By webhook name and copy, the entries of that name. Only v1beta1 allows more than one.
Entries = dict[str, dict[Copy, list[Field]]]

_CHOOSE = "remove one, or set onConflict to first or last"


def merge_configurations(install: Install, copies: list[Copy]) -> Iterator[Result]:
    on_conflict = install.settings.on_conflict

    def rank(copy: Copy) -> tuple[int, int, int]:
        return copy.rank(last_plain_wins=on_conflict == "last")

    lasting = [copy for copy in copies if copy.lasts]
    if on_conflict != "error":
        version = lasting[0 if on_conflict == "first" else -1].obj.api_version
        lasting = [copy for copy in lasting if copy.obj.api_version == version]
    entries = _entries(lasting)
    winners = {name: max(by_copy, key=rank) for name, by_copy in entries.items()}
    problems = list(_version_conflict(lasting)) or [
        *_conflicts(entries, on_conflict),
        *ca_conflict(install, sorted(lasting, key=rank, reverse=True), winners),
    ]
    yield from problems
    if any(problem.severity == "error" for problem in problems):
        return
    yield from name_collision(lasting)

    survivor = max(lasting, key=rank)
    others = [copy for copy in copies if copy is not survivor]
    merged = set(lasting)
    yield from _left_out([copy for copy in others if copy not in merged], entries)

    for name, winner in winners.items():
        if winner.phase == Phase.AFTER and not _was_plain_already(entries[name], winner):
            install.promoted.add((survivor.obj, name))
    records = {key: _joined_record(key, entries, winners) for key in RECORDS}
    webhooks = [entry for name, winner in winners.items() for entry in entries[name][winner]]
    if webhooks != survivor.obj["webhooks"].items():
        survivor.obj["webhooks"].replace_items(webhooks)
    join_metadata(survivor, sorted(lasting, key=rank, reverse=True))
    for key, record in records.items():
        save_record(survivor.obj, key, record)
    if survivor.phase == Phase.BEFORE:
        join_hooks(survivor, copies)  # a pre-install Job may need it, so it stays a hook
    else:
        make_plain(survivor.obj)
    for copy in others:
        copy.obj.remove()
    outcome = "one hook" if survivor.phase == Phase.BEFORE else "one plain configuration"
    yield survivor.obj.root.changed(
        f"merged {len(copies)} copies into {outcome}: this one ({survivor.lifecycle}) "
        f"outranks {describe(others)}"
    )


def _entries(copies: list[Copy]) -> Entries:
    entries: Entries = {}
    for copy in copies:
        for entry in copy.obj["webhooks"].items():
            entries.setdefault(entry_name(entry), {}).setdefault(copy, []).append(entry)
    return entries


def _stored(entries: list[Field]) -> object:
    return as_stored(entries[0]) if len(entries) == 1 else [as_stored(e) for e in entries]


def _version_conflict(lasting: list[Copy]) -> Iterator[Result]:
    first = lasting[0].obj
    other = next((copy.obj for copy in lasting if copy.obj.api_version != first.api_version), None)
    if other:
        message = (
            f"this copy is {other.api_version}, and the one at {first.place} {first.api_version}"
        )
        yield other["apiVersion"].result("error", f"{message}; {_CHOOSE}")


def _conflicts(entries: Entries, on_conflict: str) -> Iterator[Result]:
    for name, by_copy in entries.items():
        plain = [found for copy, found in by_copy.items() if copy.is_plain]
        for other in plain[1:]:
            paths = [
                format_path(p) or "number"
                for p in differing_paths(_stored(plain[0]), _stored(other))
            ]
            if paths:
                message = (
                    f"webhook {name} differs from its plain copy at {plain[0][0].place} "
                    f"in {', '.join(paths)}"
                )
                if on_conflict == "error":
                    yield other[0].result("error", f"{message}; {_CHOOSE}")
                else:
                    yield other[0].result(
                        "warning", f"{message}; onConflict keeps the {on_conflict}"
                    )
                break


def _left_out(dropped: list[Copy], kept: Entries) -> Iterator[Result]:
    for name, by_copy in _entries(dropped).items():
        if name not in kept:
            copy, found = next(iter(by_copy.items()))
            why = (
                f"is {copy.obj.api_version}" if copy.lasts else f"does not last ({copy.lifecycle})"
            )
            yield found[0].result("warning", f"left out webhook {name}: its only copy {why}")


def _was_plain_already(by_copy: dict[Copy, list[Field]], winner: Copy) -> bool:
    """Then no ordering protected the webhook, and the merge takes none away."""
    stored = _stored(by_copy[winner])
    return any(copy.is_plain and _stored(found) == stored for copy, found in by_copy.items())


def _joined_record(annotation: str, entries: Entries, winners: dict[str, Copy]) -> Record:
    """What any copy recorded, as long as the webhook that stays has that exclusion."""
    copies = {copy for by_copy in entries.values() for copy in by_copy}
    records = {copy: Record.read(copy.obj, annotation) for copy in copies}
    joined = Record({})
    for name, winner in winners.items():
        for copy in entries[name]:
            for namespace in records[copy].namespaces(name):
                if copy is winner or is_excluded(Webhook(entries[name][winner][0]), namespace):
                    joined.add(name, namespace)
    return joined
