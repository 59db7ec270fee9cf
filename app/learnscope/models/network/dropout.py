"""Dropout: each training sample goes without a random share p of the hidden neurons.

    keep = 0 with probability p, and otherwise 1 / (1 − p)          a = g(z) × keep

Survivors are scaled up, so that on average a layer's output is what it is with none lost. So
nothing need change when the network predicts.
"""

import numpy as np

from learnscope.base.arrays import Reals
from learnscope.base.compiler import inlined
from learnscope.models.network.kernels.random_draws import draw_for_unit, droppable_units
from learnscope.models.network.shape import KEEP, Shape


@inlined
def drop_out(shape: Shape, work: Reals, p: float, key: np.uint64, position: int) -> None:
    """Choose `keep` afresh for each sample, and each hidden unit that feeds a dense layer.

    A draw, from 0 to 1, depends only on the run's `key`, the sample's position in the run and the
    unit. So rewinding drops the very same neurons.
    """
    first, end = droppable_units(shape)
    scale = 1 / (1 - p)
    for sample in range(work.shape[2]):
        for unit in range(first, end):
            draw = draw_for_unit(key, position + sample, unit, end - first)
            work[KEEP, np.uint64(unit), sample] = scale if draw >= p else 0.0
