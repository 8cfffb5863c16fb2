"""Would the API server's TLS handshake with an endpoint's backend succeed?"""

from collections.abc import Sequence
from datetime import datetime, timedelta

from cryptography.x509 import Certificate

from ..krm import KubeObject
from ..model.endpoint import Endpoint
from ..model.families import host_of
from ..model.install import Install
from ..model.secrets import decoded, key_material
from ..model.workload import mounted_secrets
from ..model.x509 import certificates_in, is_valid_for, may_sign, path_to_trust

_SOON = timedelta(days=30)

Chain = tuple[Certificate, ...]


def handshake_fault(install: Install, endpoint: Endpoint) -> str:
    """Empty if the input shows none."""
    now = install.context.now
    trusted = certificates_in(decoded(endpoint.ca_bundle.text()))
    if not trusted:
        return "has a caBundle with no certificate that can be read"
    host = host_of(install, endpoint)
    chains = [(s, chain) for s in install.secrets.serving(endpoint) for chain in _chains(s)]
    named = [(secret, chain) for secret, chain in chains if is_valid_for(chain[0], host)]
    if paths := [path for _, chain in named if (path := path_to_trust(chain, trusted))]:
        best = max(paths, key=lambda path: min(c.not_valid_after_utc for c in path))
        return _expiry(best[:1], "serving certificate", now) or _expiry(best[1:], "CA", now)
    if named:
        return f"has a CA that does not verify the certificate in Secret {named[0][0].name}"
    for secret, chain in chains:
        if path_to_trust(chain, trusted):
            return f"is called as {host}, a name that the certificate in Secret {secret.name} lacks"
    if chains and _has_every_mounted_secret(install, endpoint):
        return f"has a CA that does not verify the certificate in Secret {chains[0][0].name}"
    return _expiry([max(trusted, key=lambda ca: ca.not_valid_after_utc)], "CA", now)


def _chains(secret: KubeObject) -> list[Chain]:
    """What the backend may serve. A CA counts only where there is nothing else."""
    chains = [chain for _, content in key_material(secret) if (chain := certificates_in(content))]
    return [chain for chain in chains if not may_sign(chain[0])] or chains


def _has_every_mounted_secret(install: Install, endpoint: Endpoint) -> bool:
    """If not, the serving certificate may be in one that the input lacks."""
    workloads = install.backends.workloads_of(endpoint)
    return all(len(install.secrets.mounted_by(w)) >= len(mounted_secrets(w)) for w in workloads)


def _expiry(certificates: Sequence[Certificate], role: str, now: datetime) -> str:
    for certificate in certificates:
        end = certificate.not_valid_after_utc
        if end < now:
            return f"has a {role} that expired on {end:%Y-%m-%d}"
        if end - now < min(_SOON, (end - certificate.not_valid_before_utc) / 3):
            return f"has a {role} that expires on {end:%Y-%m-%d}"
    return ""
