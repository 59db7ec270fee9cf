"""The matrix products of a network for images: dense layers here, or else convolutions."""

from learnscope.base.arrays import Singles
from learnscope.base.compiler import inlined
from learnscope.models.network.images import convolution
from learnscope.models.network.images.batch import FIRST_ROW, LAYER, ROWS, ImageBatch
from learnscope.models.network.images.sums import add_rows, add_term, has_error, padded_dot
from learnscope.models.network.shape import (
    DELTA,
    FIRST_UNIT,
    FIRST_WEIGHT,
    KEEP,
    OUTPUT,
    SIZE,
    SLOPE,
    SUM,
    Shape,
)

SLAB = 64
"""Every sample uses this many inputs' weights before the next are fetched from memory."""


@inlined
def weigh(batch: ImageBatch, shape: Shape, weights: Singles, layer: int) -> None:
    if layer < len(shape.grids):
        convolution.convolve_and_pool(batch, shape, layer)
        return
    layers, flat = shape.layers, batch.flat
    size, first, first_weight = (
        layers[layer, SIZE],
        layers[layer, FIRST_UNIT],
        layers[layer, FIRST_WEIGHT],
    )
    width, source = layers[layer - 1, SIZE] + 1, layers[layer - 1, FIRST_UNIT]
    for start in range(0, width, SLAB):
        for s in range(len(flat)):
            z, a = flat[s, SUM][first : first + size], flat[s, OUTPUT][source + start :]
            for j in range(size if start == 0 else 0):
                z[j] = 0
            count = 0
            for i in range(min(SLAB, width - start)):
                count = add_term(batch.terms, count, a[i], first_weight + (start + i) * size)
            add_rows(z, weights, batch.terms, count)


@inlined
def pass_back(batch: ImageBatch, shape: Shape, weights: Singles, layer: int) -> None:
    if layer < len(shape.grids):
        convolution.pass_back(batch, shape, weights, layer)
        return
    layers, flat, terms = shape.layers, batch.flat, batch.terms
    size, first, first_weight = (
        layers[layer, SIZE],
        layers[layer, FIRST_UNIT],
        layers[layer, FIRST_WEIGHT],
    )
    width, source = layers[layer - 1, SIZE], layers[layer - 1, FIRST_UNIT]
    for start in range(source, source + width, SLAB):
        for s in range(len(flat)):
            delta, slope = flat[s, DELTA][start:], flat[s, SLOPE][start:]
            keep, after = flat[s, KEEP][start:], flat[s, DELTA][first : first + size]
            count = 0
            for i in range(min(SLAB, source + width - start)):  # a silent unit needs no sum
                delta[i], count = 0, add_term(terms, count, slope[i] * keep[i], i)
            for t in range(count if has_error(batch, shape, s) else 0):
                at = first_weight + (start - source + terms.places[t]) * size
                delta[terms.places[t]] = padded_dot(weights, at, after)


@inlined
def add_gradient(batch: ImageBatch, shape: Shape, block: int, samples: int) -> None:
    layer, row = batch.blocks[block, LAYER], batch.blocks[block, FIRST_ROW]
    if layer < len(shape.grids):
        convolution.add_gradient(batch, shape, block, samples)
        return
    size, first, source = (
        shape.layers[layer, SIZE],
        shape.layers[layer, FIRST_UNIT],
        shape.layers[layer - 1, FIRST_UNIT],
    )
    deltas, stride = batch.flat[0, DELTA], batch.flat.strides[0] // 4
    for i in range(batch.blocks[block, ROWS]):
        a, count = batch.work[OUTPUT, source + row + i], 0
        for s in range(samples):
            count = add_term(batch.terms, count, a[s], s * stride + first)
        if count:
            add_rows(batch.gradient[i * size : (i + 1) * size], deltas, batch.terms, count)
