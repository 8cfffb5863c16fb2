"""Certificates that belong together: a CA, what it signed, their keys, and each field with one.

Importing this imports `cryptography`.
"""

import re
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from urllib.parse import urlsplit

from cryptography import x509
from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric.types import PublicKeyTypes

from ..krm import Field, KubeObject, Path
from .endpoint import Endpoint
from .install import Install
from .pem import STARTS, Block, blocks_in, from_base64, has_only_blocks
from .references import strings
from .renders import Spot, spot
from .x509 import certificates_in, is_issued_by, is_valid_for, may_sign

Certificate = x509.Certificate


@dataclass(eq=False)
class Piece:
    """A certificate or a private key, in one field."""

    holder: "Holder"
    block: Block
    is_key: bool
    certificate: Certificate | None  # of a key, the one that it belongs to


@dataclass(eq=False, repr=False)
class Holder:
    """A field with certificates or keys in it."""

    field: Field
    text: str  # decoded, if the field is in base64 by its type
    pieces: list[Piece]

    @property
    def owner(self) -> KubeObject:
        return self.field.owner

    @property
    def key(self) -> str:
        return str(self.field.path[-1])

    @property
    def is_secret_entry(self) -> bool:
        return _is_secret_entry(self.owner, self.field.path)

    @property
    def is_bare_key(self) -> bool:
        """A key that is not in PEM is known by its name."""
        return self.is_secret_entry and self.key.endswith(_KEY_NAMES) and not _has_pem(self.text)

    @property
    def has_nothing_else(self) -> bool:
        return self.is_bare_key or has_only_blocks(self.text)


_KEY_NAMES = (".key", "key.pem", "Key.pem")


def _is_secret_entry(obj: KubeObject, path: Path) -> bool:
    return obj.kind == "Secret" and path[0] in ("data", "stringData")


def is_base64(obj: KubeObject, path: Path) -> bool:
    return path[-1] == "caBundle" or (obj.kind, path[0]) == ("Secret", "data")


def _has_pem(text: str) -> bool:
    return any(start in text for start in STARTS)


def holders_in(obj: KubeObject) -> list[Holder]:
    if obj.kind != "Secret" and not any(map(obj.may_mention, (*STARTS, "caBundle"))):
        return []
    holders = []
    for path, written in strings(obj.root):
        text = (from_base64(written) or written) if is_base64(obj, path) else written
        if text and (_has_pem(text) or _is_secret_entry(obj, path)):
            holder = Holder(obj.root.at(*path), text, [])
            for block in [Block((text,))] if holder.is_bare_key else blocks_in(text):
                is_key = holder.is_bare_key or block.is_key
                certificate = None if is_key else next(iter(certificates_in(bytes(block))), None)
                holder.pieces.append(Piece(holder, block, is_key, certificate))
            holders.append(holder)
    return [holder for holder in holders if holder.pieces]


def _spelled(key: PublicKeyTypes) -> bytes:
    form = serialization.PublicFormat.SubjectPublicKeyInfo
    return key.public_bytes(serialization.Encoding.DER, form)


def public_key_of(block: Block) -> bytes | None:
    """None if the private key cannot be read."""
    try:
        key = serialization.load_pem_private_key(
            bytes(block), None, unsafe_skip_rsa_key_validation=True
        )
    except (ValueError, TypeError, UnsupportedAlgorithm):
        return None
    return _spelled(key.public_key())


def public_key_in(certificate: Certificate) -> bytes:
    try:
        return _spelled(certificate.public_key())
    except (ValueError, UnsupportedAlgorithm):
        return b""


def alternative_names(certificate: Certificate) -> list[x509.GeneralName]:
    extensions = (extension.value for extension in certificate.extensions)
    return [n for e in extensions if isinstance(e, x509.SubjectAlternativeName) for n in e]


def is_for(certificate: Certificate, host: str) -> bool:
    return bool(alternative_names(certificate)) and is_valid_for(certificate, host)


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
        while (issuer := self.issuers[line[-1]]) and issuer not in line:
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
        if endpoint.skips_verification:
            keys = [key for secret in mounted for key in self._keys_in.get(secret, ())]
        else:
            keys = list(self._trusted_keys(endpoint))
        fits = {}
        for key in keys:
            assert key.certificate
            is_named = is_for(key.certificate, host)
            # After a move no name fits, but a CA's own key is still not the one.
            if is_named or not (may_sign(key.certificate) or endpoint.skips_verification):
                fits[key] = is_named, key.holder.owner in mounted
        return max(fits, key=fits.__getitem__, default=None)

    def _trusted_keys(self, endpoint: Endpoint) -> Iterator[Piece]:
        bundle = self.holders.get(spot(endpoint.ca_bundle))
        pieces = [piece for piece in bundle.pieces if piece.certificate] if bundle else []
        trusted = {piece.certificate for piece in pieces}
        for family in dict.fromkeys(map(self.of, pieces)):
            for key in family.keys:
                if key.certificate and not trusted.isdisjoint(family.lineage(key.certificate)):
                    yield key

    @cached_property
    def _keys_in(self) -> dict[KubeObject, list[Piece]]:
        keys: dict[KubeObject, list[Piece]] = {}
        for key in (key for family in self.all for key in family.keys):
            keys.setdefault(key.holder.owner, []).append(key)
        return keys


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
    """Key identifiers keep this linear where many CAs have one subject."""
    distinct = list(dict.fromkeys(certificates))
    signers: dict[Hashable, list[Certificate]] = {}
    for signer in filter(may_sign, distinct):
        for key in {None, _key_identifier(signer, x509.SubjectKeyIdentifier)}:
            signers.setdefault((signer.subject, key), []).append(signer)

    def candidates(certificate: Certificate) -> Iterator[Certificate]:
        if certificate.subject == certificate.issuer and is_issued_by(certificate, certificate):
            return
        key = _key_identifier(certificate, x509.AuthorityKeyIdentifier)
        by_identifier = signers.get((certificate.issuer, key), [])
        yield from by_identifier or signers.get((certificate.issuer, None), [])

    return {c: next((s for s in candidates(c) if is_issued_by(c, s)), None) for c in distinct}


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
