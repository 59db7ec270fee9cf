"""Points that the user has drawn, moved or erased, kept apart from the data they change."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import numpy as np

from learnscope.base.arrays import Floats
from learnscope.data.dataset import Column


@dataclass(frozen=True)
class Row:
    """Cells by column name, in the data's own units, and a class number or a measurement."""

    cells: dict[str, float]
    label: int | float


Edits = Mapping[int, Row | None]
"""By row id; None erases. Drawn rows have negative ids, so they never collide with the data's."""


def merge(*strokes: Edits) -> dict[int, Row | None]:
    """Several sets of edits as one. A row moved on two pairs of axes keeps both moves."""
    merged: dict[int, Row | None] = {}
    for stroke in strokes:
        for row_id, row in stroke.items():
            before = merged.get(row_id)
            merged[row_id] = Row(before.cells | row.cells, row.label) if before and row else row
    return merged


def as_values(
    rows: Iterable[Row], columns: tuple[Column, ...], under: Floats | None = None
) -> Floats:
    """Rows as a matrix. Cells that they leave out come from `under`, or else are missing."""
    values = np.array([[row.cells.get(c.name, np.nan) for c in columns] for row in rows])
    values = values.reshape(-1, len(columns))
    return values if under is None else np.where(np.isnan(values), under, values)
