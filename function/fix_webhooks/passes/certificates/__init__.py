"""The settings `certificates` and `previous`, which make two renders give one result."""

from collections.abc import Iterator

from ...krm import Result
from ...model.install import Install


def settle_certificates(install: Install) -> Iterator[Result]:
    if install.settings.needs_second_render or install.context.again is not None:
        from .settling import settle  # imports cryptography

        yield from settle(install)
