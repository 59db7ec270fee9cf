"""Medians and ranges. One odd seed drags a mean, but hardly moves a median."""

from collections.abc import Iterable, Mapping, Sequence
from statistics import median
from typing import NamedTuple

SCORES = tuple(
    f"{part}_{score}" for score in ("accuracy", "rmse") for part in ("test", "validation", "train")
)
"""The main scores, the most telling first."""

Results = Sequence[Mapping[str, str]]


class Spread(NamedTuple):
    median: float
    low: float
    high: float


def spread_of(rows: Results, column: str) -> Spread | None:
    """None if no row has such a result."""
    values = [float(row[column]) for row in rows if row.get(column)]
    return Spread(median(values), min(values), max(values)) if values else None


def scores_in(groups: Iterable[Results]) -> list[str]:
    """The main scores that any run has."""
    filled = {name for rows in groups for row in rows for name in SCORES if row.get(name)}
    return [name for name in SCORES if name in filled]


def has_diverged(row: Mapping[str, str]) -> bool:
    return row["status"] == "diverged"
