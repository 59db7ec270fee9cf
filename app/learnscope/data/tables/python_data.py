"""From arrays and data frames to the same grid of cells that a file becomes."""

import math
from collections.abc import Mapping
from datetime import datetime, time
from decimal import Decimal
from numbers import Integral, Real
from typing import Any

import numpy as np

from learnscope.base.arrays import Reals
from learnscope.base.errors import InputError
from learnscope.data.tables.cells import SEPARATOR, Cells, NumberColumn, TextColumn, stored_number

NAME = "data from Python"
_EXACT = 2**53
"""Floats hold every whole number up to here. Larger ones go as text, so that labels stay apart."""


def is_frame(data: object) -> bool:
    """pandas, polars, or a dictionary of columns."""
    return isinstance(data, Mapping) or hasattr(data, "columns")


def arrays_of(data: Any) -> dict[str, Reals]:
    """Each column by name. Those of plain rows are named by position."""
    if is_frame(data):
        names = list(data.keys() if isinstance(data, Mapping) else data.columns)
        if len(set(map(str, names))) < len(names):
            raise InputError("Two columns have the same name. Rename one.")
        if isinstance(data, Mapping):
            check_aligned(*data.values())
        arrays = {str(name): as_array(data[name]) for name in names}
    else:
        rows = as_array(data)
        if rows.ndim != 2:
            raise InputError(
                f"The data must be rows of equal length, as in [[1, 2], [3, 4]], "
                f"but its shape is {rows.shape}."
            )
        arrays = {f"column{at}": cells for at, cells in enumerate(rows.T, 1)}
    shapes = {cells.shape for cells in arrays.values()}
    if len(shapes) != 1 or len(shapes.pop()) != 1:
        raise InputError(
            "The data needs at least one column, each a list of the same length, as in "
            "{'x': [1.5], 'y': [2]}."
        )
    return arrays


def as_array(data: Any) -> Reals:
    """A list keeps each item's own type: numpy would turn the 1 in [1, "?"] into text."""
    if isinstance(data, np.ma.MaskedArray):
        return np.where(np.ma.getmaskarray(data), np.array(None), data.data.astype(object))
    return np.asarray(data) if hasattr(data, "__array__") else np.array(data, object)


def check_aligned(*parts: Any) -> None:
    """Rows are matched by position. If pandas would match them otherwise, one of us is wrong."""
    indexes = [part.index for part in parts if hasattr(getattr(part, "index", None), "equals")]
    for index in indexes[1:]:
        same_rows = len(index) == len(indexes[0]) and index.isin(indexes[0]).all()
        if same_rows and not index.equals(indexes[0]):
            raise InputError(
                "The index of the labels, or of a column, has the data's rows in another order. "
                "Match them by index, as in labels.loc[data.index], or by position, as in "
                "labels.to_numpy()."
            )


def cells_of(name: str, array: Reals, *, named: bool) -> Cells:
    """Truth values are words in a named column, as in a file, and 0 and 1 in a plain array."""
    if array.dtype.kind == "c":
        raise InputError(f"Column {name!r} holds complex numbers. Give each part a column.")
    if array.dtype.kind == "m":
        array = array / np.timedelta64(1, "s")
    if array.dtype.kind == "M":
        array = array.astype("datetime64[s]").astype(object)
    if _are_numbers(array, truths_too=not named):
        return NumberColumn(name, named, _floats(array))
    if array.dtype.kind == "b":
        array = np.array(["False", "True"], object)[array.astype(np.intp)]
    texts = [cell if isinstance(cell, str) else _as_text(cell) for cell in array.tolist()]
    if SEPARATOR in "".join(texts):
        texts = [text.replace(SEPARATOR, "") for text in texts]
    return TextColumn.of(name, named, texts)


def _are_numbers(array: Reals, *, truths_too: bool) -> bool:
    if array.dtype.kind == "f":
        return True
    if array.dtype.kind == "b":
        return truths_too
    if array.dtype.kind in "iu":
        return int(array.min(initial=0)) >= -_EXACT and int(array.max(initial=0)) <= _EXACT
    if array.dtype.kind != "O":
        return False
    for cell in array:
        if isinstance(cell, bool | np.bool_):
            is_number = truths_too
        elif isinstance(cell, Integral):
            is_number = abs(int(cell)) <= _EXACT
        else:
            is_number = isinstance(cell, Real | Decimal) or _is_missing(cell)
        if not is_number:
            return False
    return True


def _floats(array: Reals) -> Reals:
    if array.dtype.kind == "O":
        return np.array([math.nan if _is_missing(cell) else float(cell) for cell in array])
    return array.astype(np.float64)


def _is_missing(cell: object) -> bool:
    """None, or pandas's own NA and NaT."""
    return cell is None or type(cell).__name__ in ("NAType", "NaTType")


def _as_text(cell: object) -> str:
    """The cell as it would be saved in a CSV file."""
    if isinstance(cell, float | np.floating | Decimal):
        return stored_number(float(cell))
    if isinstance(cell, bytes):
        cell = cell.decode(errors="replace")
    if _is_missing(cell):
        return ""
    if isinstance(cell, datetime) and cell.time() == time():
        cell = cell.date()
    return str(cell)
