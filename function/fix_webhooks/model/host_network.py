"""Finds the pods behind `https://localhost`. Importing this imports `cryptography`."""

from collections.abc import Iterator

from ..krm import KubeObject
from .backend import Backends
from .endpoint import Endpoint
from .evidence import INJECT_FROM_CERTIFICATE, INJECT_FROM_SECRET
from .secrets import contents, decoded
from .workload import mounted_secrets
from .x509 import certificates_in, is_valid_for, path_to_trust


def serves(backends: Backends, workload: KubeObject, endpoint: Endpoint, host: str) -> bool:
    """Whether the workload mounts a certificate that the API server would accept at `host`."""
    annotations = endpoint.owner.annotations
    injected = annotations.get(INJECT_FROM_CERTIFICATE, "").rpartition("/")[2]
    from_secret = annotations.get(INJECT_FROM_SECRET, "").rpartition("/")[2]
    trusted = certificates_in(decoded(endpoint.ca_bundle.text()))
    namespace = backends.namespace_of(workload)
    for name in mounted_secrets(workload):
        for certificate in backends.certificates_for(name, namespace, near=workload):
            spec = certificate["spec"]
            names = spec["dnsNames"].texts() + spec["ipAddresses"].texts()
            if certificate in backends.referred_to("Certificate", injected, workload) or (
                (injected or from_secret) and host in names
            ):
                return True
        for pem in _entries(backends.referred_to("Secret", name, workload)):
            chain = certificates_in(pem)
            is_for_host = chain and is_valid_for(chain[0], host)
            if is_for_host and (name == from_secret or path_to_trust(chain, trusted)):
                return True
    return False


def _entries(secrets: list[KubeObject]) -> Iterator[bytes]:
    return (content for secret in secrets for _, content in contents(secret))
