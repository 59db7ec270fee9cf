"""How each column's values are spread in each class: the first clue to which features help."""

from dataclasses import dataclass

import numpy as np

from learnscope.base.arrays import Floats, Labels
from learnscope.data.dataset import Column
from learnscope.data.prepared import Part
from learnscope.data.tables.table import Table
from learnscope.runs.start import Start

BINS = 20
MOST_ROWS = 50_000
THIRDS = ("lowest third", "middle third", "highest third")
"""What stands in for classes when the label is a measurement."""


@dataclass(frozen=True, eq=False)
class Histogram:
    column: Column
    shares: Floats
    """(classes, bins): the share of each class's rows in each bin."""
    low: float
    high: float
    alone: float
    """The accuracy of guessing the commonest class of each bin."""


def histograms(start: Start) -> list[Histogram]:
    """For every column that could be a feature, on training rows only."""
    prepared = start.prepared
    table = start.whole_table()
    dataset = prepared.dataset
    train = prepared.rows[Part.TRAIN]
    train = train[:: len(train) // MOST_ROWS + 1]
    labelled = ~np.isnan(table.cells[table.names.index(dataset.label)])
    rows = np.flatnonzero(labelled)[train]  # the dataset has only the labelled rows of the table
    labels = dataset.labels[train]
    if not dataset.classes:
        labels = np.digitize(labels, np.quantile(labels, [1 / 3, 2 / 3]))
    return [
        _histogram(column, cells[rows], labels, len(dataset.classes or THIRDS))
        for column, cells in zip(table.columns, table.cells, strict=True)
        if column.name in dataset.features or _is_candidate(column, table, dataset.label)
    ]


def _is_candidate(column: Column, table: Table, label: str) -> bool:
    return column.name != label and column.name not in (*table.left_out, *table.faults)


def _histogram(column: Column, cells: Floats, labels: Labels, classes: int) -> Histogram:
    known = ~np.isnan(cells)
    cells = cells[known]
    labels = labels[known]
    low, high = (float(cells.min()), float(cells.max())) if len(cells) else (0.0, 0.0)
    bins = max(column.width, 1)
    if column.categories is None:
        bins = min(
            BINS, max(len(np.unique(cells)), 1), max(round(2 * len(cells) ** (1 / 3)), 2) + 4
        )
        cells = np.minimum((cells - low) / (high - low or 1) * bins, bins - 1)
    places = labels * bins + cells.astype(int)
    counts = np.bincount(places, minlength=classes * bins).reshape(classes, bins)
    shares = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)
    return Histogram(column, shares, low, high, counts.max(axis=0).sum() / max(len(cells), 1))
