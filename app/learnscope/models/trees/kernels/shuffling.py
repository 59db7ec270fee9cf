"""Drawing a node's features without replacement: a Fisher–Yates shuffle, one swap at a time.

A draw depends only on the tree's key and the node's number, so it can be made again to be shown.
"""

import numpy as np

from learnscope.base.arrays import Ids
from learnscope.base.compiler import kernel
from learnscope.data.randomness import Purpose, random_for
from learnscope.models.random_bits import random_bits

IN_ORDER = np.uint64(0)
"""The key of a tree that draws nothing."""


def feature_key(seed: int, index: int) -> np.uint64:
    """For one tree of a forest."""
    return np.uint64(random_for(seed, Purpose.FEATURES, index).integers(1, 2**63))


@kernel
def next_feature(features: Ids, turn: int, key: np.uint64, at: int) -> int:
    """The feature that node `at` tries on this turn. `features` remembers its earlier turns."""
    if key == IN_ORDER:
        return turn
    if turn == 0:
        for feature in range(len(features)):
            features[feature] = feature
    bits = random_bits(key, at * len(features) + turn)
    other = turn + int(np.int64(bits >> np.uint64(33))) % (len(features) - turn)
    features[turn], features[other] = features[other], features[turn]
    return int(features[turn])
