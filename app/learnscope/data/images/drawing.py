"""Turning pen strokes into an image that a model trained on MNIST can read.

MNIST's digits were fitted into a box of 20×20 pixels, then placed in 28×28 by their centre of
mass. A model has seen nothing else, so a drawing must be prepared in the same way.
"""

from collections.abc import Sequence
from itertools import chain

import numpy as np

from learnscope.base.arrays import Bytes, Floats

Stroke = Sequence[tuple[float, float]]
"""The (x, y) points of one movement of the pen, from 0 to 1, with y downward."""

PEN = 2.6 / 28
"""The pen's width as a share of the pad. MNIST's median stroke is about 2.6 pixels wide."""

_BOX = 20 / 28
_CENTRE = 14.5 / 28  # MNIST's centre of mass is the middle of pixel 14, counting from 0
_PIECE = 2.0  # pixels: the longest piece of line that is inked in one go
_BATCH = 2048  # pieces at a time, so that a long scribble needs little memory


def to_image(
    strokes: Sequence[Stroke], shape: tuple[int, int] = (28, 28), *, centre: bool = True
) -> Bytes | None:
    """The drawing as a (height, width) image with 255 for ink, or None if the pad is empty."""
    lengths = [len(stroke) for stroke in strokes if len(stroke)]
    if not lengths:
        return None
    numbers = np.fromiter(chain.from_iterable(chain.from_iterable(strokes)), np.float64)
    points = numbers.reshape(-1, 2)[:, ::-1].clip(0, 1)  # (row, column) from here on
    size = np.array(shape, np.float64)
    pen = max(PEN * min(shape), 1.0)

    # Scale the points and ink afterwards, so that the pen is as wide for any size of drawing.
    points = _fit(points, size, pen) if centre else points * size
    starts, steps = _pieces(points, lengths)
    ink = _ink(starts, steps, shape, pen)
    if centre:
        # Inking again moves it by a fraction of a pixel without blurring it.
        ink = _ink(starts + _CENTRE * size - _centre_of_mass(ink), steps, shape, pen)
    return (255 * ink).round().astype(np.uint8)


def _fit(points: Floats, size: Floats, pen: float) -> Floats:
    """Place the points mid-image, as large as lets their ink fit in the box."""
    low = points.min(axis=0)
    high = points.max(axis=0)
    extent = high - low
    if extent.max() < PEN / 4:  # a tap of an unsteady hand is a dot, not a tiny digit
        scale = size.min()
    else:
        room = np.maximum(_BOX * size - pen, 0)
        scale = (room / np.maximum(extent, 1e-9)).min()
    fitted: Floats = (points - (low + high) / 2) * scale + size / 2
    return fitted


def _pieces(points: Floats, lengths: list[int]) -> tuple[Floats, Floats]:
    """Cut the strokes into short straight pieces: where each starts, and the step to its end."""
    steps = np.diff(points, axis=0, append=points[-1:])
    steps[np.cumsum(lengths) - 1] = 0  # the pen lifts after a stroke's last point
    cuts = 1 + (np.hypot(*steps.T) / _PIECE).astype(np.intp)
    place = np.arange(cuts.sum()) - np.repeat(cuts.cumsum() - cuts, cuts)  # 0, 1, … along a line
    steps = np.repeat(steps / cuts[:, None], cuts, axis=0)
    return np.repeat(points, cuts, axis=0) + place[:, None] * steps, steps


def _ink(starts: Floats, steps: Floats, shape: tuple[int, int], pen: float) -> Floats:
    """Ink from 0 to 1, by the distance from each pixel's middle to the nearest piece."""
    height, width = shape
    reach = pen / 2 + 0.5  # the edge fades over one pixel, which is the anti-aliasing
    # A piece inks only a small window of pixels. Single precision is ample, and twice as fast.
    window = np.arange(np.ceil(2 * reach + _PIECE), dtype=np.float32)
    pieces = np.array([*(starts - 0.5).T, *steps.T], np.float32)  # pixels' middles are now whole
    nearest = np.full(height * width, np.inf, np.float32)  # squared distances
    for first in range(0, len(starts), _BATCH):
        # Arrays are (window row, window column, piece).
        y, x, dy, dx = pieces[:, first : first + _BATCH]
        rows = (np.ceil(np.minimum(y, y + dy) - reach) + window[:, None, None]).clip(0, height - 1)
        columns = (np.ceil(np.minimum(x, x + dx) - reach) + window[:, None]).clip(0, width - 1)
        down = rows - y
        across = columns - x
        # How far along the piece, from 0 to 1, its nearest point to the pixel is.
        along = ((down * dy + across * dx) / np.maximum(dy**2 + dx**2, 1e-12)).clip(0, 1)
        squared = (down - along * dy) ** 2 + (across - along * dx) ** 2
        pixels = rows.astype(np.intp) * width + columns.astype(np.intp)
        np.minimum.at(nearest, pixels.ravel(), squared.ravel())
    ink: Floats = (reach - np.sqrt(nearest, dtype=np.float64)).clip(0, 1)
    return ink.reshape(shape)


def _centre_of_mass(ink: Floats) -> Floats:
    middles = np.indices(ink.shape) + 0.5
    centre: Floats = (middles * ink).sum(axis=(1, 2)) / ink.sum()
    return centre
