"""Putting samples into a workspace: their inputs, and which neurons they go without."""

import math

import numpy as np

from learnscope.base.arrays import Floats, Index
from learnscope.base.compiler import inlined, kernel
from learnscope.models.network.shape import KEEP, OUTPUT, PLAIN, PRODUCT, SQUARE, Shape


@kernel
def load_inputs(shape: Shape, work: Floats, inputs: Floats, rows: Index) -> None:
    for unit in range(len(shape.recipes)):
        recipe, column = shape.recipes[unit, 0], np.uint64(shape.recipes[unit, 1])
        for s in range(len(rows)):
            x = inputs[rows[s], column]
            if recipe == PLAIN:
                work[OUTPUT, unit, s] = x
            elif recipe == SQUARE:
                work[OUTPUT, unit, s] = x * x
            elif recipe == PRODUCT:
                work[OUTPUT, unit, s] = x * inputs[rows[s], 1]
            else:
                work[OUTPUT, unit, s] = math.sin(math.pi * x)


@inlined
def _chance(key: np.uint64, position: int, unit: int) -> float:
    """A random number from 0 to 1 that is a function of its arguments (SplitMix64's mixer).

    With no state to carry, a rewound run drops the very same neurons.
    """
    x = key + np.uint64((position << 14) + unit) * np.uint64(0x9E3779B97F4A7C15)
    x = (x ^ (x >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    x = (x ^ (x >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return float((x ^ (x >> np.uint64(31))) >> np.uint64(11)) / 2.0**53


@inlined
def drop_out(shape: Shape, work: Floats, share: float, key: np.uint64, position: int) -> None:
    """Survivors are scaled up, so that on average a layer's output is what it is with none lost."""
    for unit in range(shape.layers[1, 1], shape.layers[-1, 1]):
        for s in range(work.shape[2]):
            work[KEEP, unit, s] = (_chance(key, position + s, unit) >= share) / (1 - share)
