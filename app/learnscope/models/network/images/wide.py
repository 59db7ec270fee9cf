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
    layers = shape.layers
    flat = batch.flat
    size = layers[layer, SIZE]
    first = layers[layer, FIRST_UNIT]
    first_weight = layers[layer, FIRST_WEIGHT]
    width = layers[layer - 1, SIZE] + 1
    source = layers[layer - 1, FIRST_UNIT]
    for start in range(0, width, SLAB):
        for s in range(len(flat)):
            z = flat[s, SUM][first : first + size]
            a = flat[s, OUTPUT][source + start :]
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
    layers = shape.layers
    flat = batch.flat
    terms = batch.terms
    size = layers[layer, SIZE]
    first = layers[layer, FIRST_UNIT]
    first_weight = layers[layer, FIRST_WEIGHT]
    width = layers[layer - 1, SIZE]
    source = layers[layer - 1, FIRST_UNIT]
    for start in range(source, source + width, SLAB):
        for s in range(len(flat)):
            delta = flat[s, DELTA][start:]
            slope = flat[s, SLOPE][start:]
            keep = flat[s, KEEP][start:]
            after = flat[s, DELTA][first : first + size]
            count = 0
            for i in range(min(SLAB, source + width - start)):  # a silent unit needs no sum
                delta[i] = 0
                count = add_term(terms, count, slope[i] * keep[i], i)
            for t in range(count if has_error(batch, shape, s) else 0):
                at = first_weight + (start - source + terms.places[t]) * size
                delta[terms.places[t]] = padded_dot(weights, at, after)


@inlined
def add_gradient(batch: ImageBatch, shape: Shape, block: int, samples: int) -> None:
    layer = batch.blocks[block, LAYER]
    row = batch.blocks[block, FIRST_ROW]
    if layer < len(shape.grids):
        convolution.add_gradient(batch, shape, block, samples)
        return
    size = shape.layers[layer, SIZE]
    first = shape.layers[layer, FIRST_UNIT]
    source = shape.layers[layer - 1, FIRST_UNIT]
    deltas = batch.flat[0, DELTA]
    stride = batch.flat.strides[0] // 4
    for i in range(batch.blocks[block, ROWS]):
        a = batch.work[OUTPUT, source + row + i]
        count = 0
        for s in range(samples):
            count = add_term(batch.terms, count, a[s], s * stride + first)
        if count:
            add_rows(batch.gradient[i * size : (i + 1) * size], deltas, batch.terms, count)
