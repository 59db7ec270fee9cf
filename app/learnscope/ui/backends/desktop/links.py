"""Smooth translucent curves, which pygame cannot draw."""

import math

from learnscope.base.arrays import Bytes, Floats
from learnscope.base.compiler import kernel


@kernel
def blend_links(image: Bytes, links: Floats) -> None:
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
