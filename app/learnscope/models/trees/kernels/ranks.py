"""A tree cares only about the order of a column's values, so each is replaced by its rank, once.

Ranks are small whole numbers, which sort in linear time.
"""

from typing import NamedTuple

import numpy as np

from learnscope.base.arrays import Bytes, Floats, Index

_BLOCK = 256
"""Rows to convert at a time: few enough to stay in the cache."""


class Ranks(NamedTuple):
    """(features, rows), in one of two arrays. The other is empty."""

    small: Bytes
    """Used if every rank fits a byte: far more of a wide table then stays in the cache."""
    large: Index
    nonzero: Bytes
    """A bit for each rank, set unless it is 0. These fit the cache when the ranks do not."""
    missing: int
    """The rank of NaN, which is above that of any known value."""


def _as_bytes(inputs: Floats, chosen: Index) -> Bytes | None:
    """Whole numbers from 0 to 255, such as pixels, can be their own ranks, without any sorting."""
    ranks = np.empty((inputs.shape[1], len(chosen)), np.uint8)
    for start in range(0, len(chosen), _BLOCK):
        values = inputs[chosen[start : start + _BLOCK]]
        with np.errstate(invalid="ignore"):
            whole = values.astype(np.uint8)
        if not np.array_equal(whole, values):
            return None
        ranks[:, start : start + _BLOCK] = whole.T
    return ranks


def _places(inputs: Floats, chosen: Index) -> tuple[Index, int]:
    """Each value's place among the different values of its column, and the rank of NaN."""
    ranks = np.empty((inputs.shape[1], len(chosen)), np.uint32)
    gaps = []
    missing_rank = 0
    for feature in range(len(ranks)):
        values, ranks[feature] = np.unique(inputs[chosen, feature], return_inverse=True)
        known = int(np.count_nonzero(~np.isnan(values)))
        missing_rank = max(missing_rank, known)
        if known < len(values):
            gaps.append((ranks[feature], known))
    for column, known in gaps:
        column[column == known] = missing_rank
    return ranks, missing_rank


def _nonzero(ranks: Index | Bytes) -> Bytes:
    return np.packbits(ranks != 0, axis=1, bitorder="little")


def ranks_of(inputs: Floats, chosen: Index) -> Ranks:
    small = _as_bytes(inputs, chosen)
    missing = 256
    if small is None:
        large, missing = _places(inputs, chosen)
        if large.max() > 255:
            return Ranks(np.zeros((0, 0), np.uint8), large, _nonzero(large), missing)
        small = large.astype(np.uint8)
    return Ranks(small, np.zeros((0, 0), np.uint32), _nonzero(small), missing)
