"""What every kind of file is turned into first: numbered rows of text."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from learnscope.data.tables.settings import TableSettings
from learnscope.data.tables.table import Reading

Row = tuple[int, list[str]]
"""A row's number as an editor or spreadsheet shows it, and its cells."""


@dataclass(frozen=True)
class Heading:
    """What a format with a header of its own, such as ARFF, declares about a column."""

    name: str
    type: Literal["numbers", "categories"] | None = None
    role: Literal["label", "unused"] | None = None


@dataclass(frozen=True)
class RawRows:
    rows: Iterator[Row]
    height: int
    """About how many rows there are, known before they are read."""
    reading: Reading
    """The header and the decimal mark are found later."""
    headings: tuple[Heading, ...] = ()
    """If there are any, `rows` has no header."""


@dataclass(frozen=True)
class Expected:
    """What a trained model knows of its table. It settles whatever new rows leave in doubt."""

    names: frozenset[str] = frozenset()
    reading: TableSettings = field(default_factory=TableSettings)


def filled(cells: list[str]) -> list[str]:
    """The cells that are not blank."""
    return [cell for cell in cells if cell.strip()]


def extent(cells: list[str]) -> int:
    """How many cells there are, without the blank ones at the end."""
    count = len(cells)
    while count and not cells[count - 1].strip():
        count -= 1
    return count
