"""The specs of cert-manager's objects."""

import ipaddress
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from cryptography import x509
from cryptography.hazmat.primitives.asymmetric import ec, ed25519, rsa
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

from ...model.holders import Certificate, Piece
from ...model.x509 import alternative_names, is_valid_for

API_VERSION = "cert-manager.io/v1"
CERTIFICATE_FILE, KEY_FILE, CA_FILE = "tls.crt", "tls.key", "ca.crt"

_YEAR = 365 * 24
_LONGEST = 290 * _YEAR  # a duration in Go ends at 292 years
_LONGEST_COMMON_NAME = 64
_SUBJECT = {
    "organizations": NameOID.ORGANIZATION_NAME,
    "organizationalUnits": NameOID.ORGANIZATIONAL_UNIT_NAME,
    "countries": NameOID.COUNTRY_NAME,
    "provinces": NameOID.STATE_OR_PROVINCE_NAME,
    "localities": NameOID.LOCALITY_NAME,
}
_NAMES: dict[str, type[x509.GeneralName]] = {
    "dnsNames": x509.DNSName,
    "ipAddresses": x509.IPAddress,
    "uris": x509.UniformResourceIdentifier,
    "emailAddresses": x509.RFC822Name,
}
_USAGES = {
    "server auth": ExtendedKeyUsageOID.SERVER_AUTH,
    "client auth": ExtendedKeyUsageOID.CLIENT_AUTH,
}


@dataclass
class Names:
    """Those of the objects that replace one Secret. Each Certificate is named like its Secret.

    The name is new, so that pruning the old Secret cannot take the new one, and the pods roll.
    """

    old: str

    @property
    def issued(self) -> str:
        return f"{self.old}-issued"

    @property
    def ca(self) -> str:
        return f"{self.issued}-ca"

    @property
    def self_signed(self) -> str:
        return f"{self.old}-self-signed"

    def all(self) -> list[tuple[str, str]]:
        pairs = [(k, name) for k in ("Certificate", "Secret") for name in (self.issued, self.ca)]
        return [*pairs, ("Issuer", self.ca), ("Issuer", self.self_signed)]


def _hours(certificate: Certificate) -> int:
    """Rounded, since two renders may differ by a second."""
    lifetime = certificate.not_valid_after_utc - certificate.not_valid_before_utc
    return max(round(lifetime / timedelta(hours=1)), 1)


def _duration(hours: int) -> str:
    return f"{min(hours, _LONGEST)}h0m0s"  # as Go prints it, so that no rewrite shows as drift


def ca_spec(names: Names, leaves: list[Certificate]) -> dict[str, Any]:
    """A Secret keeps its copy of the CA until its own renewal.

    The CA renews with a third of its life left, which must outlast any certificate that it signs.
    """
    return {
        "isCA": True,
        "commonName": f"{names.old[: _LONGEST_COMMON_NAME - 3]} CA",
        "secretName": names.ca,
        "duration": _duration(max(20 * _YEAR, 3 * max(map(_hours, leaves)))),
        "privateKey": {"algorithm": "RSA", "size": 2048, "rotationPolicy": "Never"},
        "issuerRef": {"kind": "Issuer", "name": names.self_signed},
    }


def leaf_spec(names: Names, key: Piece, hosts: list[str], issuer: str) -> dict[str, Any]:
    """The rendered certificate's names, and those of `hosts` that it lacks."""
    certificate = key.certificate
    assert certificate
    found = dict.fromkeys(alternative_names(certificate))
    lists = {k: [str(n.value) for n in found if isinstance(n, kind)] for k, kind in _NAMES.items()}
    for host in dict.fromkeys(h for h in hosts if h and not is_valid_for(certificate, h)):
        lists["ipAddresses" if _is_address(host) else "dnsNames"].append(host)
    common_names = _attributes(certificate, NameOID.COMMON_NAME)
    spec = {
        "secretName": names.issued,
        "commonName": next(
            (n for n in common_names if len(n.encode()) <= _LONGEST_COMMON_NAME), ""
        ),
        "subject": _present({k: _attributes(certificate, oid) for k, oid in _SUBJECT.items()}),
        **lists,
        "duration": _duration(_hours(certificate)),
        "usages": _usages(certificate),
        "privateKey": _private_key(certificate, key),
        "issuerRef": {"kind": "Issuer", "name": issuer},
    }
    return _present(spec)


def _present(fields: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value}


def _attributes(certificate: Certificate, oid: x509.ObjectIdentifier) -> list[str]:
    return [str(attribute.value) for attribute in certificate.subject.get_attributes_for_oid(oid)]


def _is_address(host: str) -> bool:
    try:
        ipaddress.ip_address(host)
    except ValueError:
        return False
    return True


def _usages(certificate: Certificate) -> list[str]:
    values = (extension.value for extension in certificate.extensions)
    extended = [oid for v in values if isinstance(v, x509.ExtendedKeyUsage) for oid in v]
    named = [name for name, oid in _USAGES.items() if oid in extended]
    return ["digital signature", "key encipherment", *(named or _USAGES)]


def _private_key(certificate: Certificate, key: Piece) -> dict[str, Any]:
    """Of the type and in the encoding that the backend is known to read."""
    public = certificate.public_key()
    kind: dict[str, Any] = {"algorithm": "RSA", "size": 2048}
    if isinstance(public, rsa.RSAPublicKey):
        kind["size"] = min(max(public.key_size, 2048), 8192)
    elif isinstance(public, ec.EllipticCurvePublicKey):
        kind = {"algorithm": "ECDSA", "size": max(public.key_size, 256)}
    elif isinstance(public, ed25519.Ed25519PublicKey):
        kind = {"algorithm": "Ed25519"}
    is_pkcs8 = key.block.lines[0] == "-----BEGIN PRIVATE KEY-----"
    return kind | {"encoding": "PKCS8" if is_pkcs8 else "PKCS1", "rotationPolicy": "Always"}
