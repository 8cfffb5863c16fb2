"""Kustomize quotes `no`, `yes`, `on` and `off` in a function's config, which turns them to text."""

import os
from collections.abc import Iterator

from ..krm import Field, UsageError, format_path, is_boolean_word
from .kustomization import Kustomization


def as_typed(config: Field) -> Field:
    """The config as its file has it, where that could change what a chart gets."""
    charts = config["spec"]["helmCharts"] if config["spec"].is_mapping else None
    if charts is None or not charts.is_list:
        return config
    values = (chart["valuesInline"] for chart in charts.items() if chart.is_mapping)
    unclear = next((word for field in values for word in _boolean_words(field)), None)
    kustomization = Kustomization.find(os.curdir)
    if unclear is None or kustomization is None:
        return config
    name = config["metadata"]["name"].text()
    found = kustomization.configs_named(name, "generators", "transformers")
    if len(found) == 1:
        return found[0].root
    raise UsageError(
        f"{format_path(unclear.path[2:])} is {unclear.text()}, which may be text or a boolean "
        "once Kustomize has quoted it; write true or false, or put text in a valuesFile"
    )


def _boolean_words(field: Field) -> Iterator[Field]:
    if field.is_mapping or field.is_list:
        for child in field.items() if field.is_list else map(field.at, field.keys()):
            yield from _boolean_words(child)
    elif isinstance(word := field.value, str) and word.lower() not in ("true", "false"):
        yield from [field] if is_boolean_word(word) else []
