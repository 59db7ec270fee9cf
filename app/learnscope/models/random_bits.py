"""Random bits for compiled code. With no state to carry, a rewound run gets the very same ones."""

import numpy as np

from learnscope.base.compiler import inlined


@inlined
def random_bits(key: np.uint64, count: int) -> np.uint64:
    """The `count`th number of the SplitMix64 sequence that starts at `key`."""
    x = key + np.uint64(count) * np.uint64(0x9E3779B97F4A7C15)
    x = (x ^ (x >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    x = (x ^ (x >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return x ^ (x >> np.uint64(31))
