"""A fixed set of labelled rows, in the data's own units."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from learnscope.base.arrays import Reals, Targets
from learnscope.data.ranges import Ranges

MAX_ROWS = 5_000_000
MAX_COLUMNS = 2_000
MAX_CELLS = 200_000_000
MAX_CLASSES = 100
MAX_MAGNITUDE = 1e50
"""Larger numbers could overflow when they are multiplied and squared."""

Mark = Literal["point", "comma"]


@dataclass(frozen=True)
class Column:
    """One feature. A category is stored as its position in `categories`; a missing cell as NaN."""

    name: str
    categories: tuple[str, ...] | None = None
    """Sorted names, or None for a column of numbers."""
    unit: str | None = field(default="", repr=False, compare=False)
    """What its numbers were written with, such as `min`, `%` or `$`. None if that is not known."""
    decimal: Mark | None = field(default=None, repr=False, compare=False)
    """The decimal mark that it was read with, if its table had any."""

    @property
    def width(self) -> int:
        """How many inputs a learner gets from it: one, or one for each category."""
        return 1 if self.categories is None else len(self.categories)


@dataclass(frozen=True)
class Origin:
    """The file that a table was read from, and what was found out about reading it."""

    path: str
    encoding: str | None = None
    sheet: str | None = None
    delimiter: str | None = None


@dataclass(frozen=True, eq=False)
class Dataset:
    """Rows of features with a label each. A row's position here is its id for good."""

    name: str
    columns: tuple[Column, ...]
    values: Reals
    """(rows, columns), C-ordered. Float64, except that pixels are bytes."""
    label: str
    classes: tuple[str, ...]
    """Sorted, numbers as numbers. Empty for regression, where the label is a measurement."""
    labels: Targets
    notes: tuple[str, ...] = ()
    """Sentences about anything that was set aside or left out on the way here."""
    image: tuple[int, int] | None = None
    """The height and width, if each row is an image."""
    test_from: int | None = None
    """The first of its own test rows, if it came with some."""
    origin: Origin | None = None

    def __len__(self) -> int:
        return len(self.labels)

    @property
    def features(self) -> tuple[str, ...]:
        return tuple(column.name for column in self.columns)

    @cached_property
    def ranges(self) -> Ranges:
        return Ranges.of(self.values)
