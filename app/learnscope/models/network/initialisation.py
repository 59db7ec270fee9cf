"""A network's first weights, drawn from a normal distribution.

Too small a variance, and signals fade from layer to layer; too large, and they explode or saturate.
Xavier's and He's keep them about the same size.
"""

import numpy as np

from learnscope.base.arrays import Floats
from learnscope.data.randomness import Purpose, random_for
from learnscope.models.network.shape import KERNEL, Shape

BIAS_DEVIATION = {"large": 4, "fan-in": 1, "fan-out": 1}
"""With any other method the biases start at zero."""


def variance(method: str, fan_in: int, fan_out: int) -> float:
    return {
        "xavier": 2 / (fan_in + fan_out),
        "he": 2 / fan_in,
        "fan-in": 1 / fan_in,
        "fan-out": 1 / fan_out,
        "large": 16,
        "zeros": 0,
    }[method]


def first_weights(shape: Shape, method: str, seed: int) -> Floats:
    weights = np.zeros(shape.weight_count)
    last = len(shape.layers) - 1
    for layer in range(1, last + 1):
        if method == "fan-out" and layer == last:
            continue
        matrix = shape.matrix(weights, layer)
        fan_in = matrix.shape[1] - 1
        fan_out = len(matrix)
        if layer < len(shape.grids):  # an input reaches 25 sums of each map; a quarter survive
            fan_out = fan_out * KERNEL**2 // 4
        draws = random_for(seed, Purpose.WEIGHTS, layer).standard_normal(matrix.shape)
        matrix[:] = np.sqrt(variance(method, fan_in, fan_out)) * draws
        matrix[:, -1] = shape.bias_input * BIAS_DEVIATION.get(method, 0) * draws[:, -1]
    return weights
