"""The references that Kustomize leaves behind when it moves or renames an install."""

from collections.abc import Iterator

from ..endpoint import Endpoint
from ..install import Install
from .certificates import Certificates
from .conversion import stale_service
from .renaming import StaleReference
from .to_certificates import stale_dns_names, stale_injections, stale_issuers

__all__ = ["References", "StaleReference"]


class References:
    def __init__(self, install: Install) -> None:
        self._backends = install.backends
        self._certificates = Certificates(install)

    def to_service(self, endpoint: Endpoint) -> StaleReference | None:
        return stale_service(self._certificates, endpoint)

    def to_certificates(self, endpoint: Endpoint) -> Iterator[StaleReference]:
        certificates = self._certificates
        backend = self._backends.known(endpoint)
        if backend and certificates.renaming.is_final(endpoint.owner):
            for find in (stale_injections, stale_dns_names, stale_issuers):
                yield from find(certificates, endpoint, backend)
