"""Certificates, verified as Go does it. Importing this imports `cryptography`."""

import ipaddress
import re
import warnings
from contextlib import suppress
from functools import lru_cache

from cryptography import x509
from cryptography.exceptions import InvalidSignature, UnsupportedAlgorithm

from .endpoint import covers

_PEM_CERTIFICATE = re.compile(rb"-----BEGIN CERTIFICATE-----[^-]*-----END CERTIFICATE-----")
_LONGEST_CHAIN = 10

# The library warns of oddities in other people's certificates, which the API server accepts.
warnings.filterwarnings("ignore", category=UserWarning, module=r"fix_webhooks\.")


@lru_cache(maxsize=256)
def certificates_in(pem: bytes) -> tuple[x509.Certificate, ...]:
    """Like Go, it skips a block that it cannot read."""
    found = []
    for block in _PEM_CERTIFICATE.findall(pem):
        with suppress(ValueError, x509.InvalidVersion, x509.DuplicateExtension):
            certificate = x509.load_pem_x509_certificate(block)
            _ = certificate.extensions, certificate.subject  # these are parsed on first use
            found.append(certificate)
    return tuple(found)


def alternative_names(certificate: x509.Certificate) -> list[x509.GeneralName]:
    try:
        return list(
            certificate.extensions.get_extension_for_class(x509.SubjectAlternativeName).value
        )
    except x509.ExtensionNotFound:
        return []


def dns_names(certificate: x509.Certificate) -> list[str]:
    return [name.value for name in alternative_names(certificate) if isinstance(name, x509.DNSName)]


def ip_addresses(certificate: x509.Certificate) -> list[str]:
    names = alternative_names(certificate)
    return [str(name.value) for name in names if isinstance(name, x509.IPAddress)]


def is_valid_for(certificate: x509.Certificate, host: str) -> bool:
    """The common name does not count."""
    try:
        return str(ipaddress.ip_address(host)) in ip_addresses(certificate)
    except ValueError:
        return covers(dns_names(certificate), host)


def may_sign(certificate: x509.Certificate) -> bool:
    try:
        return certificate.extensions.get_extension_for_class(x509.BasicConstraints).value.ca
    except x509.ExtensionNotFound:
        return certificate.version == x509.Version.v1


def is_issued_by(certificate: x509.Certificate, issuer: x509.Certificate) -> bool:
    try:
        certificate.verify_directly_issued_by(issuer)
    except (ValueError, TypeError, InvalidSignature, UnsupportedAlgorithm):
        return False
    return may_sign(issuer)


def path_to_trust(
    chain: tuple[x509.Certificate, ...], trusted: tuple[x509.Certificate, ...]
) -> list[x509.Certificate]:
    """From `chain`'s first certificate to one of `trusted`, which may be that one itself.

    Empty if there is none. Dates are left to the caller; the longest-lived issuer is taken.
    """
    path = [chain[0]]
    while path[-1] not in trusted:
        issuers = [c for c in (*trusted, *chain[1:]) if c not in path and is_issued_by(path[-1], c)]
        if not issuers or len(path) > _LONGEST_CHAIN:
            return []
        path.append(max(issuers, key=lambda c: (c in trusted, c.not_valid_after_utc)))
    return path
