"""Certificates that belong together: a CA, what it signed, their keys, and each field with one.

Importing this imports `cryptography`.
"""

import re
from bisect import bisect_left
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from urllib.parse import urlsplit

from cryptography import x509

from ..krm import KubeObject
from .endpoint import Endpoint
from .holders import Certificate, Holder, Piece, holders_in, public_key_in, public_key_of
from .install import Install
from .renders import Spot, spot
from .secrets import contents
from .x509 import is_issued_by, is_valid_for, may_sign


@dataclass(eq=False)
class Family:
    pieces: list[Piece] = field(default_factory=list)
    issuers: dict[Certificate, Certificate | None] = field(default_factory=dict)  # of each member

    @cached_property
    def keys(self) -> list[Piece]:
        return [piece for piece in self.pieces if piece.is_key]

    @cached_property
    def holders(self) -> list[Holder]:
        return list(dict.fromkeys(piece.holder for piece in self.pieces))

    @cached_property
    def secrets(self) -> list[KubeObject]:
        return list(dict.fromkeys(h.owner for h in self.holders if h.is_secret_entry))

    def lineage(self, certificate: Certificate) -> list[Certificate]:
        """It, its issuer, and so on."""
        line = [certificate]
        while (issuer := self.issuers.get(line[-1])) and issuer not in line:
            line.append(issuer)
        return line


class Families:
    def __init__(self, install: Install) -> None:
        self._install = install
        inventory = install.inventory
        found = {obj: holders for obj in inventory.objects if (holders := holders_in(obj))}
        self.holders: dict[Spot, Holder] = {
            spot(holder.field): holder for obj in inventory.deployed(found) for holder in found[obj]
        }
        pieces = [piece for holder in self.holders.values() for piece in holder.pieces]
        issuers = _issuers(piece.certificate for piece in pieces if piece.certificate)
        by_public_key = {public_key_in(certificate): certificate for certificate in issuers}
        for key in (piece for piece in pieces if piece.is_key):
            if public := public_key_of(key.block):
                key.certificate = by_public_key.get(public)
            else:
                key.certificate = _certificate_beside(key, found[key.holder.owner])
        everyone = Family(issuers=issuers)
        by_root: dict[Certificate, Family] = {}
        self._of: dict[Certificate, Family] = {}
        for certificate, issuer in issuers.items():
            family = by_root.setdefault(everyone.lineage(certificate)[-1], Family())
            family.issuers[certificate] = issuer
            self._of[certificate] = family
        for piece in pieces:
            if piece.certificate:
                self._of[piece.certificate].pieces.append(piece)
        self.all = list(by_root.values())

    def of(self, piece: Piece) -> Family:
        assert piece.certificate
        return self._of[piece.certificate]

    def serving_key(self, endpoint: Endpoint) -> Piece | None:
        """The private key with which the endpoint answers, if it is in the manifests."""
        host = host_of(self._install, endpoint)
        mounted = self._install.secrets.serving(endpoint)
        if not endpoint.has_ca:
            key = self.mounted_key(endpoint)
            return key if key and key.certificate else None
        fits = {}
        for key in self._trusted_keys(endpoint):
            assert key.certificate
            is_named = is_valid_for(key.certificate, host)
            # After a move no name fits, but a CA's own key is still not the one.
            if is_named or not may_sign(key.certificate):
                fits[key] = is_named, key.holder.owner in mounted
        return max(fits, key=fits.__getitem__, default=None)

    def mounted_key(self, endpoint: Endpoint) -> Piece | None:
        """Whatever the CA: one whose certificate has the endpoint's name, or cannot be read."""
        host = host_of(self._install, endpoint)
        for secret in self._install.secrets.serving(endpoint):
            entries = [entry for entry, _ in contents(secret)]
            holders = (self.holders.get(spot(entry)) for entry in entries)
            pieces = [piece for holder in holders if holder for piece in holder.pieces]
            is_unreadable = not any(piece.certificate for piece in pieces) and any(
                str(entry.path[-1]).endswith(".crt") for entry in entries
            )
            for key in (piece for piece in pieces if piece.is_key):
                if is_unreadable or (key.certificate and is_valid_for(key.certificate, host)):
                    return key
        return None

    def _trusted_keys(self, endpoint: Endpoint) -> Iterator[Piece]:
        bundle = self.holders.get(spot(endpoint.ca_bundle))
        pieces = [piece for piece in bundle.pieces if piece.certificate] if bundle else []
        trusted = {piece.certificate for piece in pieces}
        for family in dict.fromkeys(map(self.of, pieces)):
            for key in family.keys:
                if key.certificate and not trusted.isdisjoint(family.lineage(key.certificate)):
                    yield key


def host_of(install: Install, endpoint: Endpoint) -> str:
    """The name that the API server verifies."""
    backend = install.backends.known(endpoint)
    if backend and endpoint.service.exists:
        return f"{backend.name}.{backend.namespace}.svc"
    if endpoint.service.exists:
        return f"{endpoint.service['name'].text()}.{endpoint.service['namespace'].text()}.svc"
    try:
        return urlsplit(endpoint.client["url"].text()).hostname or ""
    except ValueError:
        return ""


def _issuers(certificates: Iterable[Certificate]) -> dict[Certificate, Certificate | None]:
    """Many CAs may have one subject. Key identifiers, or else nearness, keep this linear."""
    distinct = list(dict.fromkeys(certificates))
    signers: dict[Hashable, list[int]] = {}
    for position, signer in enumerate(distinct):
        keys = {None, _key_identifier(signer, x509.SubjectKeyIdentifier)}
        for key in keys if may_sign(signer) else ():
            signers.setdefault((signer.subject, key), []).append(position)

    def issuer_of(position: int, certificate: Certificate) -> Certificate | None:
        key = _key_identifier(certificate, x509.AuthorityKeyIdentifier)
        named = signers.get((certificate.issuer, key)) or signers.get(
            (certificate.issuer, None), []
        )
        candidates = (distinct[near] for near in _outwards(named, position))
        issuer = next((ca for ca in candidates if is_issued_by(certificate, ca)), None)
        return None if issuer == certificate else issuer

    return {c: issuer_of(position, c) for position, c in enumerate(distinct)}


def _outwards(positions: list[int], start: int) -> Iterator[int]:
    middle = bisect_left(positions, start)
    for step in range(len(positions)):
        for index in (middle + step, middle - step - 1):
            if 0 <= index < len(positions):
                yield positions[index]


def _key_identifier(
    certificate: Certificate, kind: type[x509.SubjectKeyIdentifier | x509.AuthorityKeyIdentifier]
) -> bytes | None:
    values = (extension.value for extension in certificate.extensions)
    return next((value.key_identifier for value in values if isinstance(value, kind)), None)


def _certificate_beside(key: Piece, neighbours: list[Holder]) -> Certificate | None:
    """For a key that cannot be read: the certificate named like it, or else a likely one."""
    firsts = {
        holder.key: piece.certificate
        for holder in neighbours
        for piece in reversed(holder.pieces)
        if piece.certificate and not piece.is_key
    }
    stem = _stem(key.holder.key)
    namesakes = [certificate for name, certificate in firsts.items() if _stem(name) == stem]
    leaves = [certificate for certificate in firsts.values() if not may_sign(certificate)]
    return next(iter(namesakes or leaves or firsts.values()), None)


def _stem(name: str) -> str:
    return re.sub(r"key|cert|crt|pem|[^a-z]", "", name.lower())
