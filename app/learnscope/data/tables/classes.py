"""From the label's column to classes or measurements, and telling when it holds neither."""

from collections import Counter
from collections.abc import Iterator
from itertools import compress

import numpy as np

from learnscope.base.arrays import Flags, Floats, Labels
from learnscope.base.errors import InputError
from learnscope.base.progress import unwatched
from learnscope.data.dataset import MAX_CLASSES, Column
from learnscope.data.tables.categorical import categorise
from learnscope.data.tables.cells import spell
from learnscope.data.tables.numerals import as_name
from learnscope.data.tables.table import Table
from learnscope.data.tables.wording import listed

_CHUNK = 200_000
"""Cells handled in one call, so that other threads never wait long."""


def measurements_of(table: Table, at: int, labelled: Flags) -> Floats:
    column = table.columns[at]
    if column.categories is not None or not labelled.any():
        raise InputError(
            f"The label {column.name!r} holds no numbers to regress on. Set data.label to a "
            "column of numbers, or data.task to classify."
        )
    return table.cells[at][labelled]


def classes_of(
    table: Table, at: int, labelled: Flags, *, insist: bool
) -> tuple[tuple[str, ...], Labels, str | None]:
    """The sorted classes, the class of each labelled row, and any note on their spelling."""
    column = table.columns[at]
    cells = table.cells[at][labelled]
    note = None
    found = distinct(cells)
    _check_classes(table, column, found, len(cells), insist=insist)
    if text := table.spellings.get(column.name):  # numbers, but a class is spelled as it was
        counts = Counter(compress(text, labelled.tolist()))
        names: Counter[str] = Counter()
        for cell, count in counts.items():
            names[as_name(cell)] += count
        mark = column.decimal or "point"
        spelled, codes, note = categorise(text, names, mark, unwatched, as_written=False)
        column = Column(column.name, spelled)
        cells = codes[labelled]
        found = distinct(cells)
        _check_classes(table, column, found, len(cells), insist=True)
    words = column.categories
    classes = tuple(spell(value) if words is None else words[int(value)] for value in found)
    return classes, np.searchsorted(found, cells).astype(np.int32), note


def _check_classes(table: Table, column: Column, found: Floats, rows: int, *, insist: bool) -> None:
    if problem := why_not_classes(column, found, rows, insist=insist):
        fix = advice_on_label(table)
        if not why_not_classes(column, found, rows, insist=True):
            fix += ", or data.task to classify to make each value a class"
        if column.categories is None and len(found):
            fix += ", or data.task to regress to predict the number"
        raise InputError(f"The label {column.name!r} {problem}. {fix}.")


def distinct(cells: Floats) -> Floats:
    """The sorted values, or enough of them to show that they are too many for classes."""
    found = np.empty(0)
    for start in range(0, len(cells), _CHUNK):
        some = cells[start : start + _CHUNK]
        found = np.union1d(found, some[~np.isnan(some)])
        if len(found) > MAX_CLASSES:
            break
    return found


def why_not_classes(column: Column, found: Floats, rows: int, *, insist: bool) -> str | None:
    count = len(found)
    if column.categories == () or (column.categories and count > MAX_CLASSES):
        return f"has more than {MAX_CLASSES} different values, the most classes allowed"
    if count == 0:
        return "is empty"
    if count > MAX_CLASSES:
        return f"looks like a measurement: it has more than {MAX_CLASSES} different numbers"
    if column.categories or insist:
        return None
    # Classes come again and again, and are seldom fractions.
    if (found == np.floor(found)).all():
        measured = count > 30 or (count > 10 and count > rows / 3) or 8 <= count == rows
    else:
        measured = count > 10 or (count > 2 and count > rows / 2)
    problem = f"looks like a measurement: it has {count} different numbers in {rows:,} rows"
    return problem if measured else None


def advice_on_label(table: Table) -> str:
    likely = listed(list(class_columns(table)), most=4)
    return "Set data.label to the column of classes" + (f" (perhaps {likely})" if likely else "")


def class_columns(table: Table) -> Iterator[str]:
    """Columns with a few values that repeat: words first, then numbers."""
    pairs = zip(table.columns, table.cells, strict=True)
    for column, cells in sorted(pairs, key=lambda pair: pair[0].categories is None):
        sample = cells[:: max(1, len(cells) // 2_000)]
        sample = sample[~np.isnan(sample)]
        found = np.unique(sample)
        repeats = 2 <= len(found) <= min(30, len(sample) - 1)
        is_usable = column.name not in table.left_out
        if repeats and is_usable and not why_not_classes(column, found, len(sample), insist=False):
            yield column.name
