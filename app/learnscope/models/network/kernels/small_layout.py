"""The memory and the matrix products of small networks, in float64.

A layer of a few neurons is too short to fill a vector register. So each unit's samples lie side by
side in memory, and the innermost loops run along the samples.
"""

import math
from typing import NamedTuple

import numpy as np

from learnscope.base.arrays import Floats, Ids, Index
from learnscope.base.compiler import inlined
from learnscope.models.network.kernels.batches import WeightBlock
from learnscope.models.network.shape import (
    COLUMN,
    DELTA,
    FIRST_UNIT,
    FIRST_WEIGHT,
    KEEP,
    OUTPUT,
    PLAIN,
    PRODUCT,
    QUANTITIES,
    RECIPE,
    SIZE,
    SQUARE,
    SUM,
    Shape,
)
from learnscope.models.sums import dot


class SmallWorkspace(NamedTuple):
    shape: Shape
    weights: Floats
    work: Floats
    """(quantities, units, samples)."""
    flat: Floats
    """The same memory as (1, quantities, cells), so that a whole layer is activated in one go."""
    blocks: Ids
    """The START and STOP of the weights that are updated together: here, all of them."""
    gradient: Floats

    @classmethod
    def of(cls, shape: Shape, weights: Floats, samples: int) -> "SmallWorkspace":
        work = np.zeros((QUANTITIES, shape.unit_count, samples))
        work[OUTPUT, shape.bias_units] = shape.bias_input
        work[KEEP] = 1
        flat = work.reshape(1, QUANTITIES, -1)
        blocks = np.array([[0, len(weights)]], np.int64)
        return cls(shape, weights, work, flat, blocks, np.zeros(len(weights)))

    def reread_weights(self) -> None:
        """Nothing here is a copy of them."""


@inlined
def load_inputs(network: SmallWorkspace, inputs: Floats, rows: Index) -> None:
    work = network.work
    recipes = network.shape.recipes
    for unit in range(len(recipes)):
        recipe = recipes[unit, RECIPE]
        column = np.uint64(recipes[unit, COLUMN])
        for s in range(len(rows)):
            x = inputs[rows[s], column]
            if recipe == PLAIN:
                work[OUTPUT, unit, s] = x
            elif recipe == SQUARE:
                work[OUTPUT, unit, s] = x * x
            elif recipe == PRODUCT:
                work[OUTPUT, unit, s] = x * inputs[rows[s], 1]
            else:
                work[OUTPUT, unit, s] = math.sin(math.pi * x)


@inlined
def _combine(
    into: Floats, rows: Floats, first: int, count: int, weights: Floats, at: int, stride: int
) -> None:
    """`into` = a weighted sum of `count` rows. Taking them in pairs halves the passes over it."""
    unpaired = count % 2
    w = weights[np.uint64(at)] * unpaired  # with no row left over, this just clears `into`
    row = rows[np.uint64(first)]
    for s in range(len(into)):
        into[s] = w * row[s]
    for i in range(unpaired, count, 2):
        w = weights[np.uint64(at + i * stride)]
        row = rows[np.uint64(first + i)]
        next_w = weights[np.uint64(at + (i + 1) * stride)]
        next_row = rows[np.uint64(first + i + 1)]
        for s in range(len(into)):
            into[s] += w * row[s] + next_w * next_row[s]


@inlined
def weighted_sums(network: SmallWorkspace, n: int) -> None:
    layers = network.shape.layers
    z = network.work[SUM]
    a = network.work[OUTPUT]
    size = layers[n, SIZE]
    first = layers[n, FIRST_UNIT]
    first_weight = layers[n, FIRST_WEIGHT]
    width = layers[n - 1, SIZE] + 1
    source = layers[n - 1, FIRST_UNIT]
    for j in range(size):
        _combine(z[first + j], a, source, width, network.weights, first_weight + j * width, 1)


@inlined
def weighted_deltas(network: SmallWorkspace, n: int) -> None:
    layers = network.shape.layers
    delta = network.work[DELTA]
    size = layers[n, SIZE]
    first = layers[n, FIRST_UNIT]
    first_weight = layers[n, FIRST_WEIGHT]
    width = layers[n - 1, SIZE] + 1
    source = layers[n - 1, FIRST_UNIT]
    for i in range(width - 1):  # a bias has no δ
        _combine(delta[source + i], delta, first, size, network.weights, first_weight + i, width)


@inlined
def add_outer_products(network: SmallWorkspace, block: WeightBlock) -> None:
    layers = network.shape.layers
    a = network.work[OUTPUT]
    delta = network.work[DELTA]
    for n in range(1, len(layers)):
        size = layers[n, SIZE]
        first = layers[n, FIRST_UNIT]
        first_weight = layers[n, FIRST_WEIGHT]
        width = layers[n - 1, SIZE] + 1
        source = layers[n - 1, FIRST_UNIT]
        for j in range(size):
            for i in range(width):
                at = np.uint64(first_weight + j * width + i)
                block.gradient[at] += dot(delta[np.uint64(first + j)], a[np.uint64(source + i)])
