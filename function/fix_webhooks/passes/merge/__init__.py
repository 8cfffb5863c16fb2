"""Resolves objects that are in the input more than once, by following Helm's lifecycle."""

from collections.abc import Iterator

from ...krm import Result
from ...model.identity import duplicates
from ...model.install import Install


def merge_duplicates(install: Install) -> Iterator[Result]:
    if groups := list(duplicates(install.inventory)):
        from .groups import merge_groups  # most installs have no duplicate

        yield from merge_groups(install, groups)
