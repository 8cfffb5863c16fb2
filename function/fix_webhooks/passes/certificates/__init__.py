"""The settings `certificates` and `previous`."""

from collections.abc import Iterator

from ...krm import Result
from ...model.install import Install


def settle_certificates(install: Install) -> Iterator[Result]:
    yield from ()
