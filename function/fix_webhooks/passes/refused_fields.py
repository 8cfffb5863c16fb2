"""Fields that the API server drops and Config Sync refuses."""

from collections.abc import Iterator

from ..krm import Result
from ..model.endpoint import CRD
from ..model.identity import Scopes
from ..model.install import Install


def remove_namespaces(install: Install) -> Iterator[Result]:
    inventory = install.inventory
    objects = inventory.configurations
    if install.settings.target == "config-sync":
        scopes = Scopes(inventory)
        objects = inventory.deployed(
            o for o in inventory.objects if o.namespace and scopes.is_cluster_scoped(o)
        )
    for obj in objects:
        if obj.namespace:
            obj.namespace = ""
            message = "removed metadata.namespace: the kind is cluster-scoped"
            yield obj["metadata"]["namespace"].changed(message)


def remove_crd_status(install: Install) -> Iterator[Result]:
    if install.settings.target == "config-sync":
        for crd in install.inventory.mentioning("status", CRD):
            if "status" in crd:
                del crd["status"]
                yield crd["status"].changed("removed status, which Config Sync refuses")
