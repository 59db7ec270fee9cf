"""A 5×5 convolution followed by 2×2 max-pooling, and their derivatives.

A feature map m is one neuron, tried on every 5×5 patch of the layer before:

    convolve    z[y, x, m] = bias[m] + Σ w[m, dy, dx, c] × a[y + dy, x + dx, c]     over dy, dx, c
    pool        keep the largest z of each 2×2 window, and note which patch won
    pass back   ∂L/∂(the winning patch) += δ[y, x, m] × w[m]
    gradient    ∂L/∂w[m] += δ[y, x, m] × the winning patch

a is (height, width, channels), w is (maps, 5, 5, channels), and pooled z and δ are
((height − 4) / 2, (width − 4) / 2, maps). An activation g never decreases, so
max g(z) = g(max z), and pooling may come before it.

Going back, most δ are zero. So each sum is first listed as `terms`, where `plus` leaves out the
zeros, and then added up in one go.
"""

import numpy as np

from learnscope.base.arrays import Singles
from learnscope.base.compiler import inlined, spliced
from learnscope.base.simd import Vector, filled, where_greater
from learnscope.models.network.kernels.feature_maps import (
    FeatureMaps,
    Kernels,
    add_to_kernel,
    add_to_patch,
    kernel_of,
    maps_of,
    patch_of,
    patch_row,
    patches_in_window,
    pixels_of_map,
    put,
    weights_at,
)
from learnscope.models.network.kernels.image_layout import ImageWorkspace, has_error
from learnscope.models.network.kernels.sparse_sums import empty_sum, plus
from learnscope.models.sums import total


@inlined
def convolve_and_pool(before: FeatureMaps, kernels: Kernels, layer: FeatureMaps) -> None:
    """Slide the kernels over one image. Each z and w is a vector, with a number for each map."""
    height, width, _ = layer.z.shape
    for y in range(height):
        for x in range(width):
            sums = convolve(before.a, kernels, 2 * y, 2 * x)
            largest, winner = max_pool(sums, patches_in_window(before, y, x))
            put(layer.z, y, x, kernels, largest)
            put(layer.winner, y, x, kernels, winner)


@spliced
def convolve(a: Singles, kernels: Kernels, top: int, left: int) -> tuple[Vector, ...]:
    """z = bias + Σ w × a, for the four patches of the pooling window that starts at (top, left)."""
    z00 = z01 = z10 = z11 = kernels.bias
    for dy in range(kernels.height):
        a00 = patch_row(a, top + dy, left)
        a01 = patch_row(a, top + dy, left + 1)
        a10 = patch_row(a, top + dy + 1, left)
        a11 = patch_row(a, top + dy + 1, left + 1)
        for i in range(len(a00)):  # every dx, and every channel c
            w = weights_at(kernels, dy, i)
            z00 += w * a00[i]
            z01 += w * a01[i]
            z10 += w * a10[i]
            z11 += w * a11[i]
    return z00, z01, z10, z11


@inlined
def max_pool(sums: tuple[Vector, ...], patches: tuple[int, ...]) -> tuple[Vector, Vector]:
    """The largest of four sums, and the patch that it came from. Of equals, the first wins.

    For all the maps at once: where_greater(a, b, x, y) is np.where(a > b, x, y).
    """
    largest = sums[0]
    winner = filled(largest, patches[0])
    for k in range(1, 4):
        winner = where_greater(sums[k], largest, filled(largest, patches[k]), winner)
        largest = where_greater(sums[k], largest, sums[k], largest)
    return largest, winner


@spliced
def pass_back(network: ImageWorkspace, n: int, image: int) -> None:
    """∂L/∂a for the layer before: each patch gets δ × the kernel of every map for which it won."""
    before = maps_of(network, n - 1, image)
    layer = maps_of(network, n, image)
    height, width, maps = layer.delta.shape
    for y in range(height):
        for x in range(width):
            delta = layer.delta[y, x]
            winner = layer.winner[y, x]
            for patch in patches_in_window(before, y, x):
                terms = empty_sum(network.scratch)
                for m in range(maps):
                    pooling_slope = np.float32(winner[m] == np.float32(patch))  # 1 if it won, or 0
                    terms = plus(terms, delta[m] * pooling_slope, kernel_of(layer, m))  # δ × w[m]
                add_to_patch(network, image, before, patch, terms)


@spliced
def add_kernel_gradient(
    network: ImageWorkspace, n: int, m: int, images: range, gradient: Singles
) -> None:
    """∂L/∂w for map m: δ × the winning patch, summed over every pixel of every image."""
    terms = empty_sum(network.scratch)
    for image in images:
        if has_error(network, image):
            delta, winner = pixels_of_map(network, n, image, m)
            for pixel in range(len(delta)):
                patch = patch_of(network, image, winner[pixel])
                terms = plus(terms, delta[pixel], patch)  # δ × patch
    add_to_kernel(network, n, gradient, terms)
    gradient[-1] += total(terms.factors[: terms.length])  # the bias's input is 1, so it gets Σ δ
