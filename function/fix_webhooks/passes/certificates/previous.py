"""Keeps the certificates of the last output, as Helm's `lookup` would have."""

from collections import Counter
from collections.abc import Generator, Mapping
from datetime import datetime

from ...krm import KubeObject, Result, Stream, format_path
from ...model.families import Family
from ...model.holders import (
    Certificate,
    Holder,
    Piece,
    holders_in,
    is_base64,
    public_key_in,
    public_key_of,
)
from ...model.identity import full_name, identity
from ...model.install import Install
from ...model.pem import Block, blocks_in, from_base64, replace_blocks, to_base64
from ...model.renders import Difference, Spot, spot
from ...model.webhook import is_configuration
from ...model.x509 import alternative_names, is_issued_by


class _NotKept(Exception):
    """Says why."""


def keep_previous(
    install: Install, families: list[Family], stream: Stream, changing: Mapping[Spot, Difference]
) -> Generator[Result, None, list[Family]]:
    """Returns the families that are settled: kept now, or new and kept from the next run on."""
    previous = _Previous(install, stream)
    settled = []
    replacements: dict[Piece, Block] = {}
    for family in families:
        where = (family.keys or family.pieces)[0].holder.owner.root
        if install.context.again is not None:
            fresh = [piece for piece in family.pieces if _is_fresh(piece, changing)]
        else:  # certificates without a key are a trust store, which the user supplies
            fresh = family.pieces if family.keys else []
        if not fresh:
            if family.keys and previous.differs_from(family):
                text = "its certificates are the same in both renders, so they replace the previous"
                yield where.result("warning", text)
            continue
        settled.append(family)
        try:
            kept = _counterparts(family, fresh, previous)
            if all(piece.block == old.block for piece, old in kept.items()):
                continue
            _require_usable(family, kept, install.context.now)
            if install.context.again is None:
                _require_own_root(family)
        except _NotKept as reason:
            yield where.result(
                "warning",
                f"gets new certificates, because {reason}. Running pods that read theirs only at "
                "start need a restart",
            )
            continue
        replacements |= {piece: old.block for piece, old in kept.items()}
        doubt = "; if you supplied the new ones, only --again can tell"
        yield where.changed(
            f"kept the certificates of {stream.file}" + doubt * (install.context.again is None)
        )
    for holder in dict.fromkeys(piece.holder for piece in replacements):
        _rewrite(holder, replacements)
    return settled


class _Previous:
    """The fields of the last output, or of the live objects."""

    def __init__(self, install: Install, stream: Stream) -> None:
        self.file = stream.file
        self.is_empty = not stream.objects
        self._inventory = install.inventory
        self._objects: dict[tuple[str, ...], dict[str, list[KubeObject]]] = {}
        self._holders: dict[KubeObject, dict[tuple[object, ...], Holder]] = {}
        for obj in stream.objects:
            *name, namespace = identity(self._inventory, obj)
            self._objects.setdefault(tuple(name), {}).setdefault(namespace, []).append(obj)
        # One run may hold an object once for each environment, and its output then does too.
        self._rank: dict[KubeObject, int] = {}
        seen: Counter[tuple[str, ...]] = Counter()
        for obj in self._inventory.objects:
            key = identity(self._inventory, obj)
            self._rank[obj] = seen[key]
            seen[key] += 1

    def counterpart(self, holder: Holder) -> Holder | None:
        *name, namespace = identity(self._inventory, holder.owner)
        namesakes = self._objects.get(tuple(name), {})
        copies = namesakes.get(namespace) or namesakes.get("", [])
        if not copies and not namespace and len(namesakes) == 1:
            [copies] = namesakes.values()
        obj = next(iter(copies[self._rank[holder.owner] :]), None)
        if obj and obj not in self._holders:
            self._holders[obj] = {_address(found): found for found in holders_in(obj)}
        return self._holders[obj].get(_address(holder)) if obj else None

    def differs_from(self, family: Family) -> bool:
        pairs = ((holder, self.counterpart(holder)) for holder in family.holders)
        return any(old and _blocks(old) != _blocks(new) for new, old in pairs)


def _blocks(holder: Holder) -> list[Block]:
    return [piece.block for piece in holder.pieces]


