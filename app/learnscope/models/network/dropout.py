"""Dropout: each training sample goes without a random share p of the hidden neurons.

    keep = 0 with probability p, and otherwise 1 / (1 − p)          a = g(z) × keep

Survivors are scaled up, so that on average a layer's output is what it is with none lost. So
nothing need change when the network predicts.
"""

import numpy as np

from learnscope.base.arrays import Reals
from learnscope.base.compiler import inlined
from learnscope.models.network.kernels.random_draws import DRAWS, uniform, uniform_in_sequence
from learnscope.models.network.shape import FIRST_UNIT, KEEP, Shape


@inlined
def drop_out(shape: Shape, work: Reals, p: float, key: np.uint64, position: int) -> None:
    """Choose `keep` afresh for each sample, and each hidden unit that feeds a dense layer."""
    first = shape.layers[max(len(shape.grids) - 1, 1), FIRST_UNIT]
    end = shape.layers[-1, FIRST_UNIT]
    scale = 1 / (1 - p)
    for s in range(work.shape[2]):
        for unit in range(first, end):
            if end - first <= DRAWS:  # one sequence is enough, however high the units' numbers
                draw = uniform_in_sequence(key, position + s, unit)
            else:
                draw = uniform(key, position + s, unit)
            work[KEEP, np.uint64(unit), s] = scale if draw >= p else 0.0
