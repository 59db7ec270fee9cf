"""Random numbers from 0 to 1 that are a function of their arguments alone, so replay is exact."""

import numpy as np

from learnscope.base.compiler import inlined
from learnscope.models.network.shape import FIRST_UNIT, Shape
from learnscope.models.random_bits import random_bits

DRAWS = 2**14
"""How many numbers of one random sequence are set aside for each sample."""


@inlined
def uniform_in_sequence(key: np.uint64, position: int, draw: int) -> float:
    """Draws that are `DRAWS` apart give the numbers of neighbouring samples."""
    bits = random_bits(key, position * DRAWS + draw)
    return float(np.int64(bits >> np.uint64(11))) / 2.0**53


@inlined
def uniform(key: np.uint64, position: int, draw: int) -> float:
    """A different number for every draw of every sample."""
    if draw >= DRAWS:
        key = random_bits(~key, draw // DRAWS)
    return uniform_in_sequence(key, position, draw)


@inlined
def droppable_units(shape: Shape) -> tuple[int, int]:
    """The first hidden unit that feeds a dense layer, and the first output unit."""
    first_layer = max(len(shape.grids) - 1, 1)
    return shape.layers[first_layer, FIRST_UNIT], shape.layers[-1, FIRST_UNIT]


@inlined
def draw_for_unit(key: np.uint64, position: int, unit: int, units: int) -> float:
    if units <= DRAWS:  # one sequence is enough, however high the units' numbers
        return uniform_in_sequence(key, position, unit)
    return uniform(key, position, unit)
