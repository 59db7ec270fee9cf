"""The matrix products of networks for images. Convolutions are handed on a piece at a time."""

from learnscope.base.compiler import inlined, spliced
from learnscope.base.simd import REGISTER, zeros
from learnscope.models.network.convolution import add_kernel_gradient, convolve_and_pool, pass_back
from learnscope.models.network.kernels.batches import WeightBlock
from learnscope.models.network.kernels.feature_maps import kernels_from, maps_of
from learnscope.models.network.kernels.image_layout import (
    FIRST_ROW,
    IMAGES_IN_SUM,
    LAYER,
    ROWS,
    ImageWorkspace,
    has_error,
)
from learnscope.models.network.kernels.sparse_sums import add_rows, empty_sum, padded_dot, plus
from learnscope.models.network.shape import (
    DELTA,
    FIRST_UNIT,
    FIRST_WEIGHT,
    KEEP,
    KERNEL,
    MAPS,
    OUTPUT,
    SIZE,
    SLOPE,
    SUM,
)

TILE = 64
"""Every sample uses this many inputs' weights before the next are fetched from memory."""
MORE_MAPS = 3 * REGISTER
FEWER_MAPS = 2 * REGISTER
"""Maps convolved at once. The first fills the registers best, unless it leaves very few."""


@spliced
def _convolve_layer(network: ImageWorkspace, n: int) -> None:
    maps = network.shape.grids[n, MAPS]
    m = 0
    while m < maps:
        takes_more = maps - m > FEWER_MAPS and maps - m != 2 * FEWER_MAPS
        for image in range(len(network.flat)):
            before = maps_of(network, n - 1, image)
            layer = maps_of(network, n, image)
            if takes_more:
                convolve_and_pool(before, kernels_from(network, n, m, zeros(MORE_MAPS)), layer)
            else:
                convolve_and_pool(before, kernels_from(network, n, m, zeros(FEWER_MAPS)), layer)
        m += MORE_MAPS if takes_more else FEWER_MAPS


@inlined
def weighted_sums(network: ImageWorkspace, n: int) -> None:
    if n < len(network.shape.grids):
        _convolve_layer(network, n)
        return
    layers = network.shape.layers
    flat = network.flat
    size = layers[n, SIZE]
    first = layers[n, FIRST_UNIT]
    first_weight = layers[n, FIRST_WEIGHT]
    width = layers[n - 1, SIZE] + 1
    source = layers[n - 1, FIRST_UNIT]
    for start in range(0, width, TILE):
        for s in range(len(flat)):
            z = flat[s, SUM][first : first + size]
            a = flat[s, OUTPUT][source + start :]
            if start == 0:
                for j in range(size):
                    z[j] = 0
            terms = empty_sum(network.scratch)
            for i in range(min(TILE, width - start)):
                terms = plus(terms, a[i], first_weight + (start + i) * size)
            add_rows(z, network.weights, terms)


@inlined
def weighted_deltas(network: ImageWorkspace, n: int) -> None:
    layers = network.shape.layers
    flat = network.flat
    size = layers[n, SIZE]
    first = layers[n, FIRST_UNIT]
    first_weight = layers[n, FIRST_WEIGHT]
    width = layers[n - 1, SIZE]
    source = layers[n - 1, FIRST_UNIT]
    if n < len(network.shape.grids):
        for s in range(len(flat)):
            delta = flat[s, DELTA][source:]
            for i in range(width):
                delta[i] = 0
            if has_error(network, s):
                pass_back(network, n, s)
        return
    for start in range(source, source + width, TILE):
        for s in range(len(flat)):
            delta = flat[s, DELTA][start:]
            slope = flat[s, SLOPE][start:]
            keep = flat[s, KEEP][start:]
            after = flat[s, DELTA][first : first + size]
            active = empty_sum(network.scratch)  # a silent unit needs no sum
            for i in range(min(TILE, source + width - start)):
                delta[i] = 0
                active = plus(active, slope[i] * keep[i], i)
            if has_error(network, s):
                for t in range(active.length):
                    at = first_weight + (start - source + active.places[t]) * size
                    delta[active.places[t]] = padded_dot(network.weights, at, after)


@inlined
def add_outer_products(network: ImageWorkspace, block: WeightBlock) -> None:
    shape = network.shape
    n = network.blocks[block.number, LAYER]
    first_row = network.blocks[block.number, FIRST_ROW]
    rows = network.blocks[block.number, ROWS]
    if n < len(shape.grids):
        length = KERNEL * KERNEL * shape.grids[n - 1, MAPS] + 1
        for start in range(0, block.samples, IMAGES_IN_SUM):
            images = range(start, min(start + IMAGES_IN_SUM, block.samples))
            for row in range(rows):
                gradient = block.gradient[row * length : (row + 1) * length]
                add_kernel_gradient(network, n, first_row + row, images, gradient)
        return
    size = shape.layers[n, SIZE]
    first = shape.layers[n, FIRST_UNIT]
    source = shape.layers[n - 1, FIRST_UNIT]
    deltas = network.flat[0, DELTA]
    stride = network.flat.strides[0] // 4
    for row in range(rows):
        a = network.work[OUTPUT, source + first_row + row]
        terms = empty_sum(network.scratch)
        for s in range(block.samples):
            terms = plus(terms, a[s], s * stride + first)
        if terms.length:
            add_rows(block.gradient[row * size : (row + 1) * size], deltas, terms)
