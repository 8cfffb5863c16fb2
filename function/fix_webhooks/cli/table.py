"""A table that fits the terminal. In a pipe nothing is wrapped, so a row is one line."""

import shutil
import sys
import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import zip_longest

from ..krm import printable

_GAP = "  "
_NARROWEST_COLUMN = 24


@dataclass
class Section:
    title: str
    notes: list[str]
    rows: list[list[str]]


def format_table(headings: Sequence[str], sections: list[Section]) -> str:
    """The cells of the columns that do not fit go below their row."""
    width = shutil.get_terminal_size((sys.maxsize, 0)).columns
    widths = _column_widths([headings, *(row for part in sections for row in part.rows)], width)
    lines: list[str] = []
    for section in sections:
        rows = section.rows
        lines += _wrap(section.title, width, hanging="    ")
        lines += [line for note in section.notes for line in _wrap(note, width, "  ", "    ")]
        if not rows:
            lines.append("  no webhooks")
        elif len(widths) > 1:
            lines += _side_by_side(headings, widths)
        for row in rows:
            lines += _side_by_side(row, widths)
            for heading, cell in list(zip(headings, row, strict=True))[len(widths) :]:
                label = f"    {heading}".ljust(max(map(len, headings)) + 6)
                lines += _wrap(cell, width, label, " " * len(label))
        lines.append("")
    return "\n".join(map(printable, lines))


def _wrap(text: str, width: int, indent: str = "", hanging: str = "") -> list[str]:
    if len(indent) + len(text) <= width:
        return [indent + text]
    return textwrap.wrap(
        text,
        width,
        initial_indent=indent,
        subsequent_indent=hanging,
        break_long_words=False,
        break_on_hyphens=False,
    )


def _column_widths(rows: list[Sequence[str]], width: int) -> list[int]:
    """The widths of as many columns as fit without breaking a word."""
    least: list[int] = []
    wanted: list[int] = []
    for column in zip(*rows, strict=True):
        longest_word = max(len(word) for cell in column for word in ["", *cell.split()])
        most = max(map(len, column))
        narrowest = min(most, max(longest_word, _NARROWEST_COLUMN))
        if least and sum(least) + narrowest + len(_GAP) * (len(least) + 1) > width:
            break
        least.append(narrowest)
        wanted.append(most)
    spare = max(width - sum(least) - len(_GAP) * len(least), 0)
    share = min(1.0, spare / max(sum(wanted) - sum(least), 1))
    return [low + int((high - low) * share) for low, high in zip(least, wanted, strict=True)]


def _side_by_side(row: Sequence[str], widths: list[int]) -> Iterator[str]:
    cells = [_wrap(cell, width) for cell, width in zip(row, widths, strict=False)]
    for parts in zip_longest(*cells, fillvalue=""):
        yield "".join(_GAP + part.ljust(w) for part, w in zip(parts, widths, strict=True)).rstrip()
