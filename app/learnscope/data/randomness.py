"""Random numbers that depend on the seed and on what they are for, and on nothing else.

Each purpose has its own stream, so adding label noise never moves a point, and a part of a stream
can be drawn again without drawing what came before it. That is what lets a run rewind.
"""

from enum import IntEnum

import numpy as np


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
