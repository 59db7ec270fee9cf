"""A table as it was read: every column, before a label and features are picked."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

import numpy as np

from learnscope.base.arrays import Floats
from learnscope.base.errors import InputError, suggest
from learnscope.data.dataset import Column, Dataset, Mark, Origin
from learnscope.data.tables.cells import TextColumn, spell
from learnscope.data.tables.settings import TableSettings
from learnscope.data.tables.wording import listed

Delimiter = Literal["comma", "semicolon", "tab", "bar", "space"]

PREVIEW_ROWS = 12
MAX_CATEGORIES = 1_000
"""A column with more different words than this is free text, and its cells are not kept."""


@dataclass(frozen=True)
class Reading:
    """How the file was read, in the words of `TableSettings`. None: it does not apply."""

    encoding: str | None
    delimiter: Delimiter | None
    decimal: Mark | None
    header: bool
    sheet: str | None = None
    sheets: tuple[str, ...] = ()

    def note_on_sheet(self, settings: TableSettings) -> str | None:
        """If it was one of several, and nobody chose it."""
        if settings.sheet is None and len(self.sheets) > 1:
            return f"Read the sheet {self.sheet!r}. Set data.sheet for another."
        return None


@dataclass(frozen=True, eq=False)
class Table:
    name: str
    columns: tuple[Column, ...]
    cells: tuple[Floats, ...]
    """One array a column: numbers or category codes, and NaN for a missing cell."""
    reading: Reading | None = None
    preview: tuple[tuple[str, ...], ...] = ()
    """The first data rows, as text."""
    left_out: Mapping[str, str] = field(default_factory=dict)
    """The columns that are left out by default, such as those that name the rows, and why."""
    label: str | None = None
    """The column that the table itself says is its label."""
    spellings: Mapping[str, TextColumn] = field(default_factory=dict)
    """The text of each column of numbers that could be a label, to spell its classes by."""
    origin: Origin | None = None
    retyped: Callable[[TableSettings], Table] | None = None
    """For data with no file to read again: the same cells, with other types."""
    notes: tuple[str, ...] = ()
    faults: Mapping[str, str] = field(default_factory=dict)
    """Why a column cannot be used as it was read, by name.

    Only using the column is an error. So a preview can still show the table and offer the fix,
    and a bad cell in a column that nobody wants stops nothing.
    """

    def __len__(self) -> int:
        return len(self.cells[0])

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(column.name for column in self.columns)

    @staticmethod
    def of(dataset: Dataset) -> Table:
        """A dataset's features and then its label, so that they can be picked again."""
        columns = (*dataset.columns, Column(dataset.label, dataset.classes or None))
        cells = (*dataset.values.T, dataset.labels.astype(np.float64))
        preview = tuple(
            tuple(_as_text(column, part[row]) for column, part in zip(columns, cells, strict=True))
            for row in range(min(len(dataset), PREVIEW_ROWS))
        )
        return Table(
            dataset.name,
            columns,
            cells,
            preview=preview,
            label=dataset.label,
            origin=dataset.origin,
            notes=dataset.notes,
        )


def position_of(name: str, names: Sequence[str], setting: str) -> int:
    """Where the column is that a setting names."""
    if name not in names:
        hint = suggest(name, names) or f" The columns are {listed(names)}."
        raise InputError(f"There is no column {name!r} ({setting}).{hint}")
    return names.index(name)


def _as_text(column: Column, value: float) -> str:
    if np.isnan(value):
        return ""
    return spell(value) if column.categories is None else column.categories[int(value)]
