"""Which column is the label. docs/tables.md gives the rules in order."""

import re

import numpy as np

from learnscope.base.errors import InputError
from learnscope.data.tables.classes import advice_on_label, class_columns, distinct, why_not_classes
from learnscope.data.tables.identifiers import is_calendar
from learnscope.data.tables.settings import TableSettings
from learnscope.data.tables.table import Table

_SURE_NAMES = (
    "labels?|etiqueta|etichetta|[eé]tiquette|y true|ground truth",
    "targets?",
    "outcome|survived",
)
"""The surest first."""
_CLASS = "class|classes|classification|klasse|classe|clase"
"""Less sure: passengers have a class, but their label is whether they survived."""
_ANSWER = "y|result|decision|response|answer|satisfaction|passed"
"""These would be features elsewhere, but in the last column they come before a class."""
_REMARKS = "notes|remarks?|comments?"


def choose_label(table: Table, settings: TableSettings) -> tuple[str, str | None]:
    """The label's name and, unless it was asked for or is the last column, a note that says why."""
    if settings.label is not None:
        return settings.label, None
    free = [name for name in table.names if name not in (settings.features or ())]
    if table.label in free:
        return table.label, None
    last = table.names[-1]
    if len(table.names) > 2 and _is_called(last, _REMARKS):
        last = table.names[-2]
    name, reason = _better_than(last, table, free, settings) or (last, "the last before remarks")
    if name == table.names[-1]:
        return name, None
    return name, f"The label is {name!r}, {reason}. Set data.label for another."


def _better_than(
    last: str, table: Table, free: list[str], settings: TableSettings
) -> tuple[str, str] | None:
    """A likelier label than the last column, and why."""
    if _is_called(last, "|".join(_SURE_NAMES)):
        return None
    names = list(_SURE_NAMES)
    if settings.task != "regress" and not _is_called(last, f"{_CLASS}|{_ANSWER}"):
        names.append(_CLASS)
    usable = [name for name in free if name not in table.left_out]
    named = [name for words in names for name in usable if _is_called(name, words)]
    for name in named:
        if _suits(table, name, settings):
            return name, "going by its name"

    if _is_called(last, _CLASS) or last in table.faults or _suits(table, last, settings):
        return None
    if named:  # to be refused as a measurement, with the fix
        return named[0], "going by its name"
    if settings.task == "regress":
        return None

    possible = [name for name in class_columns(table) if name in free]
    if len(possible) == 1:
        return possible[0], f"the only column that could hold classes, since {last!r} cannot"
    is_constant = len(distinct(table.cells[table.names.index(last)])) == 1
    if is_constant and table.names[0] in possible:
        return table.names[0], f"the first column, since {last!r} is the same in every row"
    return None


def _is_called(name: str, words: str) -> bool:
    """In any case, and perhaps with a word more, as in `true_label` or `TargetVariable`."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|[\W_]+", " ", name).strip().lower()
    pattern = rf"((the|true|target|class|output) )?({words})( (var|variable|name|id))?"
    return bool(re.fullmatch(pattern, spaced))


def _suits(table: Table, name: str, settings: TableSettings) -> bool:
    at = table.names.index(name)
    column = table.columns[at]
    cells = table.cells[at]
    if settings.task == "regress":
        return column.categories is None
    if settings.task is None and _only_names_rows(table, at):
        return False
    found = distinct(cells)
    rows = int(np.count_nonzero(~np.isnan(cells)))
    return len(found) > 1 and not why_not_classes(
        column, found, rows, insist=settings.task == "classify"
    )


def _only_names_rows(table: Table, at: int) -> bool:
    return table.names[at] in table.left_out and not is_calendar(table.columns[at])


def check_label(table: Table, at: int, settings: TableSettings) -> None:
    """A column of names is a label only on request."""
    if settings.label is None and settings.task is None and _only_names_rows(table, at):
        raise InputError(
            f"The last column, {table.names[at]!r}, only names the rows. {advice_on_label(table)}."
        )
