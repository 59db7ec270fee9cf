"""Plotting more points than could be drawn one sprite at a time."""

import numpy as np

from learnscope.base.arrays import Bytes, Floats, Labels
from learnscope.base.compiler import kernel

EMPTY, RIGHT, WRONG = range(3)


@kernel
def scatter(
    image: Bytes,
    xs: Floats,
    ys: Floats,
    labels: Labels,
    predicted: Labels,
    bounds: tuple[float, float, float, float],
    size: int,
) -> None:
    """Write a square of `size` pixels for each point. `bounds` is left, bottom, right, top."""
    height, width = image.shape
    left, bottom, right, top = bounds
    across, down = width / (right - left), height / (top - bottom)
    for at in range(len(xs)):
        x, y = (xs[at] - left) * across - (size - 1) / 2, (top - ys[at]) * down - (size - 1) / 2
        if 0 <= x <= width - size and 0 <= y <= height - size:
            code = RIGHT + (labels[at] != predicted[at])
            if size == 1:
                image[np.uint32(y), np.uint32(x)] = code
            else:
                for row in range(int(y), int(y) + size):
                    for column in range(int(x), int(x) + size):
                        image[row, column] = code
