"""The pieces into which a step's work is cut: some samples, or some weights."""

from typing import NamedTuple

import numpy as np

from learnscope.base.arrays import Floats, Index, Reals

MICRO_BATCH = 128
"""The most samples held at once: enough to fill vector registers, few enough for the cache."""


class Batch(NamedTuple):
    """Some rows of the data, to be learned from in this order."""

    inputs: Reals
    labels: Floats
    rows: Index
    key: np.uint64
    """Of the random numbers for dropout and augmentation."""
    position: int
    """How many samples were seen before these."""


class WeightBlock(NamedTuple):
    """Some weights that are updated together, and their gradient so far."""

    number: int
    """Its row in the workspace's `blocks`."""
    weights: Reals
    is_penalised: Reals
    gradient: Reals
    samples: int
    """How many the workspace holds now."""
    batch_size: int
    has_whole_batch: bool
    """False while a large batch has more micro-batches to come."""
