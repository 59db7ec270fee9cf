"""Enlarges a coarse grid of heights, along the cubic spline that passes through them."""

import numpy as np

from learnscope.base.arrays import Floats

_MARGIN = 12
"""The edges are repeated this far, by when the spline no longer feels where they end."""


def _bell(distances: Floats) -> Floats:
    """The cubic B-spline."""
    away = np.abs(distances)
    return np.asarray((np.maximum(2 - away, 0) ** 3 - 4 * np.maximum(1 - away, 0) ** 3) / 6)


def _stretching(count: int, times: int) -> Floats:
    """The matrix that turns `count` heights in a line into `times` as many."""
    knots = np.arange(-_MARGIN, count + _MARGIN, dtype=np.float64)
    with_margins = np.pad(np.eye(count), ((_MARGIN, _MARGIN), (0, 0)), mode="edge")
    bell_heights = np.linalg.solve(_bell(knots[:, None] - knots), with_margins)
    places = np.linspace(0, count - 1, count * times)
    return np.asarray(_bell(places[:, None] - knots) @ bell_heights)


def enlarged(heights: Floats, times: int) -> Floats:
    rows, columns = heights.shape
    return _stretching(rows, times) @ heights @ _stretching(columns, times).T
