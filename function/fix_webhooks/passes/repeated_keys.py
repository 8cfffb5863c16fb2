"""A key written twice in a webhook configuration stops Kustomize."""

from __future__ import annotations

from collections.abc import Iterator

from ..krm import Result, format_path
from ..model.install import Install


def collapse_repeated_keys(install: Install) -> Iterator[Result]:
    for config in install.inventory.configurations:
        for field, are_equal in list(config.repeated_keys()):
            name = format_path(field.path)
            if are_equal:
                field.set(field)  # an edited mapping is written with each key once
                yield field.changed(f"removed a repeat of the key {name}")
            else:
                yield field.result("error", f"{name} is written twice, with different values")
