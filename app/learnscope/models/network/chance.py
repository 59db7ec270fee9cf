"""Random numbers for compiled code, and dropout, which is their main use."""

import numpy as np

from learnscope.base.arrays import Reals
from learnscope.base.compiler import inlined
from learnscope.models.network.shape import KEEP, Shape


@inlined
def chance(key: np.uint64, position: int, unit: int) -> float:
    """A random number from 0 to 1 that is a function of its arguments (SplitMix64's mixer).

    With no state to carry, a rewound run drops the very same neurons.
    """
    x = key + np.uint64((position << 14) + unit) * np.uint64(0x9E3779B97F4A7C15)
    x = (x ^ (x >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    x = (x ^ (x >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return float(np.int64((x ^ (x >> np.uint64(31))) >> np.uint64(11))) / 2.0**53


@inlined
def drop_out(shape: Shape, work: Reals, share: float, key: np.uint64, position: int) -> None:
    """Every hidden unit that feeds a dense layer may be dropped.

    Survivors are scaled up, so that on average a layer's output is what it is with none lost.
    """
    first, scale = shape.layers[max(len(shape.grids) - 1, 1), 1], 1 / (1 - share)
    for s in range(work.shape[2]):
        for unit in range(first, shape.layers[-1, 1]):
            work[KEEP, np.uint64(unit), s] = (chance(key, position + s, unit) >= share) * scale
