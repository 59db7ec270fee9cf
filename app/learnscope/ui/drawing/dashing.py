"""Cutting a curve into dashes."""

import numpy as np

from learnscope.base.arrays import Floats

MOST_DASHES = 150
"""A very jagged curve gets longer ones, so that it takes no longer to draw."""


def dashed(points: Floats, dash: float, gap: float) -> Floats:
    """Straight pieces, as (pieces, 2 ends, x and y). A dash that bends is made of several."""
    along = np.concatenate([[0], np.cumsum(np.hypot(*np.diff(points, axis=0).T))])
    stretch = max(along[-1] / (dash + gap) / MOST_DASHES, 1)
    starts = np.arange(0, along[-1], stretch * (dash + gap))
    ends = np.minimum(starts + stretch * dash, along[-1])
    stops = np.unique(np.concatenate([along, starts, ends]))
    places = np.column_stack([np.interp(stops, along, points[:, axis]) for axis in (0, 1)])
    # A piece is inked if the last dash to start before its middle has not yet ended.
    middles = (stops[:-1] + stops[1:]) / 2
    inked = middles < ends[np.searchsorted(starts, middles, side="right") - 1]
    return np.stack([places[:-1][inked], places[1:][inked]], axis=1)
