"""A webhook configuration has no namespace, and Config Sync rejects one that names any."""

from __future__ import annotations

from collections.abc import Iterator

from ..krm import Result
from ..model.install import Install


def remove_namespaces(install: Install) -> Iterator[Result]:
    for config in install.inventory.configurations:
        if config.namespace:
            config.namespace = ""
            yield config["metadata"]["namespace"].changed(
                "removed metadata.namespace: the kind is cluster-scoped"
            )
