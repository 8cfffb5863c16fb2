"""A key written twice in a webhook configuration stops Kustomize."""

from __future__ import annotations

from ..krm.results import format_path

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ..krm import Result
    from ..model.install import Install


def collapse_repeated_keys(install: Install) -> Iterator[Result]:
    for config in install.inventory.configurations():
        for field, are_equal in list(config.repeated_keys()):
            name = format_path(field.path)
            if are_equal:
                yield field.changed(f"removed a repeat of the key {name}")
                field.set(field.reread().value)
            else:
                yield field.result("error", f"{name} is written twice, with different values")
