"""The fields that hold certificates and private keys. Importing this imports `cryptography`."""

from dataclasses import dataclass

from cryptography import x509
from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric.types import PublicKeyTypes

from ..krm import Field, KubeObject, Path
from .endpoint import may_hold_endpoint
from .pem import STARTS, Block, blocks_in, from_base64, has_only_blocks
from .references import strings
from .webhook import is_configuration
from .x509 import certificates_in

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
    may_be_encoded = obj.kind == "Secret" or is_configuration(obj) or may_hold_endpoint(obj)
    if not (may_be_encoded or any(map(obj.may_mention, STARTS))):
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
