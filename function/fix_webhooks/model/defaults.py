"""A webhook as the API server stores it, so that two spellings of it compare equal."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from ..krm import Field, Path
from .webhook import MUTATING, is_beta

_V1 = {"failurePolicy": "Fail", "matchPolicy": "Equivalent", "timeoutSeconds": 10}
_V1BETA1 = {
    "failurePolicy": "Ignore",
    "matchPolicy": "Exact",
    "timeoutSeconds": 30,
    "sideEffects": "Unknown",
    "admissionReviewVersions": ["v1beta1"],
}


def as_stored(entry: Field) -> dict[str, Any]:
    """`entry` is one item of `webhooks`."""
    stored: dict[str, Any] = (_V1BETA1 if is_beta(entry.owner) else _V1) | pruned(entry.mapping())
    if entry.owner.kind == MUTATING:
        stored.setdefault("reinvocationPolicy", "Never")
    if rules := entry["rules"].items():
        stored["rules"] = [{"scope": "*"} | pruned(rule.mapping()) for rule in rules]
    client = entry["clientConfig"]
    if client["service"].mapping():
        stored["clientConfig"].setdefault("service", {}).setdefault("port", 443)
    if client["caBundle"].exists:
        ca_bundle = "".join(client["caBundle"].text().splitlines())
        stored["clientConfig"] = pruned(stored["clientConfig"] | {"caBundle": ca_bundle or None})
    return stored


def pruned(node: Any) -> Any:
    """Null, an empty list and an empty mapping are all the same as absent."""
    if isinstance(node, dict):
        entries = ((key, pruned(value)) for key, value in node.items())
        return {key: value for key, value in entries if value not in (None, [], {})}
    return [pruned(item) for item in node] if isinstance(node, list) else node


def differing_paths(left: Any, right: Any, path: Path = ()) -> Iterator[Path]:
    """Lists are compared whole, as the server replaces them whole."""
    if left == right:
        return
    if isinstance(left, dict | None) and isinstance(right, dict | None):
        left, right = left or {}, right or {}
        for key in left | right:
            yield from differing_paths(left.get(key), right.get(key), (*path, key))
    else:
        yield path
