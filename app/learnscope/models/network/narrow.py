"""The matrix products of small networks, in float64.

A layer of a few neurons is too short to fill the processor's lanes. So each unit's samples lie
side by side in memory, and the innermost loops run along the samples.
"""

import math
from typing import NamedTuple

import numpy as np

from learnscope.base.arrays import Floats, Ids, Index
from learnscope.base.compiler import inlined
from learnscope.models.network.shape import (
    DELTA,
    FIRST_UNIT,
    FIRST_WEIGHT,
    OUTPUT,
    PLAIN,
    PRODUCT,
    SIZE,
    SQUARE,
    SUM,
    Shape,
)
from learnscope.models.vectors import dot


class Batch(NamedTuple):
    """Room for the samples that go through the network together."""

    work: Floats
    """(sheets, units, samples)."""
    flat: Floats
    """The same memory as (1, sheets, cells), so that a whole layer is activated in one go."""
    blocks: Ids
    """The weights that are updated together, from first to last: here, all of them."""
    gradient: Floats

    @classmethod
    def of(cls, shape: Shape, samples: int) -> "Batch":
        work = shape.workspace(samples)
        count = shape.weight_count
        return cls(work, work.reshape(1, len(work), -1), np.array([[0, count]]), np.zeros(count))


@inlined
def load_inputs(batch: Batch, shape: Shape, inputs: Floats, rows: Index) -> None:
    work = batch.work
    for unit in range(len(shape.recipes)):
        recipe = shape.recipes[unit, 0]
        column = np.uint64(shape.recipes[unit, 1])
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
    w = weights[np.uint64(at)] * (count % 2)
    row = rows[np.uint64(first)]
    for s in range(len(into)):
        into[s] = w * row[s]
    for i in range(count % 2, count, 2):
        w = weights[np.uint64(at + i * stride)]
        row = rows[np.uint64(first + i)]
        v = weights[np.uint64(at + (i + 1) * stride)]
        next_row = rows[np.uint64(first + i + 1)]
        for s in range(len(into)):
            into[s] += w * row[s] + v * next_row[s]


@inlined
def weigh(batch: Batch, shape: Shape, weights: Floats, layer: int) -> None:
    layers = shape.layers
    z = batch.work[SUM]
    a = batch.work[OUTPUT]
    size = layers[layer, SIZE]
    first = layers[layer, FIRST_UNIT]
    first_weight = layers[layer, FIRST_WEIGHT]
    width = layers[layer - 1, SIZE] + 1
    source = layers[layer - 1, FIRST_UNIT]
    for j in range(size):
        _combine(z[first + j], a, source, width, weights, first_weight + j * width, 1)


@inlined
def pass_back(batch: Batch, shape: Shape, weights: Floats, layer: int) -> None:
    layers = shape.layers
    delta = batch.work[DELTA]
    size = layers[layer, SIZE]
    first = layers[layer, FIRST_UNIT]
    first_weight = layers[layer, FIRST_WEIGHT]
    width = layers[layer - 1, SIZE] + 1
    source = layers[layer - 1, FIRST_UNIT]
    for i in range(width - 1):  # a bias has no δ
        _combine(delta[source + i], delta, first, size, weights, first_weight + i, width)


@inlined
def add_gradient(batch: Batch, shape: Shape, block: int, samples: int) -> None:
    layers = shape.layers
    a = batch.work[OUTPUT]
    delta = batch.work[DELTA]
    for layer in range(1, len(layers)):
        size = layers[layer, SIZE]
        first = layers[layer, FIRST_UNIT]
        first_weight = layers[layer, FIRST_WEIGHT]
        width = layers[layer - 1, SIZE] + 1
        source = layers[layer - 1, FIRST_UNIT]
        for j in range(size):
            for i in range(width):
                at = np.uint64(first_weight + j * width + i)
                batch.gradient[at] += dot(delta[np.uint64(first + j)], a[np.uint64(source + i)])
