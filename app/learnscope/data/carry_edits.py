"""Carrying edits over to a table that has been read again, or to another split of its rows."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from learnscope.base.arrays import Bytes, Floats
from learnscope.data.dataset import Dataset
from learnscope.data.edits import Edits, Row
from learnscope.data.prepared import Part


def on_training_rows(edits: Edits, parts: Bytes) -> Edits:
    """A held-out row must be as the data has it, or its score would mean nothing."""
    return {i: row for i, row in edits.items() if i < 0 or parts[i] == Part.TRAIN}


def carried_over(edits: Edits, before: Dataset, after: Dataset) -> Edits:
    """The edits that still make sense. Rows, classes and categories may all have new numbers."""
    if (before.label, bool(before.classes)) != (after.label, bool(after.classes)):
        return {}
    new_ids = _same_rows(before, after) if max(edits, default=-1) >= 0 else {}
    carried: dict[int, Row | None] = {}
    for row_id, row in edits.items():
        new_id = row_id if row_id < 0 else new_ids.get(row_id)
        new_row = row and _renumbered(row, before, after)
        if new_id is not None and (new_row or row is None):
            carried[new_id] = new_row
    return carried


def _renumbered(row: Row, before: Dataset, after: Dataset) -> Row | None:
    """None if its class, or one of its categories, is gone."""
    cells = dict(row.cells)
    old_columns = {column.name: column for column in before.columns}
    for column in after.columns:
        if column.name in cells and column.name in old_columns:
            was = old_columns[column.name].categories
            if was is None and column.categories is None:
                continue
            if not (was and column.categories):
                return None
            category = was[int(cells[column.name])]
            if category not in column.categories:
                return None
            cells[column.name] = float(column.categories.index(category))
    if cells.keys().isdisjoint(after.features):
        return None
    if not before.classes:
        return Row(cells, row.label)
    name = before.classes[int(row.label)]
    return Row(cells, after.classes.index(name)) if name in after.classes else None


def _same_rows(before: Dataset, after: Dataset) -> dict[int, int]:
    """The new id of each row that is unchanged in the columns that both have."""
    shared = [name for name in before.features if name in after.features]
    unclaimed: dict[tuple[object, ...], list[int]] = defaultdict(list)
    for row_id, content in reversed(list(enumerate(_contents(after, shared)))):
        unclaimed[content].append(row_id)
    return {
        row_id: unclaimed[content].pop()
        for row_id, content in enumerate(_contents(before, shared))
        if unclaimed[content]
    }


def _contents(dataset: Dataset, features: Sequence[str]) -> list[tuple[object, ...]]:
    columns = [_cells(dataset.labels.astype(np.float64), dataset.classes)]
    for name in features:
        at = dataset.features.index(name)
        columns.append(_cells(dataset.values[:, at], dataset.columns[at].categories))
    return list(zip(*columns, strict=True))


def _cells(codes: Floats, names: Sequence[str] | None) -> list[object]:
    """Categories by name, and gaps as None, since NaN equals nothing."""
    cells = codes.astype(object)
    known = ~np.isnan(codes)
    if names:
        cells[known] = np.array(names, object)[codes[known].astype(int)]
    cells[~known] = None
    return list(cells)
