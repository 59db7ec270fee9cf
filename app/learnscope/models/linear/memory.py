"""Two ways to get a steady answer from a perceptron that never settles.

pocket      keep the best weights seen so far
averaged    use the mean of the weights after every step so far
"""

import numpy as np

from learnscope.base.arrays import Floats, Index, Labels
from learnscope.base.compiler import inlined, kernel
from learnscope.models.linear import state as s
from learnscope.models.linear.scoring import count_wrong, shape_of


@kernel
def offer_to_pocket(
    weights: Floats,
    tallies: s.Record,
    inputs: Floats,
    labels: Labels,
    rows: Index,
    bias_input: float,
    wide: bool | None,
) -> None:
    """Pocket the live weights if they get fewer of these rows wrong, or none."""
    tally = tallies[0]
    wrong = count_wrong(
        weights[s.LIVE], inputs, labels, rows, bias_input, wide, tally["kept_wrong"]
    )
    if wrong < tally["kept_wrong"] or wrong == 0:
        tally["kept_wrong"], tally["kept_at"] = wrong, tally["steps"]
        for k in range(weights.shape[1]):
            for i in range(weights.shape[2]):
                weights[s.KEPT, k, i] = weights[s.LIVE, k, i]


@inlined
def add_to_total(weights: Floats, tally: np.void, wide: bool | None) -> None:
    """Just before the live weights change, add them once for each step that they lasted."""
    outputs, width = shape_of(weights[s.LIVE], wide)
    for k in range(outputs):
        for i in range(width + 1):
            weights[s.KEPT, k, i] += weights[s.LIVE, k, i] * (tally["steps"] - tally["kept_at"])
    tally["kept_at"] = tally["steps"]


def average(weights: Floats, tally: np.void) -> Floats:
    """The mean over steps, not over updates: weights that lasted longer count for more."""
    steps = int(tally["steps"] - tally["average_from"])
    mean: Floats = weights[s.LIVE]
    if steps:
        mean = (weights[s.KEPT] + mean * int(tally["steps"] - tally["kept_at"])) / steps
    return mean
