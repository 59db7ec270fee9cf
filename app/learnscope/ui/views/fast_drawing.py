"""A compiled loop that draws more points than a canvas could, one call at a time."""

import numpy as np

from learnscope.base.arrays import Floats, Ids
from learnscope.base.compiler import kernel


@kernel
def claim_pixels(
    owners: Ids, xs: Floats, ys: Floats, bounds: tuple[float, float, float, float], size: int
) -> None:
    """Write each point's number into a square of pixels. `bounds` is left, bottom, right, top.

    This depends only on the view. Recolouring is then one look-up for each pixel, however many
    points there are.
    """
    height, width = owners.shape
    left, bottom, right, top = bounds
    across = width / (right - left)
    down = height / (top - bottom)
    for at in range(len(xs)):
        x = (xs[at] - left) * across - (size - 1) / 2
        y = (top - ys[at]) * down - (size - 1) / 2
        if 0 <= x <= width - size and 0 <= y <= height - size:
            for row in range(size):
                for column in range(size):
                    owners[np.uint32(y + row), np.uint32(x + column)] = at
