"""The forward and backward passes: all of backpropagation.

For a neuron j with inputs aᵢ from the layer before, and neurons k in the layer after:

    forward     zⱼ = Σᵢ wⱼᵢ aᵢ              aⱼ = g(zⱼ)
    backward    δⱼ = g′(zⱼ) Σₖ wₖⱼ δₖ       ∂L/∂wⱼᵢ = δⱼ aᵢ          where δⱼ means ∂L/∂zⱼ

Each of z, a, g′ and δ is a sheet of `work` with a row for each unit and a column for each sample.
The innermost loops run along the samples, which the processor does several at a time.
"""

import numpy as np

from learnscope.base.arrays import Floats
from learnscope.base.compiler import inlined, kernel
from learnscope.models.network.activations import activate
from learnscope.models.network.losses import activate_outputs
from learnscope.models.network.shape import DELTA, KEEP, OUTPUT, SLOPE, SUM, Shape
from learnscope.models.vectors import dot


@inlined
def _combine(
    into: Floats, rows: Floats, first: int, count: int, weights: Floats, at: int, stride: int
) -> None:
    """`into` = a weighted sum of `count` rows. Taking them in pairs halves the passes over it."""
    w, row = weights[np.uint64(at)] * (count % 2), rows[np.uint64(first)]
    for s in range(len(into)):
        into[s] = w * row[s]
    for i in range(count % 2, count, 2):
        w, row = weights[np.uint64(at + i * stride)], rows[np.uint64(first + i)]
        v, next_row = weights[np.uint64(at + (i + 1) * stride)], rows[np.uint64(first + i + 1)]
        for s in range(len(into)):
            into[s] += w * row[s] + v * next_row[s]


@kernel
def forward(shape: Shape, weights: Floats, work: Floats, flat: Floats, dropout: float) -> None:
    """From the inputs' rows of the OUTPUT sheet to every other. `flat` is `work` with units and
    samples as one axis, so that a whole layer is activated in one go."""
    layers, samples = shape.layers, work.shape[2]
    z, a = work[SUM], work[OUTPUT]
    for layer in range(1, len(layers)):
        size, first, first_weight = layers[layer, 0], layers[layer, 1], layers[layer, 2]
        width, source = layers[layer - 1, 0] + 1, layers[layer - 1, 1]
        for j in range(size):
            _combine(z[first + j], a, source, width, weights, first_weight + j * width, 1)
        if layer == len(layers) - 1:
            activate_outputs(shape.head, work, first, size)
            return
        cells = slice(first * samples, (first + size) * samples)
        outputs, keep = flat[OUTPUT][cells], flat[KEEP][cells]
        activate(shape.activation, flat[SUM][cells], outputs, flat[SLOPE][cells])
        if dropout > 0:
            for i in range(len(outputs)):
                outputs[i] *= keep[i]


@kernel
def backward(shape: Shape, weights: Floats, work: Floats, gradient: Floats) -> None:
    """From the last layer's δ to every other, adding ∂L/∂w over the samples into `gradient`.

    No weight changes here: every δ must be found with the weights that the forward pass used.
    """
    layers, a, delta = shape.layers, work[OUTPUT], work[DELTA]
    for layer in range(len(layers) - 1, 0, -1):
        size, first, first_weight = layers[layer, 0], layers[layer, 1], layers[layer, 2]
        width, source = layers[layer - 1, 0] + 1, layers[layer - 1, 1]
        for j in range(size):
            for i in range(width):
                at = np.uint64(first_weight + j * width + i)
                gradient[at] += dot(delta[np.uint64(first + j)], a[np.uint64(source + i)])
        for i in range(width - 1 if layer > 1 else 0):  # inputs have no δ, and nor has a bias
            mine, slope, keep = delta[source + i], work[SLOPE, source + i], work[KEEP, source + i]
            _combine(mine, delta, first, size, weights, first_weight + i, width)
            for s in range(len(mine)):
                mine[s] *= slope[s] * keep[s]
