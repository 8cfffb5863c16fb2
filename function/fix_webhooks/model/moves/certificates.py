"""Which of cert-manager's objects belong to an endpoint."""

import re

from ...krm import KubeObject
from ..backend import Backend
from ..endpoint import covers
from ..evidence import INJECT_FROM_CERTIFICATE, INJECT_FROM_SECRET, injectors
from ..install import Install
from ..inventory import Candidates
from ..workload import mounted_secrets
from .renaming import Address, Renaming

_GROUP = "cert-manager.io"
_SERVICE_HOST = r"([^.]+)\.([^.]+)\.svc(\..*)?"


def injected_from(owner: KubeObject, key: str) -> Address | None:
    namespace, _, name = injectors(owner).get(key, "").rpartition("/")
    return Address(namespace, name) if name else None


def dns_names(certificate: KubeObject) -> list[str]:
    return certificate["spec"]["dnsNames"].texts()


def service_host(backend: Backend) -> str:
    return f"{backend.name}.{backend.read_namespace}.svc"


class Certificates:
    """`key` is one of the two injection annotations that name an object."""

    def __init__(self, install: Install) -> None:
        self.install = install
        self.renaming = Renaming(install)
        self._inventory = install.inventory

    def at(self, address: Address, key: str, near: KubeObject) -> list[KubeObject]:
        kind = "Certificate" if key == INJECT_FROM_CERTIFICATE else "Secret"
        found = self._inventory.named(kind, address.name, address.namespace, near=near)
        return found or (self._issuing(address, near) if kind == "Secret" else [])

    def address(self, obj: KubeObject, key: str, backend: Backend) -> Address:
        """What the annotation would say to name `obj`."""
        address = self.renaming.address(obj, backend.read_namespace)
        if key == INJECT_FROM_SECRET and obj.kind != "Secret":
            return Address(address.namespace, obj["spec"]["secretName"].text())
        return address

    def beside(self, backend: Backend, key: str, near: KubeObject) -> list[KubeObject]:
        """All that the annotation could name in the backend's namespace."""
        inventory = self._inventory
        kinds = ("Certificate", "Secret") if key == INJECT_FROM_SECRET else ("Certificate",)
        spaces = dict.fromkeys((backend.read_namespace, ""))
        found = (obj for namespace in spaces for obj in inventory.in_namespace(namespace, *kinds))
        deployed = inventory.deployed(obj for obj in found if obj.group in ("", _GROUP))
        return Candidates(inventory, deployed).near(near)

    def sources(
        self, owner: KubeObject, backend: Backend, key: str = INJECT_FROM_CERTIFICATE
    ) -> list[KubeObject]:
        """What the annotation names or, if that is gone, what of the backend's was there."""
        old = injected_from(owner, key)
        if not old:
            return []
        witnesses = [backend.service] if backend.service else []
        return self.at(old, key, owner) or [
            obj
            for obj in self.beside(backend, key, owner)
            if self.renaming.was_at(old, obj, witnesses, self.address(obj, key, backend).name)
            and self._belongs_to(obj, backend)
        ]

    def _belongs_to(self, obj: KubeObject, backend: Backend) -> bool:
        if obj.kind == "Secret":
            return obj.name in self._mounted_secrets(backend)
        return (
            obj["spec"]["secretName"].text() in self._mounted_secrets(backend)
            or obj["spec"]["isCA"].value is True
            or covers(dns_names(obj), service_host(backend))
            or bool(self.former_addresses(obj, backend))
        )

    def mounted(self, backend: Backend) -> list[KubeObject]:
        """The Certificates whose Secrets the backend mounts."""
        if not (backend.service and self.install.backends.has_certificates):
            return []
        secrets = (Address(backend.read_namespace, name) for name in self._mounted_secrets(backend))
        return [found for secret in secrets for found in self._issuing(secret, backend.service)]

    def former_addresses(self, certificate: KubeObject, backend: Backend) -> list[Address]:
        """Those in `dnsNames` at which the backend's Service was, and no Service is now."""
        service = backend.service
        hosts = (re.fullmatch(_SERVICE_HOST, name) for name in dns_names(certificate))
        return [
            old
            for old in dict.fromkeys(Address(host[2], host[1]) for host in hosts if host)
            if service
            and self.renaming.was_at(old, service, [certificate])
            and not self._inventory.named("Service", old.name, old.namespace, near=service)
        ]

    def _mounted_secrets(self, backend: Backend) -> list[str]:
        workloads = self.install.backends.workloads(backend)
        return [name for workload in workloads for name in mounted_secrets(workload)]

    def _issuing(self, secret: Address, near: KubeObject) -> list[KubeObject]:
        return self.install.backends.certificates_for(secret.name, secret.namespace, near)
