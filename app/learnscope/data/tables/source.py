"""What text files and workbooks have in common: numbered rows of text."""

from collections.abc import Iterator
from dataclasses import dataclass

from learnscope.data.tables.table import Reading

Row = tuple[int, list[str]]
"""A row's number as an editor or spreadsheet shows it, and its cells."""


@dataclass(frozen=True)
class Source:
    rows: Iterator[Row]
    height: int
    """About how many rows there are, known before they are read."""
    reading: Reading
    """The header and the decimal mark are found later."""


def filled(cells: list[str]) -> list[str]:
    """The cells that are not blank."""
    return [cell for cell in cells if cell.strip()]


def extent(cells: list[str]) -> int:
    """How many cells there are, without the blank ones at the end."""
    count = len(cells)
    while count and not cells[count - 1].strip():
        count -= 1
    return count
