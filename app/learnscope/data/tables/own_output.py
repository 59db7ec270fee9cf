"""Knowing the files that learnscope wrote, so that each reads back as the problem that it was."""

from itertools import islice

from learnscope.data.tables.cells import Cells
from learnscope.data.tables.grid import Grid
from learnscope.data.tables.numerals import MISSING, NO_VALUE, as_name
from learnscope.data.tables.raw_rows import Heading

_PARTS = {"train", "validation", "test"}
_CELLS_ASKED = 5_000


def headings_of_own_output(grid: Grid) -> list[Heading]:
    """None, unless the last column is `prediction` and another holds what was predicted."""
    *others, last = grid.columns
    if last.name != "prediction" or len(others) < 2:
        return []
    if others[-1].name == "part" and _names(others[-1]) <= _PARTS:
        # In a data export a gap is an empty cell, so a word such as NA is a category.
        types = [Heading(c.name, "categories") for c in others if _names(c) & MISSING - NO_VALUE]
        label = Heading(others[-2].name, None, "label")
        return [label, *types, Heading("part", None, "unused"), Heading(last.name, None, "unused")]
    predicted = _names(last) - {""}
    for cells in reversed(others):
        if 1 < len(predicted) <= len(_names(cells)) <= 2 * len(predicted) and _agree(cells, last):
            return [Heading(cells.name, None, "label"), Heading(last.name, None, "unused")]
    return []


def _names(cells: Cells) -> set[str]:
    return set(map(as_name, set(islice(cells, _CELLS_ASKED))))


def _agree(labels: Cells, predictions: Cells) -> bool:
    """Whether the two match in well over half of the rows."""
    pairs = list(islice(zip(labels, predictions, strict=True), _CELLS_ASKED))
    return sum(label == prediction for label, prediction in pairs) > 0.6 * len(pairs)
