"""Random numbers for compiled code, and dropout, which is their main use."""

import numpy as np

from learnscope.base.arrays import Reals
from learnscope.base.compiler import inlined
from learnscope.models.network.shape import FIRST_UNIT, KEEP, Shape
from learnscope.models.random_bits import random_bits

DRAWS = 2**14
"""How many numbers of one random sequence are set aside for each sample."""


@inlined
def _draw(key: np.uint64, position: int, unit: int) -> float:
    bits = random_bits(key, position * DRAWS + unit)
    return float(np.int64(bits >> np.uint64(11))) / 2.0**53


@inlined
def chance(key: np.uint64, position: int, unit: int) -> float:
    """A random number from 0 to 1 that is a function of its arguments alone."""
    if unit >= DRAWS:  # it would get the next sample's number, so it takes another sequence
        key = random_bits(~key, unit // DRAWS)
    return _draw(key, position, unit)


@inlined
def drop_out(shape: Shape, work: Reals, share: float, key: np.uint64, position: int) -> None:
    """Every hidden unit that feeds a dense layer may be dropped.

    Survivors are scaled up, so that on average a layer's output is what it is with none lost.
    """
    first = shape.layers[max(len(shape.grids) - 1, 1), FIRST_UNIT]
    end = shape.layers[-1, FIRST_UNIT]
    scale = 1 / (1 - share)
    for s in range(work.shape[2]):
        for unit in range(first, end):
            if end - first <= DRAWS:  # one sequence is enough, however high the units' numbers
                draw = _draw(key, position + s, unit)
            else:
                draw = chance(key, position + s, unit)
            work[KEEP, np.uint64(unit), s] = (draw >= share) * scale
