"""From arrays and data frames to the tables and rows that a run takes."""

import math
from collections.abc import Mapping
from numbers import Real
from typing import Any

import numpy as np

from learnscope.base.arrays import Floats, Reals
from learnscope.base.errors import InputError, suggest
from learnscope.data.dataset import MAX_CELLS, MAX_COLUMNS, MAX_MAGNITUDE, MAX_ROWS, Column, Dataset
from learnscope.data.images.idx import MAX_SIDE
from learnscope.data.images.source import grey_levels
from learnscope.data.tables.categorical import category_name, coder, in_order
from learnscope.data.tables.identifiers import is_left_out
from learnscope.data.tables.table import MAX_CATEGORIES, Table

NAME = "data from Python"


def is_frame(data: object) -> bool:
    """pandas, polars, or a dictionary of columns."""
    return isinstance(data, Mapping) or hasattr(data, "columns")


def columns_of(data: Any) -> dict[str, Reals]:
    if is_frame(data):
        names = list(data.keys() if isinstance(data, Mapping) else data.columns)
        columns = {str(name): np.asarray(data[name]) for name in names}
        if len(columns) < len(names):
            raise InputError("Two columns have the same name. Rename one.")
    else:
        rows = data if isinstance(data, np.ndarray) else np.array(data, object)
        if rows.ndim != 2:
            raise InputError(
                f"The data must be rows of equal length, as in [[1, 2], [3, 4]], "
                f"but its shape is {rows.shape}."
            )
        columns = {f"column{at}": cells for at, cells in enumerate(rows.T, 1)}
    if len({cells.shape for cells in columns.values()}) != 1 or any(
        c.ndim != 1 for c in columns.values()
    ):
        raise InputError(
            "The data needs at least one column, each a list of the same length, as in "
            "{'x': [1.5], 'y': [2]}."
        )
    return columns


def _is_missing(cell: object) -> bool:
    return cell is None or str(cell) in ("nan", "<NA>", "NaT")


def name_of(cell: object, keep_words: bool = False) -> str | None:
    """As the same cell in a file would be read."""
    if _is_missing(cell):
        return None
    return cell if keep_words and isinstance(cell, str) else category_name(str(cell))


def _numbers(name: str, cells: Reals) -> Floats | None:
    if cells.dtype.kind in "mMc":
        raise InputError(
            f"Column {name!r} holds {cells.dtype}. Turn it into plain numbers or words."
        )
    if cells.dtype.kind == "O" and all(
        _is_missing(c) or isinstance(c, Real | np.bool_) for c in cells
    ):
        cells = np.array([math.nan if _is_missing(cell) else float(cell) for cell in cells])
    if cells.dtype.kind not in "biuf":
        return None
    numbers = cells.astype(np.float64)
    if (huge := np.flatnonzero(np.abs(numbers) > MAX_MAGNITUDE)).size:
        raise InputError(
            f"Column {name!r} holds {numbers[huge[0]]} at position {huge[0]}. "
            "Use NaN for a missing value."
        )
    return numbers


def _are_truths(cells: Reals) -> bool:
    return any(isinstance(cell, bool | np.bool_) for cell in cells[:1000])


def _codes(names: list[str | None], categories: tuple[str, ...]) -> Floats:
    code_of = coder(categories)
    codes = {name: math.nan if name is None else code_of(name) for name in set(names)}
    return np.array([codes[name] for name in names], np.float64)


def _names(cells: Reals, keep_words: bool = False) -> list[str | None]:
    texts = [
        cell if isinstance(cell, str) else None if _is_missing(cell) else str(cell)
        for cell in cells.tolist()
    ]
    known = {text: name_of(text, keep_words) for text in set(texts)}
    return [known[text] for text in texts]


def table_of(
    columns: Mapping[str, Reals], label: str, categories: tuple[str, ...], named: bool
) -> Table:
    rows = len(next(iter(columns.values())))
    if not 0 < rows <= MAX_ROWS or len(columns) > MAX_COLUMNS or rows * len(columns) > MAX_CELLS:
        raise InputError(
            f"The data is {rows:,} × {len(columns):,}. It may have 1 to {MAX_ROWS:,} rows, "
            f"{MAX_COLUMNS:,} columns and {MAX_CELLS:,} cells."
        )
    typed: list[tuple[Column, Floats]] = []
    for name, cells in columns.items():
        as_words = name in categories or (name == label and _are_truths(cells))
        if not as_words and (numbers := _numbers(name, cells)) is not None:
            typed.append((Column(name), numbers))
            continue
        names = _names(cells, keep_words=name == label)
        found = in_order({each for each in names if each is not None}, "point")
        found = found if len(found) <= MAX_CATEGORIES else ()
        typed.append((Column(name, found), _codes(names, found)))
    identifiers = frozenset(
        column.name
        for at, (column, cells) in enumerate(typed)
        if (named or column.categories == ())
        and is_left_out(column, cells, first=at == 0, named=True, header=True)
    )
    return Table(
        NAME, tuple(c for c, _ in typed), tuple(v for _, v in typed), identifiers=identifiers
    )


def pixels_of(images: Reals) -> Reals:
    """A row for each image."""
    if max(images.shape[1:]) > MAX_SIDE or not 0 < images.size <= MAX_CELLS:
        raise InputError(
            f"Images may be 1×1 to {MAX_SIDE}×{MAX_SIDE}, with 1 to {MAX_CELLS:,} pixels in all."
        )
    return grey_levels(images.reshape(len(images), -1))


def rows_for(dataset: Dataset, data: Any) -> Reals:
    """A frame's columns are found by name, and an array's taken in order."""
    if dataset.image and not is_frame(data) and np.ndim(data) == 3:
        if np.shape(data)[1:] != dataset.image:
            raise InputError(
                f"The model takes images of {dataset.image}, not {np.shape(data)[1:]}."
            )
        return pixels_of(np.asarray(data))
    given = columns_of(data)
    if not is_frame(data):
        if len(given) != len(dataset.columns):
            raise InputError(
                f"The model takes rows of {len(dataset.columns):,} values, not {len(given):,}."
            )
        given = dict(zip(dataset.features, given.values(), strict=True))
    values = np.empty((len(next(iter(given.values()))), len(dataset.columns)))
    for at, column in enumerate(dataset.columns):
        if column.name not in given:
            hint = suggest(column.name, given.keys() - set(dataset.features))
            raise InputError(f"The model needs the column {column.name!r}.{hint}")
        if column.categories is not None:
            values[:, at] = _codes(_names(given[column.name]), column.categories)
        elif (numbers := _numbers(column.name, given[column.name])) is None:
            raise InputError(f"The model needs numbers in the column {column.name!r}.")
        else:
            values[:, at] = numbers
    return grey_levels(values) if dataset.image else values
