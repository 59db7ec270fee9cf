"""From settings and the size of the images to a network's shape."""

import math

import numpy as np

from learnscope.base.errors import InputError
from learnscope.models.network import shape as s
from learnscope.models.network.activations import ACTIVATIONS
from learnscope.models.network.images.settings import ImageNetworkSettings
from learnscope.models.network.shape import KERNEL, Shape

MAX_WEIGHTS = 10_000_000
"""Of all the voting networks together."""


def shape_for(
    model: ImageNetworkSettings, loss: str, image: tuple[int, int], classes: int
) -> Shape:
    grids = [(*image, 1)]
    for maps in model.convolutions:
        height, width = ((side - KERNEL + 1) // 2 for side in grids[-1][:2])
        if min(height, width) < 1:
            raise InputError(
                f"Images of {image[0]}×{image[1]} have room for {len(grids) - 1} convolutions, "
                f"not {len(model.convolutions)}. Shorten model.convolutions."
            )
        grids.append((height, width, maps))
    head = s.SOFTMAX if model.output == "softmax" else s.LOGISTIC
    table = np.array(grids, np.int64)
    shape = Shape(
        layers=s.layer_table([*map(math.prod, grids), *model.hidden, max(classes, 2)], table),
        recipes=np.zeros((0, 2), np.int64),
        activation=ACTIVATIONS.index(model.activation),
        head=s.SQUARED_SIGMOID if loss == "squared" else head,
        bias_input=1.0,
        grids=table,
    )
    if (count := shape.weight_count * model.members) > MAX_WEIGHTS:
        raise InputError(
            f"That makes {count:,} weights, and the limit is {MAX_WEIGHTS:,}. Use smaller layers "
            "or fewer voting networks."
        )
    return shape


def multiplications(shape: Shape) -> int:
    """For one image going forward, if nothing is zero. Pooling keeps one sum in four."""
    sizes = shape.sizes
    return sum(
        sizes[layer] * shape.fan(layer)[1] * (4 if layer < len(shape.grids) else 1)
        for layer in range(1, len(sizes))
    )


def layer_names(shape: Shape) -> list[str]:
    """Of every layer after the inputs."""
    convolutions = len(shape.grids) - 1
    dense = len(shape.layers) - 2 - convolutions
    return [
        *(f"conv {at + 1}" for at in range(convolutions)),
        *(f"hidden {at + 1}" for at in range(dense)),
        "output",
    ]
