"""A webhook configuration has no namespace, and Config Sync rejects one that names any."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ..krm import Result
    from ..model.install import Install


def remove_namespaces(install: Install) -> Iterator[Result]:
    for config in install.inventory.configurations():
        if config.namespace:
            namespace = config["metadata"]["namespace"]
            config.namespace = ""
            yield namespace.changed("removed metadata.namespace: the kind is cluster-scoped")
            namespace.delete()