def _address(holder: Holder) -> tuple[object, ...]:
    """The server moves `stringData` to `data`, and an upgrade may reorder webhooks."""
    path = holder.field.path
    if holder.is_secret_entry:
        return path[1:]
    if is_configuration(holder.owner) and path[0] == "webhooks":
        return holder.owner.root.at(*path[:2], "name").text(), *path[2:]
    return path


def _is_fresh(piece: Piece, changing: Mapping[Spot, Difference]) -> bool:
    """What both renders have came from the user, and always takes effect."""
    field = piece.holder.field
    difference = changing.get(spot(field))
    if not difference:
        return False
    other = str(difference.other)
    other = from_base64(other) if is_base64(field.owner, field.path) else other
    return piece.block not in blocks_in(other)


def _counterparts(family: Family, fresh: list[Piece], previous: _Previous) -> dict[Piece, Piece]:
    """Each copy of a certificate or a key gets the same one. Secrets are asked first."""
    if previous.is_empty:
        raise _NotKept(f"{previous.file} is empty")
    found: dict[tuple[Certificate | None, bool], Piece] = {}
    for holder in sorted(family.holders, key=lambda holder: not holder.is_secret_entry):
        old = previous.counterpart(holder)
        if old and len(old.pieces) == len(holder.pieces):
            for piece, counterpart in zip(holder.pieces, old.pieces, strict=True):
                if counterpart.is_key == piece.is_key and (piece.is_key or counterpart.certificate):
                    found.setdefault((piece.certificate, piece.is_key), counterpart)
    fresh = sorted(fresh, key=lambda piece: not piece.holder.is_secret_entry)
    for piece in fresh:
        if (piece.certificate, piece.is_key) not in found:
            raise _NotKept(f"{previous.file} has nothing usable for {_describe(piece)}")
    # A key that cannot be read may look the same in both renders, and still goes with its own.
    renewed = {piece.certificate for piece in fresh}
    keys = (k for k in family.keys if k.certificate in renewed and not public_key_of(k.block))
    pieces = [*fresh, *(key for key in keys if (key.certificate, True) in found)]
    return {piece: found[piece.certificate, piece.is_key] for piece in pieces}


def _require_usable(family: Family, kept: dict[Piece, Piece], now: datetime) -> None:
    old = {certificate: certificate for certificate in family.issuers}
    certificates: dict[Certificate, str] = {}
    for piece, counterpart in kept.items():
        if not piece.is_key and piece.certificate and counterpart.certificate:
            old[piece.certificate] = counterpart.certificate
            certificates.setdefault(piece.certificate, f"the previous {_describe(piece)}")
    for new, name in certificates.items():
        before, issuer = old[new], family.issuers[new]
        if (before.subject, before.issuer) != (new.subject, new.issuer):
            raise _NotKept(f"{name} has another subject or issuer")
        if set(alternative_names(before)) != set(alternative_names(new)):
            raise _NotKept(f"{name} is for other names")
        start, end = before.not_valid_before_utc, before.not_valid_after_utc
        if end - now < (end - start) / 3:
            raise _NotKept(f"{name} has less than a third of its lifetime left (until {end:%F})")
        if issuer and not is_issued_by(before, old.get(issuer, issuer)):
            raise _NotKept(f"{name} is not signed by the CA that goes with it")
    for key in family.keys:
        assert key.certificate
        if key in kept and not key.holder.is_secret_entry:
            raise _NotKept(f"{_describe(key)} is a private key outside a Secret")
        public = public_key_of(kept.get(key, key).block)
        if (public or public_key_of(key.block)) and public != public_key_in(old[key.certificate]):
            raise _NotKept(f"{_describe(key)} would not be the key of the previous certificate")


def _require_own_root(family: Family) -> None:
    if any(c.subject != c.issuer and not issuer for c, issuer in family.issuers.items()):
        raise _NotKept("their CA is not in the input, so only --again can tell who made them")


def _describe(piece: Piece) -> str:
    return f"{format_path(piece.holder.field.path)} of {full_name(piece.holder.owner)}"


def _rewrite(holder: Holder, replacements: dict[Piece, Block]) -> None:
    blocks = (replacements.get(piece, piece.block) for piece in holder.pieces)
    if holder.is_bare_key:
        text = "\n".join(next(blocks).lines)
    else:
        text = replace_blocks(holder.text, lambda _: next(blocks))
    if text != holder.text:
        is_encoded = holder.field != holder.text
        holder.field.set(to_base64(text) if is_encoded else text)
