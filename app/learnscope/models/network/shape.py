"""How a network is laid out in flat arrays, so that one compiled function serves every depth.

Units are numbered through the layers, inputs first. Each layer ends with one more unit that always
outputs 1 (or 0, with biases off), so a bias is just a weight like any other. The weights are one
flat array: layer by layer, neuron by neuron, with each neuron's bias last.

In a network for images, the inputs and each convolution are grids, whose units run row by row,
pixel by pixel, map by map. A convolution has one neuron's worth of weights for each map. Its dense
layers keep their weights input by input instead, so that an input of zero can be skipped whole.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from learnscope.base.arrays import Floats, Ids, Reals
from learnscope.base.simd import whole_cache_lines

# Columns of `Shape.layers`, of `Shape.grids` and of `Shape.recipes`.
SIZE, FIRST_UNIT, FIRST_WEIGHT = range(3)
HEIGHT, WIDTH, MAPS = range(3)
RECIPE, COLUMN = range(2)

KERNEL = 5
"""The side of a convolution's kernel."""

# How an input is made from the data.
PLAIN, SQUARE, PRODUCT, SINE = range(4)

# How the last layer's sums become outputs, and what loss is put on them.
LOGISTIC, SOFTMAX, SQUARED_SIGMOID, SQUARED_LINEAR = range(4)

# What a workspace holds for each unit and sample: z, a, g′(z), δ and dropout's factor.
SUM, OUTPUT, SLOPE, DELTA, KEEP = range(5)
QUANTITIES = 5
WINNER = QUANTITIES
"""One more, for images: where the patch that won a unit's pooling starts."""

NO_GRIDS = np.zeros((0, 3), np.int64)


class Shape(NamedTuple):
    layers: Ids
    """A row for each layer, the inputs being layer 0: SIZE, FIRST_UNIT, FIRST_WEIGHT."""
    recipes: Ids
    """A row for each input: how it is made, and from which column."""
    activation: int
    head: int
    bias_input: float
    grids: Ids = NO_GRIDS
    """For images: the height, width and maps of the inputs, and of each convolution once pooled."""

    @property
    def sizes(self) -> list[int]:
        return list(self.layers[:, SIZE].tolist())

    @property
    def weight_count(self) -> int:
        return int(self.span(len(self.layers) - 1).stop)

    @property
    def unit_count(self) -> int:
        return int(self.units(-1, with_bias=True).stop)

    @property
    def bias_units(self) -> Ids:
        return self.layers[:, FIRST_UNIT] + self.layers[:, SIZE]

    @property
    def multiplications(self) -> int:
        """For one sample going forward, if nothing is zero."""
        count = 0
        for layer in range(1, len(self.layers)):
            sums = self.sizes[layer]
            if layer < len(self.grids):
                sums *= 4  # pooling keeps one in four
            _, inputs = self.fan(layer)
            count += sums * inputs
        return count

    def units(self, layer: int, with_bias: bool = False) -> slice:
        size, first, _ = self.layers[layer].tolist()
        if with_bias:
            size += 1
        return slice(first, first + size)

    def fan(self, layer: int) -> tuple[int, int]:
        """How many neurons (or maps) a layer has, and how many weights each, bias included."""
        return _fan(self.sizes, self.grids, layer)

    def span(self, layer: int) -> slice:
        first = int(self.layers[layer, FIRST_WEIGHT])
        return slice(first, first + math.prod(self.fan(layer)))

    def matrix(self, flat: Reals, layer: int) -> Reals:
        """A view of the weights into a layer: (neurons, inputs + 1)."""
        is_for_images = len(self.grids) > 0
        by_input = is_for_images and layer >= len(self.grids)
        return flat[self.span(layer)].reshape(self.fan(layer), order="F" if by_input else "C")


def _fan(sizes: Sequence[int], grids: Ids, layer: int) -> tuple[int, int]:
    if layer < len(grids):
        return int(grids[layer, MAPS]), KERNEL * KERNEL * int(grids[layer - 1, MAPS]) + 1
    return sizes[layer], sizes[layer - 1] + 1


def layer_table(sizes: Sequence[int], grids: Ids = NO_GRIDS) -> Ids:
    table = []
    unit = 0
    weight = 0
    for layer, size in enumerate(sizes):
        table.append((size, unit, weight))
        unit += size + 1
        if len(grids):  # long rows are read faster from the start of a cache line
            unit = whole_cache_lines(unit)
        if layer > 0:
            weight += math.prod(_fan(sizes, grids, layer))
    return np.array(table, np.int64)


def layer_names(shape: Shape) -> list[str]:
    """Of every layer after the inputs, in a network for images."""
    convolutions = len(shape.grids) - 1
    dense = len(shape.layers) - 2 - convolutions
    names = [f"conv {at + 1}" for at in range(convolutions)]
    names += [f"hidden {at + 1}" for at in range(dense)]
    return [*names, "output"]


def penalised(shape: Shape) -> Floats:
    """1 for each weight and 0 for each bias."""
    mask = np.ones(shape.weight_count)
    for layer in range(1, len(shape.layers)):
        shape.matrix(mask, layer)[:, -1] = 0
    return mask
