"""Which mark a column uses for decimals.

1,5 and 1.234,5 can be read one way only, so they prove it. 1,234 proves nothing: it may be a
little over one, or over a thousand. Such a column follows the rest of its file or, in new rows for
a model, the table that the model learned from.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice

from learnscope.data.dataset import Mark
from learnscope.data.tables.cells import SEPARATOR, TextColumn
from learnscope.data.tables.numerals import read_number
from learnscope.data.tables.table import Reading

_CELLS_ASKED = 200


@dataclass(frozen=True)
class Choice:
    mark: Mark
    doubt: str | None = None
    """A cell that could be read both ways, if nothing settles which."""
    matters: bool = True
    """False if the file has no marks at all, so that either would have done."""
    assumed: str | None = None
    """A cell that could be read both ways, if only the training table settles which."""


def choose_marks(
    columns: Sequence[TextColumn],
    reading: Reading | None,
    given: Mark | None,
    trained: Mapping[str, Mark],
) -> dict[str, Choice]:
    """By column. `trained` has the marks that a model's columns were read with."""
    if given:
        return {column.name: Choice(given) for column in columns}
    findings = {column.name: _examine(column) for column in columns}
    proofs = {name: mark for name, (mark, _) in findings.items() if mark}
    proven = set(proofs.values())
    if any(trained.get(name, mark) != mark for name, mark in proofs.items()):
        trained = {}  # this file is written another way
    # Semicolons hint at a country where a point separates thousands.
    point_may_group = "comma" in proven or (reading and reading.delimiter == "semicolon")

    def choose(name: str, doubt: str | None) -> Choice:
        if name in proofs:
            return Choice(proofs[name])
        if name in trained:
            return Choice(trained[name], assumed=None if trained[name] in proven else doubt)
        if len(proven) == 1:
            return Choice(min(proven))
        if doubt and "." in doubt and not point_may_group:
            return Choice("point")
        return Choice("point", doubt, matters=False)

    return {name: choose(name, doubt) for name, (_, doubt) in findings.items()}


def _examine(column: TextColumn) -> tuple[Mark | None, str | None]:
    """The mark that the column proves, or else a cell that reads both ways."""
    doubt = None
    votes = 0
    for cell in islice(_marked_cells(column), _CELLS_ASKED):
        as_point = read_number(cell, "point")
        as_comma = read_number(cell, "comma")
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
