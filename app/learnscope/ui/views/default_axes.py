"""Which two features a table's plot opens on: those that say most about the label on their own."""

import numpy as np

from learnscope.base.arrays import Floats
from learnscope.data.dataset import Dataset

MOST_CELLS = 200_000
MOST_CATEGORIES = 12
"""More cannot all be named along an axis."""
HANDICAP = 0.1
"""A category must be clearly the better, since only on numbers can a boundary's slope be seen."""


def default_axes(dataset: Dataset) -> list[str]:
    """Numbers first, and otherwise in the table's order."""
    numeric = [at for at, column in enumerate(dataset.columns) if column.categories is None]
    categorical = [
        at
        for at, column in enumerate(dataset.columns)
        if column.categories is not None and column.width <= MOST_CATEGORIES
    ]
    chosen = np.array(numeric + categorical, np.int64)
    if len(chosen) > 2 and len(dataset):
        nth = dataset.values.size // MOST_CELLS + 1
        values = dataset.values[::nth]
        labels = dataset.labels[::nth]
        groups = _one_hot(labels) if dataset.classes else _centred(labels[:, None])
        targets = _unit_columns(groups)
        shares = _explained(values[:, numeric], targets).tolist()
        shares += [_explained_at_best(values[:, at], targets) - HANDICAP for at in categorical]
        chosen = chosen[np.sort(np.argsort(-np.array(shares), kind="stable")[:2])]
    return [dataset.features[at] for at in chosen]


def _explained(values: Floats, targets: Floats) -> Floats:
    """R²: for each column of numbers, the share of its variance that the label accounts for."""
    return np.asarray(((targets.T @ _unit_columns(_centred(values))) ** 2).sum(axis=0))


def _explained_at_best(codes: Floats, targets: Floats) -> float:
    """R² for the best way to give the categories numbers, less what chance alone would reach."""
    categories = _unit_columns(_one_hot(np.nan_to_num(codes, nan=-1)))
    correlation = np.linalg.norm(_centred(categories).T @ targets, ord=2)
    return float(correlation**2 - (categories.shape[1] - 1) / len(codes))


def _one_hot(codes: Floats) -> Floats:
    return np.asarray(codes[:, None] == np.unique(codes), np.float64)


def _centred(values: Floats) -> Floats:
    """A missing value is put at the mean."""
    known = ~np.isnan(values)
    means = np.nansum(values, axis=0) / np.maximum(known.sum(axis=0), 1)
    return np.where(known, values - means, 0)


def _unit_columns(values: Floats) -> Floats:
    return np.asarray(values / np.maximum(np.linalg.norm(values, axis=0), 1e-150))
