"""Finds and replaces PEM blocks in a text: plain, indented, in a JSON string or in base64."""

import base64
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

# How a block starts, as it is and in base64.
STARTS = ("-----BEGIN ", "LS0tLS1CRUdJTi")

_GAP = r"(?:\s|\\[rn])++"
_BLOCK = re.compile(
    rf"(-----BEGIN [A-Z0-9 ]+-----)({_GAP})((?:[^-]++|-(?!----))*+)(-----END [A-Z0-9 ]+-----)"
    rf"|(?P<encoded>{STARTS[1]}[A-Za-z0-9+/]*+=*)"
)


@dataclass(frozen=True, repr=False)
class Block:
    lines: tuple[str, ...]

    @property
    def is_key(self) -> bool:
        return "PRIVATE KEY" in self.lines[0]

    def __bytes__(self) -> bytes:
        return "\n".join(self.lines).encode()


def from_base64(text: str) -> str:
    """Empty if it is not valid. Latin-1 gives each byte back as it was."""
    try:
        return base64.b64decode(text).decode("latin-1")
    except ValueError:
        return ""


def to_base64(text: str) -> str:
    return base64.b64encode(text.encode("latin-1")).decode()


def blocks_in(text: str) -> Iterator[Block]:
    for found in _BLOCK.finditer(text):
        if found["encoded"]:
            yield from blocks_in(from_base64(found["encoded"]))
        else:
            yield _block(found)


def replace_blocks(text: str, replacement: Callable[[Block], Block]) -> str:
    """Visits the blocks in the order of `blocks_in`, and keeps each one's layout."""

    def replace(found: re.Match[str]) -> str:
        if found["encoded"]:
            before = from_base64(found["encoded"])
            after = replace_blocks(before, replacement)
            return found[0] if after == before else to_base64(after)
        block = _block(found)
        other = replacement(block)
        return found[0] if other == block else found[2].join(other.lines)

    return _BLOCK.sub(replace, text)


def has_only_blocks(text: str) -> bool:
    return not _BLOCK.sub(lambda found: found["encoded"] or "", text).strip()


def _block(found: re.Match[str]) -> Block:
    return Block((found[1], *filter(None, re.split(_GAP, found[3])), found[4]))
