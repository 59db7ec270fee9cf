"""Compiled loops that draw more points and lines than pygame could, one call at a time."""

import math

import numpy as np

from learnscope.base.arrays import Bytes, Floats, Ids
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


@kernel
def draw_links(image: Bytes, links: Floats) -> None:
    """Blend S-shaped links into an RGB image, with smooth edges.

    A link is x and y of its left end, x and y of its right end, half its width, its opacity, and
    its red, green and blue.
    """
    for link in links:
        left = link[0]
        start = link[1]
        right = link[2]
        end = link[3]
        half = link[4]
        opacity = link[5]
        for x in range(max(int(left), 0), min(int(right) + 1, image.shape[1])):
            t = min(max((x + 0.5 - left) / (right - left), 0.0), 1.0)
            middle = start + (end - start) * t * t * (3 - 2 * t)
            stretch = math.hypot(1.0, (end - start) * 6 * t * (1 - t) / (right - left))
            reach = (half + 0.5) * stretch
            for y in range(max(int(middle - reach), 0), min(int(middle + reach) + 1, len(image))):
                cover = min(max(half + 0.5 - abs(y + 0.5 - middle) / stretch, 0.0), 1.0) * opacity
                for channel in range(3):
                    old = image[y, x, channel]
                    image[y, x, channel] = old + (link[6 + channel] - old) * cover
