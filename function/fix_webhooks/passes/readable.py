"""Says what the other passes cannot read, or must leave alone."""

from collections.abc import Iterator

from ..krm import KrmError, Result
from ..model.file_tree import looks_like_a_patch
from ..model.install import Install
from ..model.webhook import CONFIGURATION_KINDS, is_configuration


def refuse_unreadable(install: Install) -> Iterator[Result]:
    for owner in install.endpoint_owners():
        try:
            for endpoint in install.endpoints_of(owner):
                install.read_whole(endpoint)
        except KrmError as error:
            yield from error.results
            install.set_aside.add(owner)


def warn_of_unlisted(install: Install) -> Iterator[Result]:
    tree = install.inventory.tree
    for config in filter(is_configuration, install.inventory.of_kind(*CONFIGURATION_KINDS)):
        if tree.is_unlisted(config) and not (
            tree.is_other_input(config) or looks_like_a_patch(config)
        ):
            message = "left alone, because no kustomization lists this file under resources"
            yield config.root.result("warning", message)
