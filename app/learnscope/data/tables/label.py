"""Which column is the label, and what its classes are."""

import re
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
from learnscope.data.tables.identifiers import is_calendar
from learnscope.data.tables.numerals import as_name
from learnscope.data.tables.settings import TableSettings
from learnscope.data.tables.table import Table
from learnscope.data.tables.wording import listed

_CLASS = "class|classes|classification|klasse|classe|clase"
_LABEL_NAMES = [
    re.compile(rf"(?:(?:the|true|target|class|output) )?(?:{words})(?: (?:var|variable|name|id))?")
    for words in (
        "labels?|etiqueta|etichetta|[eé]tiquette|y true|ground truth",
        "targets?",
        "outcome|survived",
        _CLASS,
    )
]
"""The surest first: a table of passengers has a class, but its label is whether they survived."""
_ANSWER = re.compile(r"y|result|decision|response|answer|satisfaction|passed", re.IGNORECASE)
"""These would be features elsewhere, but in the last column they come before a class."""
_REMARKS = re.compile(r"notes|remarks?|comments?", re.IGNORECASE)
_CHUNK = 200_000
"""Cells handled in one call, so that other threads never wait long."""


def choose_label(table: Table, settings: TableSettings) -> tuple[str, str | None]:
    """The label's name and, unless it was asked for or is the last column, a note that says why."""
    if settings.label is not None:
        return settings.label, None
    name, reason = _likeliest_label(table, settings)
    if name == table.names[-1] or not reason:
        return name, None
    return name, f"The label is {name!r}, {reason}. Set data.label for another."


def _likeliest_label(table: Table, settings: TableSettings) -> tuple[str, str | None]:
    free = [name for name in table.names if name not in (settings.features or ())]
    if table.label in free:
        return table.label, None
    last = table.names[-1]
    why_last = None
    if len(table.names) > 2 and _REMARKS.fullmatch(last):
        last, why_last = table.names[-2], f"the last column before {last!r}"
    ranks = {name: _rank(name) for name in free if name not in table.left_out}
    named = sorted((rank, name) for name, rank in ranks.items() if rank is not None)
    weakest = len(_LABEL_NAMES) - 1
    if _rank(last) not in (None, weakest):
        return last, why_last
    if _rank(last) == weakest or _ANSWER.fullmatch(last) or settings.task == "regress":
        named = [(rank, name) for rank, name in named if rank < weakest]
    for _, name in named:
        if _suits(table, name, settings):
            return name, "going by its name"
    if _rank(last) == weakest or last in table.faults or _suits(table, last, settings):
        return last, why_last
    if named:  # to be refused as a measurement, with the fix
        return named[0][1], None
    if settings.task == "regress":
        return last, why_last
    possible = [name for name in class_columns(table) if name in free]
    if len(possible) == 1:
        return possible[0], f"the only column that could hold classes, since {last!r} cannot"
    if table.names[0] in possible and len(_distinct(table.cells[table.names.index(last)])) == 1:
        return table.names[0], f"the first column, since {last!r} is the same in every row"
    return last, why_last


def _rank(name: str) -> int | None:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|[\W_]+", " ", name).strip().lower()
    return next((at for at, words in enumerate(_LABEL_NAMES) if words.fullmatch(spaced)), None)


def _suits(table: Table, name: str, settings: TableSettings) -> bool:
    at = table.names.index(name)
    column = table.columns[at]
    cells = table.cells[at]
    if settings.task == "regress":
        return column.categories is None
    if settings.task is None and _only_names_rows(table, at):
        return False
    found = _distinct(cells)
    rows = int(np.count_nonzero(~np.isnan(cells)))
    return len(found) > 1 and not _problem(column, found, rows, insist=settings.task == "classify")


def _only_names_rows(table: Table, at: int) -> bool:
    return table.names[at] in table.left_out and not is_calendar(table.columns[at])


def check_label(table: Table, at: int, settings: TableSettings) -> None:
    """A column of names is a label only on request."""
    if settings.label is None and settings.task is None and _only_names_rows(table, at):
        raise InputError(
            f"The last column, {table.names[at]!r}, only names the rows. {_fix(table)}."
        )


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
    found = _distinct(cells)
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
        found = _distinct(cells)
        _check_classes(table, column, found, len(cells), insist=True)
    words = column.categories
    classes = tuple(spell(value) if words is None else words[int(value)] for value in found)
    return classes, np.searchsorted(found, cells).astype(np.int32), note


def _check_classes(table: Table, column: Column, found: Floats, rows: int, *, insist: bool) -> None:
    if problem := _problem(column, found, rows, insist=insist):
        fix = _fix(table)
        if not _problem(column, found, rows, insist=True):
            fix += ", or data.task to classify to make each value a class"
        if column.categories is None and len(found):
            fix += ", or data.task to regress to predict the number"
        raise InputError(f"The label {column.name!r} {problem}. {fix}.")


def _distinct(cells: Floats) -> Floats:
    """The sorted values, or enough of them to show that they are too many for classes."""
    found = np.empty(0)
    for start in range(0, len(cells), _CHUNK):
        some = cells[start : start + _CHUNK]
        found = np.union1d(found, some[~np.isnan(some)])
        if len(found) > MAX_CLASSES:
            break
    return found


def _problem(column: Column, found: Floats, rows: int, *, insist: bool) -> str | None:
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


def _fix(table: Table) -> str:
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
        if repeats and is_usable and not _problem(column, found, len(sample), insist=False):
            yield column.name
