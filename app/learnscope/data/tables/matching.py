"""Reading new rows for a trained model, whose columns and their types are already fixed."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from learnscope.base.arrays import Floats
from learnscope.base.errors import InputError, suggest
from learnscope.base.progress import Progress, unwatched
from learnscope.data.dataset import Column, Dataset
from learnscope.data.tables.categorical import coder, encode
from learnscope.data.tables.cells import Cells, NumberColumn, TextColumn
from learnscope.data.tables.decimals import Choice, choose_marks
from learnscope.data.tables.grid import Grid
from learnscope.data.tables.numerals import (
    MISSING,
    OTHER_MARK,
    SIGNS,
    as_name,
    is_word,
    read_number,
)
from learnscope.data.tables.numeric import fault_of_size, read_numbers
from learnscope.data.tables.progress import while_converting
from learnscope.data.tables.settings import TableSettings
from learnscope.data.tables.units import without_unit
from learnscope.data.tables.wording import listed
from learnscope.data.tables.workbook import fault_of_formulas

_UNSEEN_NAMED = 5
_GAPS_TO_PANDAS = MISSING | {"None"}


@dataclass(frozen=True, eq=False)
class Matched:
    values: Floats
    """(rows, the model's columns). NaN for a missing cell or an unseen category."""
    notes: tuple[str, ...]


def match_columns(
    grid: Grid,
    dataset: Dataset,
    settings: TableSettings,
    trained: TableSettings,
    progress: Progress = unwatched,
) -> Matched:
    """The model's columns, found by name and read as in training.

    `settings` say how to read these rows, and `trained` how the training rows were read.
    """
    columns = dataset.columns
    sizes = dataset.ranges.size
    found = _find_columns(grid, columns)
    for column in columns:
        cells = found[column.name]
        if column.categories is not None:
            found[column.name] = cells.as_text()
        elif isinstance(cells, TextColumn) and column.unit not in SIGNS:
            found[column.name] = without_unit(cells, column.unit or "")
    numeric = [column for column in columns if column.categories is None]
    marks = {c.name: mark for c in numeric if (mark := c.decimal or trained.decimal)}
    texts = [cells for cells in found.values() if isinstance(cells, TextColumn)]
    choices = choose_marks(texts, grid.reading, settings.decimal, marks)

    values = np.empty((len(grid.columns[0]), len(columns)))
    notes = list(grid.notes)
    for at, column in enumerate(columns):
        cells = found[column.name]
        report = while_converting(progress, at, len(columns))
        note = None
        if isinstance(cells, NumberColumn):
            _refuse(fault_of_size(cells, cells.values))
            values[:, at] = cells.values
        elif column.categories is None:
            lenient = column.name in (*settings.numbers, *trained.numbers)
            choice = choices[column.name]
            if choice.assumed and _may_mean_otherwise(choice, grid, dataset, at):
                choice = Choice(choice.mark, doubt=choice.assumed)
            values[:, at], note = _as_numbers(cells, column, sizes[at], choice, report, lenient)
        else:
            values[:, at], note = _as_categories(cells, column, choices[column.name], report)
        if column.unit == "%" and column.name not in settings.numbers:
            _refuse(_fault_of_bare_percent(cells, values[:, at], sizes[at]))
        if note:
            notes.append(note)
    progress(1)
    return Matched(values, tuple(notes))


def _may_mean_otherwise(choice: Choice, grid: Grid, dataset: Dataset, at: int) -> bool:
    """Another separator hints at another program, so the mark holds only if the other is absurd."""
    if grid.reading is None or dataset.origin is None or len(grid.columns) == 1:
        return False
    if grid.reading.delimiter == dataset.origin.delimiter:
        return False
    other = abs(read_number(choice.assumed or "", OTHER_MARK[choice.mark]) or 0)
    return bool(dataset.ranges.least_size[at] / 10 < other < 10 * dataset.ranges.size[at])


def _refuse(fault: str | None) -> None:
    if fault:
        raise InputError(fault)


def _find_columns(grid: Grid, columns: Sequence[Column]) -> dict[str, Cells]:
    """All the grid's columns by name, with the model's spelling for any that differ in case."""
    found = {cells.name: cells for cells in grid.columns}
    wanted = {column.name for column in columns}
    others = {as_name(name).casefold(): name for name in found if name not in wanted}
    absent = []
    for column in columns:
        if column.name in found:
            continue
        if twin := others.pop(as_name(column.name).casefold(), None):
            found[column.name] = replace(found.pop(twin), name=column.name)
        else:
            absent.append(column.name)
    if absent:
        # `x2` is not a misspelling of `x1` if the model needs both.
        hint = suggest(absent[0], others.values())
        fix = "Add or rename columns to match."
        if grid.reading and not grid.reading.header:
            fix = "Add a first row that names them."
        raise InputError(
            f"The model needs {listed(absent)}, but the columns are {listed(list(found))}."
            f"{hint} {fix}"
        )
    return found


def _as_numbers(
    text: TextColumn, column: Column, size: float, choice: Choice, progress: Progress, lenient: bool
) -> tuple[Floats, str | None]:
    _refuse(fault_of_formulas(text))
    numbers = read_numbers(text, choice, progress, insist=True)
    assert numbers is not None
    # A number in another unit is never taken for a gap, however lenient the reading.
    for cell in numbers.words:
        if not lenient or (column.unit and cell.strip()[:1].isdigit()):
            unit = f" in {column.unit}" if column.unit else ""
            raise InputError(
                f"{text.locate(cell)}, but the model needs a number{unit}. Correct the cell, or "
                "leave it empty."
            )
    _refuse(numbers.fault(words_are_missing=lenient))
    for sign, cell in numbers.signs.items():
        if not _fits(sign, column.unit, size):
            learned = (
                f"numbers in {column.unit}" if column.unit else f"plain numbers, with no {sign}"
            )
            raise InputError(
                f"{text.locate(cell)}, but the model learned from {learned}. Write them the same "
                "way."
            )
    return numbers.values, numbers.note_on_words()


def _fits(sign: str, unit: str | None, size: float) -> bool:
    """A spreadsheet shows 0.95 as 95% and 30 as $30, so those fit plain numbers of such a size."""
    if unit == "":
        return sign != "%" or size <= 1
    return unit is None or sign in unit


def _fault_of_bare_percent(cells: Cells, values: Floats, size: float) -> str | None:
    """95 for a model that learned from 98% and 57% would be a hundred times too large."""
    too_large = np.abs(values) > max(1, 2 * size)
    if too_large.any():
        text = cells.as_text()
        for cell, is_large in zip(text, too_large.tolist(), strict=True):
            if is_large and "%" not in cell:
                return (
                    f"{text.locate(cell)}, but the model learned from numbers in %. Add the % "
                    "sign, or divide by 100."
                )
    return None


def _as_categories(
    text: TextColumn, column: Column, choice: Choice, progress: Progress
) -> tuple[Floats, str | None]:
    _refuse(fault_of_formulas(text))
    categories = column.categories or ()
    known = coder(categories, column.decimal or "point", choice.mark)
    unseen: dict[str, None] = {}

    def code_of(name: str) -> float:
        if name in MISSING and name not in categories:
            return math.nan
        if math.isnan(code := known(name)) and len(unseen) <= _UNSEEN_NAMED:
            unseen[name] = None
        return code

    cells = encode(text, code_of, progress)
    if not unseen:
        return cells, None if text.in_file else _note_on_lost_category(text, categories, cells)
    names = listed(list(unseen)[:_UNSEEN_NAMED])
    if len(unseen) > _UNSEEN_NAMED:
        names += " and others"
    if np.isnan(cells).all() and all(map(is_word, categories)) and not any(map(is_word, unseen)):
        raise InputError(
            f"Column {text.name!r} holds numbers ({names}), but the model learned from its "
            f"categories {listed(categories)}. Give those."
        )
    return cells, f"Column {text.name!r} holds {names}, not seen in training and read as missing."


def _note_on_lost_category(
    text: TextColumn, categories: Sequence[str], cells: Floats
) -> str | None:
    lost = [
        name for at, name in enumerate(categories) if name in _GAPS_TO_PANDAS and at not in cells
    ]
    if not lost or not np.isnan(cells).any():
        return None
    return (
        f"Column {text.name!r} has gaps, and lacks the category {listed(lost)}, which pandas reads "
        "as a gap. Read the file with keep_default_na=False, or give predict its path."
    )
