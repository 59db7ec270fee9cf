"""Where a convolution's maps, patches and kernels lie in memory.

A patch is known by its first unit, and a kernel by its first weight.
"""

from typing import NamedTuple

import numpy as np

from learnscope.base.arrays import Singles
from learnscope.base.compiler import inlined, spliced
from learnscope.base.simd import Vector, load, store
from learnscope.models.network.kernels.image_layout import ImageWorkspace
from learnscope.models.network.kernels.sparse_sums import Terms, add_patches
from learnscope.models.network.kernels.views import reshaped
from learnscope.models.network.shape import (
    DELTA,
    FIRST_UNIT,
    FIRST_WEIGHT,
    HEIGHT,
    KERNEL,
    MAPS,
    OUTPUT,
    SUM,
    WIDTH,
    WINNER,
)


class FeatureMaps(NamedTuple):
    """One image in one layer. Each array is (height, width, maps)."""

    z: Singles
    a: Singles
    delta: Singles
    winner: Singles
    """The patch of the layer before that won each pooling."""
    first_unit: int
    first_weight: int
    kernel_length: int


class Kernels(NamedTuple):
    """Those of as many maps as one vector holds."""

    bias: Vector
    weights: Singles
    """(5, 5, channels, maps), starting at `first_map`."""
    height: int
    channels: int
    maps: int
    first_map: int


@inlined
def kernels_from(network: ImageWorkspace, n: int, first_map: int, like: Vector) -> Kernels:
    maps = network.shape.grids[n, MAPS]
    channels = network.shape.grids[n - 1, MAPS]
    weights = network.transposed[network.shape.layers[n, FIRST_WEIGHT] + first_map :]
    bias = load(like, weights, KERNEL * KERNEL * channels * maps)
    return Kernels(bias, weights, network.kernel_height, channels, maps, first_map)


@inlined
def maps_of(network: ImageWorkspace, n: int, image: int) -> FeatureMaps:
    grids = network.shape.grids
    grid = (grids[n, HEIGHT], grids[n, WIDTH], grids[n, MAPS])
    first = network.shape.layers[n, FIRST_UNIT]
    units = network.flat[image][:, first:]
    return FeatureMaps(
        reshaped(units[SUM], grid),
        reshaped(units[OUTPUT], grid),
        reshaped(units[DELTA], grid),
        reshaped(units[WINNER], grid),
        first,
        network.shape.layers[n, FIRST_WEIGHT],
        KERNEL * KERNEL * grids[n - 1, MAPS] + 1,
    )


@spliced
def pixels_of_map(network: ImageWorkspace, n: int, image: int, m: int) -> tuple[Singles, Singles]:
    """The δ and the winning patch of each."""
    first = network.shape.layers[n, FIRST_UNIT]
    grids = network.shape.grids
    pixels_and_maps = (grids[n, HEIGHT] * grids[n, WIDTH], grids[n, MAPS])
    delta = reshaped(network.flat[image, DELTA][first:], pixels_and_maps)
    winner = reshaped(network.flat[image, WINNER][first:], pixels_and_maps)
    return delta[:, m], winner[:, m]


@spliced
def patch_row(a: Singles, y: int, x: int) -> Singles:
    """One line of a patch: from (y, x) to the right, with all the channels of each pixel."""
    return reshaped(a[np.uint64(y), np.uint64(x)], (KERNEL * a.shape[2],))


@inlined
def weights_at(kernels: Kernels, dy: int, i: int) -> Vector:
    row = dy * KERNEL * kernels.channels + i
    return load(kernels.bias, kernels.weights, row * kernels.maps)


@inlined
def put(grid: Singles, y: int, x: int, kernels: Kernels, values: Vector) -> None:
    """Store one pixel of these kernels' maps."""
    at = (y * grid.shape[1] + x) * kernels.maps + kernels.first_map
    store(grid, at, values, kernels.maps - kernels.first_map)


@inlined
def patches_in_window(before: FeatureMaps, y: int, x: int) -> tuple[int, int, int, int]:
    """The four that compete for pixel (y, x) of the next layer."""
    right = before.a.shape[2]
    down = right * before.a.shape[1]
    corner = before.first_unit + 2 * y * down + 2 * x * right
    return corner, corner + right, corner + down, corner + down + right


@inlined
def kernel_of(layer: FeatureMaps, m: int) -> int:
    return layer.first_weight + m * layer.kernel_length


@inlined
def patch_of(network: ImageWorkspace, image: int, winner: float) -> int:
    """Counted from the first image's first unit, so that one sum can span several images."""
    return int(image * (network.flat.strides[0] // 4) + np.int32(winner))


@spliced
def add_to_patch(
    network: ImageWorkspace, image: int, before: FeatureMaps, patch: int, terms: Terms
) -> None:
    """Add a weighted sum of kernels to a patch's δ."""
    if terms.length:
        _, width, channels = before.delta.shape
        line = KERNEL * channels
        delta = network.flat[image, DELTA][patch:]
        add_patches(delta, width * channels, network.weights, line, line, terms)


@spliced
def add_to_kernel(network: ImageWorkspace, n: int, gradient: Singles, terms: Terms) -> None:
    """Add a weighted sum of patches to a kernel's gradient."""
    width = network.shape.grids[n - 1, WIDTH]
    channels = network.shape.grids[n - 1, MAPS]
    line = KERNEL * channels
    add_patches(gradient, line, network.flat[0, OUTPUT], width * channels, line, terms)
