"""Scalars as Kubernetes reads them (YAML 1.1 without base 60), and safe ways to spell them."""

from __future__ import annotations

import math
import re
from dataclasses import dataclass
from functools import lru_cache

_WORDS: dict[str, bool | float | None] = {
    **dict.fromkeys(("", "~", "null", "Null", "NULL")),
    **dict.fromkeys(("y", "Y", "yes", "Yes", "YES", "on", "On", "ON"), True),
    **dict.fromkeys(("n", "N", "no", "No", "NO", "off", "Off", "OFF"), False),
    **dict.fromkeys(("true", "True", "TRUE"), True),
    **dict.fromkeys(("false", "False", "FALSE"), False),
}
_SAFE_UNQUOTED = re.compile(r"[A-Za-z/][\w./-]*", re.ASCII)


@dataclass(slots=True, eq=False)
class Bare:
    """An unquoted boolean or number, which remembers its spelling (`on`, `0755`)."""

    text: str
    value: bool | float

    def _meaning(self) -> tuple[bool, bool | float]:
        return isinstance(self.value, bool), self.value

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Bare) and self._meaning() == other._meaning()

    def __hash__(self) -> int:
        return hash(self._meaning())

    def __str__(self) -> str:
        return self.text


def as_bare(value: object) -> Bare:
    if isinstance(value, bool):
        return Bare(str(value).lower(), value)
    if isinstance(value, int) or (isinstance(value, float) and math.isfinite(value)):
        number = int(value) if isinstance(value, int) else float(value)  # not a subclass
        return Bare(str(number), number)
    raise TypeError(f"a manifest cannot hold this {type(value).__name__}")


def is_boolean_word(text: str) -> bool:
    """Whether Kubernetes reads `text` as a boolean when it has no quotes, as it does `no`."""
    return isinstance(_WORDS.get(text), bool)


@lru_cache(maxsize=4096)
def resolve(text: str) -> str | Bare | None:
    """Give an unquoted scalar its type."""
    if text in _WORDS:
        value = _WORDS[text]
        return None if value is None else Bare(text, value)
    if text[0] in "0123456789+-." and text.isascii():
        number = _number(text.replace("_", ""))
        if number is not None:
            return Bare(text, number)
    return text


def _number(digits: str) -> float | None:
    unsigned = digits.lstrip("+-")
    is_octal = unsigned.startswith("0") and not unsigned.strip("01234567")
    try:
        return int(digits, 8 if is_octal else 0)
    except ValueError:
        pass
    try:
        return None if digits.strip("0123456789+-.eE") else float(digits)
    except ValueError:
        return None


def spell(value: str | Bare | None, as_json: bool = False) -> str:
    """Write a scalar on one line so that every YAML reader gives it back."""
    if value is None:
        return "null"
    if isinstance(value, Bare):
        return str(value.value).lower() if as_json else value.text
    return _spell_text(value, as_json)


@lru_cache(maxsize=4096)
def _spell_text(value: str, as_json: bool) -> str:
    if not as_json:
        if _SAFE_UNQUOTED.fullmatch(value) and value not in _WORDS:
            return value
        if ('"' in value or "\\" in value) and value.isprintable():
            return "'" + value.replace("'", "''") + "'"
    escaped = value.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n")
    if not escaped.isprintable():
        escaped = "".join(
            char if char.isprintable() or char > "\uffff" else f"\\u{ord(char):04x}"
            for char in escaped
        )
    return f'"{escaped}"'
