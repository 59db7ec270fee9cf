"""Fisher and Yates's shuffle, giving the very order that numpy's `Generator.permuted` gives.

numpy takes longer to shuffle a row than a perceptron takes to learn from it, mostly in branching on
each draw that it rejects. Here a rejected draw swaps a place with itself.
"""

import numpy as np

from learnscope.base.arrays import Index
from learnscope.base.compiler import kernel

_DRAWS = 8192
"""Made at a time, so that they are still in the cache when they are used."""


def shuffle_passes(order: Index, length: int, random: np.random.Generator) -> None:
    """Shuffle each `length` places of `order` in turn. `random` must be unused."""
    left = len(order)
    while left and length > 1:
        draws = random.bit_generator.random_raw(_DRAWS // 2).astype("<u8", copy=False).view("<u4")
        left = _swap(order, length, left, draws)


@kernel
def _swap(order: Index, length: int, left: int, draws: Index) -> int:
    """Use up the draws. `left` places are still to be settled, and so is the number returned."""
    used = 0
    while left and used < len(draws):
        first = len(order) - ((left - 1) // length + 1) * length
        last = (left - 1) % length
        if last == 0:
            left -= 1
            continue
        mask = 1
        while mask < last:
            mask = 2 * mask + 1
        left -= last
        while last > mask >> 1 and used < len(draws):
            pick = draws[np.uint64(used)] & mask
            used += 1
            here = np.uint64(first + last)
            there = np.uint64(first + min(pick, last))
            order[here], order[there] = order[there], order[here]
            last -= pick <= last  # with no `if`, which would be mispredicted
        left += last
    return left
