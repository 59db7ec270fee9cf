"""How a network is laid out in flat arrays, so that one compiled function serves every depth.

Units are numbered through the layers, inputs first. Each layer ends with one more unit that always
outputs 1 (or 0, with biases off), so a bias is just a weight like any other. The weights are one
flat array: layer by layer, neuron by neuron, with each neuron's bias last.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from learnscope.base.arrays import Floats, Ids

SIZE, FIRST_UNIT, FIRST_WEIGHT = range(3)

# How an input is made from the data.
PLAIN, SQUARE, PRODUCT, SINE = range(4)

# How the last layer's sums become outputs, and what loss is put on them.
LOGISTIC, SOFTMAX, SQUARED_SIGMOID, SQUARED_LINEAR = range(4)

# Sheets of a workspace, which is (sheets, units, samples).
SUM, OUTPUT, SLOPE, DELTA, KEEP = range(5)
SHEETS = 5


class Shape(NamedTuple):
    layers: Ids
    """A row for each layer, the inputs being layer 0: SIZE, FIRST_UNIT, FIRST_WEIGHT."""
    recipes: Ids
    """A row for each input: how it is made, and from which column."""
    activation: int
    head: int
    bias_input: float

    @property
    def sizes(self) -> list[int]:
        return list(self.layers[:, SIZE].tolist())

    @property
    def weight_count(self) -> int:
        return int(self.layers[1:, SIZE] @ (self.layers[:-1, SIZE] + 1))

    def units(self, layer: int, with_bias: bool = False) -> slice:
        size, first, _ = self.layers[layer].tolist()
        return slice(first, first + size + with_bias)

    def matrix(self, flat: Floats, layer: int) -> Floats:
        """A view of the weights into a layer: (neurons, inputs + 1)."""
        size, _, first = self.layers[layer].tolist()
        width = int(self.layers[layer - 1, SIZE]) + 1
        return flat[first : first + size * width].reshape(size, width)

    def workspace(self, samples: int) -> Floats:
        work = np.zeros((SHEETS, self.units(-1, with_bias=True).stop, samples))
        work[OUTPUT, self.layers[:, FIRST_UNIT] + self.layers[:, SIZE]] = self.bias_input
        work[KEEP] = 1
        return work


def layer_table(sizes: Sequence[int]) -> Ids:
    table, unit, weight = [], 0, 0
    for before, size in zip([-1, *sizes], sizes, strict=False):
        table.append((size, unit, weight))
        unit, weight = unit + size + 1, weight + size * (before + 1)
    return np.array(table, np.int64)
