"""The span of each column's training values, by which new values in other units are noticed."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from learnscope.base.arrays import Flags, Floats, Reals

FAR = 5
"""A value this many times the range of its column beyond that range is probably in other units."""
SMALL = 4
"""So is one this many times smaller than any in training, as with kilograms in place of grams."""
TINY = 50
"""And one this many times smaller, even where the range starts near 0."""
_CHUNK_CELLS = 1 << 20


@dataclass(frozen=True, eq=False)
class Ranges:
    """An entry for each column, which is NaN if it has no values."""

    low: Floats
    high: Floats
    least_size: Floats
    """Of the values other than 0."""

    @classmethod
    def of(cls, values: Reals) -> Self:
        low, high, least = np.full((3, values.shape[1]), np.nan)
        step = _CHUNK_CELLS // values.shape[1] + 1
        for start in range(0, len(values), step):
            some = values[start : start + step]
            low = np.fmin(low, np.fmin.reduce(some))
            high = np.fmax(high, np.fmax.reduce(some))
            least = np.fmin(least, np.fmin.reduce(np.where(some == 0, np.nan, np.abs(some))))
        return cls(low, high, least)

    @property
    def size(self) -> Floats:
        """Of the value furthest from 0."""
        return np.fmax(np.abs(self.low), np.abs(self.high))

    def far_outside(self, values: Reals) -> Flags:
        """For each cell of some new rows."""
        span = self.high - self.low
        outside = np.maximum(self.low - values, values - self.high)
        small = (values != 0) & (np.abs(values) < self.least_size / SMALL)
        # Where the range starts near 0, one small value means nothing, but a column of them does.
        mostly_small = small.sum(axis=0) > max(len(values) / 2, 4)
        small &= (outside > span / SMALL) | mostly_small | (np.abs(values) < self.least_size / TINY)
        return np.asarray((span > 0) & ((outside > FAR * span) | small))
