"""A 5×5 convolution followed by 2×2 max-pooling.

A map is one neuron, tried on every 5×5 patch of the layer before:

    z[y, x, m] = bias[m] + Σ w[m, dy, dx, c] × a[y + dy, x + dx, c]        over dy, dx and c

Pooling keeps the largest of each 2×2 block, and of equals the first. No activation ever falls, so
the largest sum gives the largest output, and pooling may come first. Only a block's winner affects
the loss, so only its patch takes part in the backward pass.
"""

import numpy as np

from learnscope.base.arrays import Singles
from learnscope.base.compiler import inlined, kernel
from learnscope.base.simd import (
    REGISTER,
    Lanes,
    add_times,
    filled,
    load,
    store,
    where_greater,
    zeros,
)
from learnscope.models.network.images.batch import FIRST_ROW, GROUP, LAYER, ROWS, WINNER, ImageBatch
from learnscope.models.network.images.sums import add_patches, add_term, has_error
from learnscope.models.network.shape import (
    DELTA,
    FIRST_UNIT,
    FIRST_WEIGHT,
    HEIGHT,
    KERNEL,
    MAPS,
    OUTPUT,
    SIZE,
    SUM,
    WIDTH,
    Shape,
)
from learnscope.models.vectors import total

WIDE, NARROW = 3 * REGISTER, 2 * REGISTER
"""Maps taken at once. The first fills the registers best, unless it leaves very few."""


@inlined
def _steps(shape: Shape, layer: int) -> tuple[int, int, int]:
    """In the layer before: the distance to the next pixel and the next line, and a patch's line."""
    right = shape.grids[layer - 1, MAPS]
    return right, right * shape.grids[layer - 1, WIDTH], right * KERNEL


@inlined
def _block(
    like: Lanes,
    strip: Singles,
    kernels: Singles,
    maps: int,
    steps: tuple[int, int, int],
    corner: int,
    unit: int,
    wanted: int,
) -> None:
    """Several maps at once, on one block's four patches. The first starts at `corner`."""
    right, down, line = steps
    a, z0 = strip[OUTPUT], load(like, kernels, KERNEL * line * maps)  # the biases
    z1 = z2 = z3 = z0
    for dy in range(KERNEL):
        upper = a[corner + dy * down :]
        lower = a[corner + (dy + 1) * down :]
        upper_right = upper[right:]
        lower_right = lower[right:]
        for i in range(line):
            w = load(like, kernels, (dy * line + i) * maps)
            z0 = add_times(z0, upper[i], w)
            z1 = add_times(z1, upper_right[i], w)
            z2 = add_times(z2, lower[i], w)
            z3 = add_times(z3, lower_right[i], w)
    best = z0
    winner = filled(like, corner)
    for z, place in ((z1, corner + right), (z2, corner + down), (z3, corner + down + right)):
        winner = where_greater(z, best, filled(like, place), winner)
        best = where_greater(z, best, z, best)
    store(strip[SUM], unit, best, wanted)
    store(strip[WINNER], unit, winner, wanted)


@kernel
def convolve_and_pool(batch: ImageBatch, shape: Shape, layer: int) -> None:
    height = shape.grids[layer, HEIGHT]
    width = shape.grids[layer, WIDTH]
    maps = shape.grids[layer, MAPS]
    first = shape.layers[layer, FIRST_UNIT]
    source = shape.layers[layer - 1, FIRST_UNIT]
    steps = _steps(shape, layer)
    m = 0
    while m < maps:
        kernels = batch.turned[shape.layers[layer, FIRST_WEIGHT] + m :]
        left = maps - m
        wider = left > NARROW and left != 2 * NARROW
        for s in range(len(batch.flat)):
            for y in range(height):
                for x in range(width):
                    corner = source + 2 * x * steps[0] + 2 * y * steps[1]
                    unit = first + (y * width + x) * maps + m
                    if wider:
                        _block(zeros(WIDE), batch.flat[s], kernels, maps, steps, corner, unit, left)
                    else:
                        _block(
                            zeros(NARROW), batch.flat[s], kernels, maps, steps, corner, unit, left
                        )
        m += WIDE if wider else NARROW


@inlined
def pass_back(batch: ImageBatch, shape: Shape, weights: Singles, layer: int) -> None:
    """Each patch gets δ × the kernel of every map for which it won."""
    height = shape.grids[layer, HEIGHT]
    width = shape.grids[layer, WIDTH]
    maps = shape.grids[layer, MAPS]
    first = shape.layers[layer, FIRST_UNIT]
    source = shape.layers[layer - 1, FIRST_UNIT]
    terms = batch.terms
    right, down, line = _steps(shape, layer)
    for s in range(len(batch.flat)):
        delta = batch.flat[s, DELTA]
        before = delta[source : source + shape.layers[layer - 1, SIZE]]
        for i in range(len(before)):
            before[i] = 0
        for block in range(height * width if has_error(batch, shape, s) else 0):
            corner = source + 2 * (block % width) * right + 2 * (block // width) * down
            mine = delta[first + block * maps :]
            winners = batch.flat[s, WINNER][first + block * maps :]
            for patch in (corner, corner + right, corner + down, corner + down + right):
                count = 0
                place = np.float32(patch)
                for m in range(maps):
                    kernel_at = shape.layers[layer, FIRST_WEIGHT] + m * (KERNEL * line + 1)
                    count = add_term(
                        terms, count, mine[m] * np.float32(winners[m] == place), kernel_at
                    )
                if count:
                    add_patches(delta[patch:], weights, (down, line), line, terms, count)


@inlined
def add_gradient(batch: ImageBatch, shape: Shape, block: int, samples: int) -> None:
    """Each kernel gets δ × the winning patch, from every block of every sample."""
    layer = batch.blocks[block, LAYER]
    terms = batch.terms
    stride = batch.flat.strides[0] // 4
    places = shape.grids[layer, HEIGHT] * shape.grids[layer, WIDTH]
    maps = shape.grids[layer, MAPS]
    _, down, line = _steps(shape, layer)
    for start in range(0, samples, GROUP):
        for row in range(batch.blocks[block, ROWS]):
            unit = shape.layers[layer, FIRST_UNIT] + batch.blocks[block, FIRST_ROW] + row
            count = 0
            for s in range(start, min(start + GROUP, samples)):
                delta = batch.flat[s, DELTA][unit::maps]
                winner = batch.flat[s, WINNER][unit::maps]
                for at in range(places if has_error(batch, shape, s) else 0):
                    count = add_term(
                        terms, count, delta[at], s * stride + int(np.int32(winner[at]))
                    )
            gradient = batch.gradient[row * (KERNEL * line + 1) :]
            add_patches(gradient, batch.flat[0, OUTPUT], (line, down), line, terms, count)
            gradient[KERNEL * line] += total(terms.factors[:count])  # the bias's input is 1


@inlined
def turn_kernels(batch: ImageBatch, shape: Shape, weights: Singles, block: int) -> None:
    """Keep `batch.turned` up to date with a block of weights."""
    layer = batch.blocks[block, LAYER]
    row = batch.blocks[block, FIRST_ROW]
    if layer < len(shape.grids):
        maps = shape.grids[layer, MAPS]
        first = shape.layers[layer, FIRST_WEIGHT]
        length = KERNEL * KERNEL * shape.grids[layer - 1, MAPS] + 1
        for m in range(row, row + batch.blocks[block, ROWS]):
            kernel_of_map = weights[first + m * length :]
            turned = batch.turned[first + m :: maps]
            for i in range(length):
                turned[i] = kernel_of_map[i]
