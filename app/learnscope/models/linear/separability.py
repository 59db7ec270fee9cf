"""Can a line separate the classes, and by how wide a margin?

Write each row as a = ±(x, 1), signed by its class. Weights w get every row right exactly when
a · w > 0 for all of them, and since w can be scaled, exactly when a · w ≥ 1 can be met. That is a
linear program, which has a solution or provably has none: no amount of training is involved.
The shortest such w is the separator with the widest margin.
"""

from dataclasses import dataclass

import numpy as np

from learnscope.base.arrays import Floats
from learnscope.base.inequalities import TOLERANCE, UndecidedError, shortest_solution
from learnscope.data.source import Rows

MAX_INPUTS = 300
MAX_CELLS = 20_000_000
MAX_WORK = 300_000_000
"""Rows × inputs², which is roughly how the linear program's time grows."""


@dataclass(frozen=True, eq=False)
class Separation:
    separable: tuple[bool, ...]
    """For each output. Empty if the data is too large to test."""
    radius: float = 0.0
    """R, the length of the longest input, bias input included."""
    margin: float | None = None
    """γ, the distance of the nearest input from `widest`. For two separable classes."""
    widest: Floats | None = None
    """Unit-length weights, bias last."""

    @property
    def bound(self) -> float | None:
        """From a zero start, the perceptron makes at most (R/γ)² updates."""
        return None if self.margin is None else (self.radius / self.margin) ** 2


def examine(rows: Rows, classes: int, bias: bool) -> Separation:
    count = len(rows.chosen)
    width = rows.inputs.shape[1]
    if width > MAX_INPUTS or count * width > MAX_CELLS or count * width**2 > MAX_WORK:
        return Separation(())
    inputs = rows.inputs[rows.chosen]
    labels = rows.labels[rows.chosen]
    ones = np.full((count, 1), float(bias))
    # Shifting and stretching a feature cannot change the answer, and keeps the solver accurate.
    tidy = inputs - inputs.mean(axis=0) if bias else inputs
    reach = np.abs(tidy).max(axis=0)
    tidy = np.hstack([tidy / np.where(reach > 0, reach, 1), ones])
    verdicts = []
    try:
        for positive in [1] if classes == 2 else range(classes):
            signs = np.where(labels == positive, 1.0, -1.0)[:, None]
            # A sum of 0 counts as +1. With a bias a tie can always be avoided; without, not.
            floors = np.ones(count) if bias else (labels != positive).astype(np.float64)
            verdicts.append(_solve_lazily(tidy * signs, floors) is not None)
    except UndecidedError:
        return Separation(())
    if verdicts != [True]:
        return Separation(tuple(verdicts))

    signed = np.hstack([inputs, ones]) * signs
    radius = float(np.linalg.norm(signed, axis=1).max())
    try:
        shortest = _solve_lazily(signed / (radius or 1), np.ones(count))
    except UndecidedError:
        shortest = None
    if shortest is not None:
        widest = shortest / np.linalg.norm(shortest)
        if (margin := float((signed @ widest).min())) > 0:
            return Separation((True,), radius, margin, widest)
    return Separation((True,), radius)


def _solve_lazily(rows: Floats, floors: Floats) -> Floats | None:
    """Solve for a few rows, add those that the answer fails worst, and repeat.

    Only rows near the boundary matter, so a million rows need a handful of small problems.
    """
    batch = 4 * rows.shape[1] + 50
    active = np.arange(0, len(rows), max(len(rows) // batch, 1))
    while (weights := shortest_solution(rows[active], floors[active])) is not None:
        shortfall = floors - rows @ weights
        shortfall[active] = 0
        failed = np.flatnonzero(shortfall > TOLERANCE)
        if not len(failed):
            break
        active = np.append(active, failed[np.argsort(-shortfall[failed], kind="stable")[:batch]])
    return weights
