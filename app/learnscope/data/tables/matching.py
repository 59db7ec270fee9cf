"""Reading new rows for a trained model, whose columns and their types are already fixed."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from learnscope.base.arrays import Floats
from learnscope.base.errors import InputError, suggest
from learnscope.base.progress import Progress, unwatched
from learnscope.data.dataset import Column
from learnscope.data.tables.categorical import coder, encode
from learnscope.data.tables.decimals import Choice, choose_marks
from learnscope.data.tables.grid import TextColumn, read_grid
from learnscope.data.tables.numeric import read_numbers
from learnscope.data.tables.settings import TableSettings
from learnscope.data.tables.stages import while_converting, while_splitting
from learnscope.data.tables.units import without_unit
from learnscope.data.tables.wording import listed, naming

_UNSEEN_NAMED = 5


@dataclass(frozen=True, eq=False)
class Matched:
    values: Floats
    """(rows, the model's columns). NaN for a missing cell or an unseen category."""
    notes: tuple[str, ...]
    _texts: tuple[TextColumn, ...]

    @property
    def header(self) -> tuple[str, ...]:
        """The names of all the file's columns."""
        return tuple(text.name for text in self._texts)

    def rows(self) -> Iterator[Sequence[str]]:
        """The file's own text for each row of `values`."""
        return zip(*self._texts, strict=True)


def read_for_model(
    path: Path,
    columns: tuple[Column, ...],
    progress: Progress = unwatched,
    settings: TableSettings | None = None,
) -> Matched:
    """The model's columns, found by name. `settings` may say how the file is to be read."""
    settings = settings or TableSettings()
    wanted = {column.name for column in columns}
    with naming(path.name):
        grid = read_grid(path, settings, while_splitting(progress), wanted)
        texts = [t for t in grid.columns if t.named or t.name in wanted or not t.is_blank()]
        positions = {text.name: position for position, text in enumerate(texts)}
        any_case = {
            name.casefold(): position for name, position in positions.items() if name not in wanted
        }
        positions = {
            n: any_case[n.casefold()] for n in wanted if n.casefold() in any_case
        } | positions
        _check_present(columns, list(positions), header=grid.reading.header)
        bare, notes = list(texts), list(grid.notes)
        for column in (column for column in columns if column.unit):
            bare[positions[column.name]] = without_unit(texts[positions[column.name]], column.unit)
        choices = choose_marks(bare, grid.reading, settings.decimal)

        values = np.empty((len(texts[0]), len(columns)))
        for index, column in enumerate(columns):
            text, choice = bare[positions[column.name]], choices[positions[column.name]]
            report = while_converting(progress, index, len(columns))
            if column.categories is None:
                lenient = column.name in settings.numbers
                values[:, index], note = _as_numbers(
                    text, column.unit, choice, report, lenient=lenient
                )
            else:
                values[:, index], note = _as_categories(text, column.categories, report)
            if note:
                notes.append(note)
    progress(1)
    return Matched(values, tuple(notes), tuple(texts))


def _check_present(columns: tuple[Column, ...], names: list[str], *, header: bool) -> None:
    wanted, present = {column.name for column in columns}, set(names)
    absent = [column.name for column in columns if column.name not in present]
    if not absent:
        return
    # `x2` is not a misspelling of `x1` if the model needs both.
    hint = suggest(absent[0], [name for name in names if name not in wanted])
    fix = "Add or rename columns to match." if header else "Add a first row that names them."
    raise InputError(
        f"The model needs {listed(absent)}, but the columns are {listed(names)}.{hint} {fix}"
    )


def _as_numbers(
    text: TextColumn, unit: str, choice: Choice, progress: Progress, *, lenient: bool
) -> tuple[Floats, str | None]:
    numbers = read_numbers(text, choice, progress, insist=True)
    assert numbers is not None
    if numbers.words and not lenient:
        raise InputError(
            f"{text.locate(next(iter(numbers.words)))}, but the model needs a number"
            f"{f' in {unit}' if unit else ''}. "
            "Correct the cell, or leave it empty."
        )
    if fault := numbers.fault(words_are_missing=lenient):
        raise InputError(fault)
    return numbers.values, numbers.note_on_words()


def _as_categories(
    text: TextColumn, categories: tuple[str, ...], progress: Progress
) -> tuple[Floats, str | None]:
    known = coder(categories)
    unseen: dict[str, None] = {}

    def code_of(name: str) -> float:
        if math.isnan(code := known(name)) and len(unseen) <= _UNSEEN_NAMED:
            unseen[name] = None
        return code

    cells = encode(text, code_of, progress)
    if not unseen:
        return cells, None
    names = listed(list(unseen)[:_UNSEEN_NAMED]) + " and others" * (len(unseen) > _UNSEEN_NAMED)
    return cells, f"Column {text.name!r} holds {names}, not seen in training and read as missing."
