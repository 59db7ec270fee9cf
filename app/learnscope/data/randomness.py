"""Random numbers that depend on the seed and on what they are for, and on nothing else.

Each purpose has its own stream, so adding label noise never moves a point, and a part of a stream
can be drawn again without drawing what came before it. That is what lets a run rewind.
"""

from enum import IntEnum

import numpy as np

from learnscope.base.arrays import Floats, Ids


class Purpose(IntEnum):
    POINTS = 0
    LABEL_NOISE = 1
    SPLIT = 2
    ORDER = 3
    WEIGHTS = 4
    SAMPLE = 5
    DROPOUT = 6
    BOOTSTRAP = 7
    FEATURES = 8


def random_for(seed: int, purpose: Purpose, block: int = 0) -> np.random.Generator:
    return np.random.default_rng([purpose, block, seed % 2**64])


def scrambled(ids: Ids) -> Floats:
    """A fixed number from 0 to 1 for each id, for thinning rows evenly whatever their order.

    Multiples of the golden ratio never fall into step with classes that take turns row by row.
    """
    return np.asarray(ids * 0.6180339887 % 1, np.float64)
