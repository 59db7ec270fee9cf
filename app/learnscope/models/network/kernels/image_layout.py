"""The memory of networks for images, in float32. Each sample's units lie side by side."""

import math
from typing import NamedTuple

import numpy as np

from learnscope.base.arrays import Bytes, Ids, Index, Reals, Singles
from learnscope.base.compiler import inlined
from learnscope.base.simd import WIDEST, whole_cache_lines, with_slack
from learnscope.base.threads import thread_count
from learnscope.models.network.kernels.batches import MICRO_BATCH
from learnscope.models.network.kernels.sparse_sums import Terms
from learnscope.models.network.shape import (
    DELTA,
    FIRST_UNIT,
    FIRST_WEIGHT,
    KEEP,
    KERNEL,
    MAPS,
    OUTPUT,
    SIZE,
    WINNER,
    Shape,
)

# Columns of `blocks`.
START, STOP, LAYER, FIRST_ROW, ROWS = range(5)
BLOCK_WEIGHTS = 4096
"""Few enough to stay in the processor's nearest cache while they are updated."""
IMAGES_IN_SUM = 4
"""How many images' patches are added to a kernel's gradient in one go."""
WORTH_A_THREAD = 1_000_000
"""Multiplications in a step, below which another thread costs more than it saves."""


class ImageWorkspace(NamedTuple):
    shape: Shape
    weights: Singles
    """From `with_slack`."""
    work: Singles
    """(quantities, units, samples), as a view of `flat`."""
    flat: Singles
    """(samples, quantities, units)."""
    blocks: Ids
    """A row for each block of weights that are updated together."""
    transposed: Singles
    """The convolutions' weights again, with the maps side by side, as going forward needs them."""
    gradient: Singles
    scratch: Terms
    """Each thread has its own of these last two."""
    kernel_height: int = KERNEL
    """Were it a constant, the compiler would spend seconds unrolling loops, for no gain."""

    @classmethod
    def of(cls, shape: Shape, weights: Singles, samples: int, threads: int = 1) -> "ImageWorkspace":
        flat = with_slack(samples, WINNER + 1, whole_cache_lines(shape.unit_count + WIDEST))
        flat[:, OUTPUT, shape.bias_units] = shape.bias_input
        flat[:, KEEP] = 1
        # Less one spare unit. Or with one sample it would be contiguous, and all compile again.
        work = flat[:, :, :-1].transpose(1, 2, 0)
        blocks = _blocks(shape, threads)
        transposed = with_slack(shape.span(len(shape.grids)).start)
        gradient = _gradient(blocks)
        network = cls(shape, weights, work, flat, blocks, transposed, gradient, _scratch(shape))
        network.reread_weights()
        return network

    def reread_weights(self) -> None:
        """After anything but training has changed them."""
        for n in range(1, len(self.shape.grids)):
            self.transposed[self.shape.span(n)] = self.shape.matrix(self.weights, n).T.ravel()


def for_each_thread(shape: Shape, weights: Singles, samples: int) -> list[ImageWorkspace]:
    """Workspaces that share their samples, for as many threads as are worth starting."""
    worthwhile = samples * shape.multiplications // WORTH_A_THREAD
    threads = max(min(worthwhile, samples, thread_count()), 1)
    first = ImageWorkspace.of(shape, weights, samples, threads)
    others = [
        first._replace(gradient=_gradient(first.blocks), scratch=_scratch(shape))
        for _ in range(threads - 1)
    ]
    return [first, *others]


def new_state(rows: int, weight_count: int) -> Singles:
    return with_slack(rows, whole_cache_lines(weight_count))


def copy_of(weights: Reals) -> Singles:
    """Weights in the memory that a workspace needs."""
    copy = with_slack(len(weights))
    copy[:] = weights
    return copy


def _gradient(blocks: Ids) -> Singles:
    return with_slack(int((blocks[:, STOP] - blocks[:, START]).max()))


def _scratch(shape: Shape) -> Terms:
    most = max(IMAGES_IN_SUM * shape.sizes[0], MICRO_BATCH, int(shape.grids.max())) + 1
    return Terms(np.zeros(most, np.float32), np.zeros(most, np.uint32), 0)


def _blocks(shape: Shape, threads: int) -> Ids:
    """Whole rows, as they are stored: maps of a convolution, or inputs of a dense layer."""
    table = []
    for n in range(1, len(shape.layers)):
        if n < len(shape.grids):
            rows, length = shape.fan(n)
            # Each such block reads every sample's patches, so each thread gets just one.
            most = math.ceil(rows / threads)
        else:
            length, rows = shape.fan(n)
            most = max(BLOCK_WEIGHTS // length, 1)
        first_weight = shape.span(n).start
        for row in range(0, rows, most):
            count = min(most, rows - row)
            start = first_weight + row * length
            table.append((start, start + count * length, n, row, count))
    return np.array(table, np.int64)


@inlined
def shard(network: ImageWorkspace, first: int, stop: int) -> ImageWorkspace:
    return ImageWorkspace(
        network.shape,
        network.weights,
        network.work[:, :, first:stop],
        network.flat[first:stop],
        network.blocks,
        network.transposed,
        network.gradient,
        network.scratch,
        network.kernel_height,
    )


@inlined
def load_inputs(network: ImageWorkspace, images: Bytes, rows: Index) -> None:
    """Grey levels of 0 to 255 become inputs of 0 to 1."""
    for s in range(len(rows)):
        image = images[rows[s]]
        inputs = network.flat[s, OUTPUT]
        for i in range(len(image)):
            inputs[i] = np.float32(image[i]) * np.float32(1 / 255)


@inlined
def has_error(network: ImageWorkspace, sample: int) -> bool:
    """Late in training most images are answered perfectly, and have nothing to pass back."""
    layers = network.shape.layers
    delta = network.flat[sample, DELTA][layers[-1, FIRST_UNIT] :]
    found = False
    for k in range(layers[-1, SIZE]):
        found |= delta[k] != 0
    return found


@inlined
def transpose_block(network: ImageWorkspace, block: int) -> None:
    """Keep `transposed` up to date with a block of weights."""
    shape = network.shape
    n = network.blocks[block, LAYER]
    row = network.blocks[block, FIRST_ROW]
    if n < len(shape.grids):
        maps = shape.grids[n, MAPS]
        first = shape.layers[n, FIRST_WEIGHT]
        length = KERNEL * KERNEL * shape.grids[n - 1, MAPS] + 1
        for m in range(row, row + network.blocks[block, ROWS]):
            weights = network.weights[first + m * length :]
            transposed = network.transposed[first + m :: maps]
            for i in range(length):
                transposed[i] = weights[i]
