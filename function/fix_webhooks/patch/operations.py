"""The JSON patch from one object to another, with a `test` before each edit."""

from collections.abc import Iterator
from typing import Any

from ..krm import Path
from ..model.text import json_pointer

Operation = dict[str, Any]

_ANNOTATIONS = ("metadata", "annotations")


def operations(old: Any, new: Any, path: Path = ()) -> Iterator[Operation]:
    if path == _ANNOTATIONS:
        # Kustomize keeps notes of its own here while it patches, so the mapping is always there.
        old, new = old or {}, new or {}
    if old == new:
        return
    if isinstance(old, dict) and isinstance(new, dict):
        yield from _of_mapping(old, new, path)
    elif path == ("webhooks",) and len(old) == len(new):
        for index, (before, after) in enumerate(zip(old, new, strict=True)):
            if before != after:
                yield from _identify(before, (*path, index))
                yield from operations(before, after, (*path, index))
    elif isinstance(old, list) and isinstance(new, list) and new[: len(old)] == old:
        yield _operation("test", path, old)
        yield from (_operation("add", (*path, "-"), item) for item in new[len(old) :])
    else:
        yield _operation("test", path, old)  # null also passes where the key is absent
        yield _operation("add" if old is None else "replace", path, new)


def _of_mapping(old: dict[str, Any], new: dict[str, Any], path: Path) -> Iterator[Operation]:
    for key in old | new:
        if key in new or (*path, key) == _ANNOTATIONS:
            yield from operations(old.get(key), new.get(key), (*path, key))
        else:
            yield _operation("test", (*path, key), old[key])
            yield {"op": "remove", "path": json_pointer((*path, key))}


def _identify(webhook: dict[str, Any], path: Path) -> Iterator[Operation]:
    """An edit is right only for this webhook, with its backend in this namespace."""
    yield _operation("test", (*path, "name"), webhook["name"])
    if namespace := ((webhook.get("clientConfig") or {}).get("service") or {}).get("namespace"):
        yield _operation("test", (*path, "clientConfig", "service", "namespace"), namespace)


def _operation(verb: str, path: Path, value: Any) -> Operation:
    return {"op": verb, "path": json_pointer(path), "value": value}
