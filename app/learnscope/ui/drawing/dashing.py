"""Cutting a curve into dashes."""

import numpy as np

from learnscope.base.arrays import Floats

MOST_DASHES = 150
"""A very jagged curve gets longer ones, so that it takes no longer to draw."""


def dashed(points: Floats, dash: float, gap: float) -> list[Floats]:
    """Each dash as a short curve, which bends wherever the whole one does."""
    along = np.concatenate([[0], np.cumsum(np.hypot(*np.diff(points, axis=0).T))])
    stretch = max(along[-1] / (dash + gap) / MOST_DASHES, 1)
    starts = np.arange(0, along[-1], stretch * (dash + gap))
    ends = np.minimum(starts + stretch * dash, along[-1])
    stops = np.unique(np.concatenate([along, starts, ends]))
    places = np.column_stack([np.interp(stops, along, points[:, axis]) for axis in (0, 1)])
    firsts = np.searchsorted(stops, starts)
    lasts = np.searchsorted(stops, ends)
    return [
        places[first : last + 1] for first, last in zip(firsts, lasts, strict=True) if last > first
    ]
