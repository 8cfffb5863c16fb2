"""The fields that are made at render time: those in which two renders of one input differ."""

from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from ..krm import Field, KrmError, KubeObject, Path, Stream, format_path, is_bookkeeping
from .identity import full_name, identity
from .install import Install
from .webhook import abridged, is_configuration

Spot = tuple[KubeObject, Path]


def spot(field: Field) -> Spot:
    """A field, as a key."""
    return field.owner, field.path


@dataclass
class Difference:
    field: Field
    other: Any  # its value in the second render


def differences(install: Install) -> list[Difference]:
    """Empty without a second render.

    The renders are compared as they were read, and each field is then found in what the merge left.
    """
    again = install.context.again
    if again is None:
        return []
    as_read = (Stream(stream.data, stream.file) for stream in install.resources.streams)
    first, second = _by_identity(install, as_read), _by_identity(install, again)
    _require_same_objects(first, second)
    changing: dict[Hashable, list[tuple[Path, Any, Any]]] = {}
    for key, copies in first.items():
        for one, other in zip(copies, second[key], strict=True):
            if one.has_same_text(other):
                continue
            if found := list(_compare(_comparable(one), _comparable(other), ())):
                changing.setdefault(key, []).extend(found)
    inventory = install.inventory
    owners = inventory.deployed(o for o in inventory.objects if identity(inventory, o) in changing)
    located = (d for obj in owners for d in _locate(obj, changing[identity(inventory, obj)]))
    return list({spot(difference.field): difference for difference in located}.values())


def by_owner(fields: Iterable[Field]) -> list[list[Field]]:
    groups: dict[KubeObject, list[Field]] = {}
    for field in fields:
        groups.setdefault(field.owner, []).append(field)
    return list(groups.values())


def paths_of(fields: list[Field]) -> str:
    return ", ".join(format_path(field.path) for field in fields)


def _by_identity(install: Install, streams: Iterable[Stream]) -> dict[Hashable, list[KubeObject]]:
    objects: dict[Hashable, list[KubeObject]] = {}
    for obj in (obj for stream in streams for obj in stream.objects if obj.kind):
        objects.setdefault(identity(install.inventory, obj), []).append(obj)
    return objects


def _require_same_objects(
    first: dict[Hashable, list[KubeObject]], second: dict[Hashable, list[KubeObject]]
) -> None:
    extra = {
        side: [obj for key, copies in own.items() for obj in copies[len(other.get(key, ())) :]]
        for side, own, other in (("first", first, second), ("second", second, first))
    }
    if odd := extra["first"] + extra["second"]:
        lists = (
            f"only the {side} has {abridged(list(map(full_name, objects)), 3)}"
            for side, objects in extra.items()
            if objects
        )
        raise KrmError(
            f"the two renders do not have the same objects: {'; '.join(lists)}. Render both with "
            "the same values, and leave out objects with random names (--skip-tests may do that)",
            odd[0].place,
        )


def _webhook_positions(config: KubeObject) -> dict[str, int]:
    return {entry["name"].text(): i for i, entry in enumerate(config["webhooks"].items())}


def _comparable(obj: KubeObject) -> dict[str, Any]:
    """Webhooks go by name, since a merge moves them. Where an object was read does not count."""
    value = obj.root.mapping()
    if is_configuration(obj):
        value["webhooks"] = {n: value["webhooks"][i] for n, i in _webhook_positions(obj).items()}
    annotations = obj["metadata"]["annotations"].mapping()
    own = {key: text for key, text in annotations.items() if not is_bookkeeping(key)}
    return value | {"metadata": obj["metadata"].mapping() | {"annotations": own}}


def _compare(one: Any, other: Any, path: Path) -> Iterator[tuple[Path, Any, Any]]:
    if one == other:
        return
    if isinstance(one, dict) and isinstance(other, dict):
        for key in one | other:
            yield from _compare(one.get(key), other.get(key), (*path, key))
    elif isinstance(one, list) and isinstance(other, list) and len(one) == len(other):
        for index, (mine, theirs) in enumerate(zip(one, other, strict=True)):
            yield from _compare(mine, theirs, (*path, index))
    elif one == one:  # NaN differs even from itself
        yield path, one, other


def _locate(obj: KubeObject, changing: list[tuple[Path, Any, Any]]) -> Iterator[Difference]:
    """What only a dropped copy had is gone."""
    positions = _webhook_positions(obj) if is_configuration(obj) else {}
    for path, value, other in changing:
        if positions and path[0] == "webhooks" and path[1:]:
            index = positions.get(str(path[1]))
            path = ("webhooks",) if index is None else ("webhooks", index, *path[2:])
        try:
            field = obj.root.at(*path)
        except (KrmError, IndexError):
            continue
        if value is None or isinstance(value, (dict, list)) or field == value:
            yield Difference(field, other)
