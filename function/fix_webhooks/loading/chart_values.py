"""Joins `valuesInline` and a values file as Kustomize does, which is not as helm would."""

from typing import Any

import yaml

from ..krm import Stream


def joined_values(inline: dict[str, Any], file: Stream, *, inline_wins: bool) -> dict[str, Any]:
    own = {}
    if file.objects:
        spelled = next(filter(None, yaml.load_all(file.data, yaml.CBaseLoader)), None)
        own = _as_kustomize_reads(file.objects[0].root.value, spelled, keep_blanks=not inline_wins)
    return _merged(own, inline) if inline_wins else _merged(inline, own)


def _merged(below: dict[str, Any], above: dict[str, Any]) -> dict[str, Any]:
    """A null in `above` takes the key out, so that the chart's default returns."""
    merged = dict(below)
    for key, value in above.items():
        if value is None:
            merged.pop(key, None)
        elif isinstance(value, dict):
            lower = below.get(key)
            merged[key] = _merged(lower if isinstance(lower, dict) else {}, value)
        else:
            merged[key] = value
    return merged


def _as_kustomize_reads(value: Any, spelled: Any, *, keep_blanks: bool) -> Any:
    """There `no` and `on` are text, and a key with nothing after it is no entry."""
    if isinstance(value, dict) and isinstance(spelled, dict):
        return {
            key: _as_kustomize_reads(item, spelled.get(key), keep_blanks=keep_blanks)
            for key, item in value.items()
            if keep_blanks or (item, spelled.get(key)) != (None, "")
        }
    if isinstance(value, list) and isinstance(spelled, list):
        pairs = zip(value, spelled, strict=True)
        return [_as_kustomize_reads(*pair, keep_blanks=True) for pair in pairs]
    is_word = isinstance(value, bool) and str(spelled).lower() not in ("true", "false", "none")
    return spelled if is_word else value
