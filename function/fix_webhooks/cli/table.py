"""A table that fits the terminal. A pipe counts as 80 columns, unless COLUMNS is set."""

import shutil
import textwrap
from collections.abc import Sequence
from dataclasses import dataclass

from ..krm import printable

_GAP = "  "
_NARROWEST_TABLE = 30


@dataclass
class Section:
    title: str
    notes: list[str]
    rows: list[list[str]]


def format_table(headings: Sequence[str], sections: list[Section]) -> str:
    """The cells of the columns that do not fit go below their row."""
    width = max(shutil.get_terminal_size().columns, _NARROWEST_TABLE)
    widths = _column_widths([headings, *(row for part in sections for row in part.rows)], width)
    lines: list[str] = []
    for section in sections:
        rows = section.rows
        lines += _wrap(section.title, width, hanging="    ")
        lines += [line for note in section.notes for line in _wrap(note, width, "  ", "    ")]
        if not rows:
            lines.append("  no webhooks")
        elif len(widths) > 1:
            lines += _side_by_side(headings, widths, width)
        for row in rows:
            lines += _side_by_side(row, widths, width)
            for heading, cell in list(zip(headings, row, strict=True))[len(widths) :]:
                label = f"    {heading}".ljust(max(map(len, headings)) + 6)
                lines += _wrap(cell, width, label, " " * len(label))
        lines.append("")
    return "\n".join(lines)


def _wrap(text: str, width: int, indent: str = "", hanging: str = "") -> list[str]:
    text = printable(text)
    if len(indent) + len(text) <= width:
        return [indent + text]
    return textwrap.wrap(
        text,
        width,
        initial_indent=indent,
        subsequent_indent=hanging,
        break_on_hyphens=False,
    )


def _column_widths(rows: list[Sequence[str]], width: int) -> list[int]:
    """The widths of the first column, and of as many more as fit with no cell broken."""
    widths: list[int] = []
    for column in zip(*rows, strict=True):
        widest = max(len(printable(cell)) for cell in column)
        if widths and sum(widths) + widest + len(_GAP) * (len(widths) + 1) > width:
            break
        widths.append(widest)
    return widths


def _side_by_side(row: Sequence[str], widths: list[int], width: int) -> list[str]:
    cells = (printable(cell).ljust(w) for cell, w in zip(row, widths, strict=False))
    return _wrap(_GAP.join(cells).rstrip(), width, _GAP, _GAP)
