"""Which mark a column uses for decimals.

1,5 and 1.234,5 can be read one way only, so they prove it. 1,234 proves nothing: it may be a
little over one, or over a thousand. Such a column follows the rest of its file.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from learnscope.data.tables.grid import SEPARATOR, TextColumn
from learnscope.data.tables.numerals import read_number
from learnscope.data.tables.table import Mark, Reading

_CELLS_ASKED = 200


@dataclass(frozen=True)
class Choice:
    mark: Mark
    doubt: str | None = None
    """A cell that could be read both ways, if nothing settles which."""


def choose_marks(columns: list[TextColumn], reading: Reading, given: Mark | None) -> list[Choice]:
    if given:
        return [Choice(given)] * len(columns)
    findings = [_examine(column) for column in columns]
    proven = {mark for mark, _ in findings if mark}
    usual: Mark = "comma" if proven == {"comma"} else "point"

    def settle(doubt: str | None) -> Choice:
        # Semicolons hint at a country where a point separates thousands.
        if doubt and "." in doubt and "comma" not in proven and reading.delimiter != "semicolon":
            return Choice("point")
        return Choice(usual, None if len(proven) == 1 else doubt)

    return [Choice(mark) if mark else settle(doubt) for mark, doubt in findings]


def _examine(column: TextColumn) -> tuple[Mark | None, str | None]:
    """The mark that the column proves, or else a cell that reads both ways."""
    doubt = None
    votes = 0
    for cell in islice(_marked_cells(column), _CELLS_ASKED):
        as_point, as_comma = read_number(cell, "point"), read_number(cell, "comma")
        votes += (as_point is not None) - (as_comma is not None)
        if abs(votes) == 3:  # enough to outvote a slip in the first cell
            break
        if as_point and as_comma and abs(as_point - as_comma) > 0:
            doubt = doubt or cell
    if votes:
        return ("point" if votes > 0 else "comma"), None
    return None, doubt


def _marked_cells(column: TextColumn) -> Iterator[str]:
    for block in column.blocks:
        if "." in block or "," in block:
            yield from (cell for cell in block.split(SEPARATOR) if "." in cell or "," in cell)
