"""Random numbers for compiled code, and dropout, which is their main use."""

import numpy as np

from learnscope.base.arrays import Reals
from learnscope.base.compiler import inlined
from learnscope.models.mixing import random_bits
from learnscope.models.network.shape import FIRST_UNIT, KEEP, Shape


@inlined
def chance(key: np.uint64, position: int, unit: int) -> float:
    """A random number from 0 to 1 that is a function of its arguments alone."""
    bits = random_bits(key, (position << 14) + unit)
    return float(np.int64(bits >> np.uint64(11))) / 2.0**53


@inlined
def drop_out(shape: Shape, work: Reals, share: float, key: np.uint64, position: int) -> None:
    """Every hidden unit that feeds a dense layer may be dropped.

    Survivors are scaled up, so that on average a layer's output is what it is with none lost.
    """
    first, scale = shape.layers[max(len(shape.grids) - 1, 1), FIRST_UNIT], 1 / (1 - share)
    for s in range(work.shape[2]):
        for unit in range(first, shape.layers[-1, FIRST_UNIT]):
            work[KEEP, np.uint64(unit), s] = (chance(key, position + s, unit) >= share) * scale
