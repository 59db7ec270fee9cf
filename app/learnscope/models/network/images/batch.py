"""The memory in which a network works on images."""

from typing import NamedTuple

import numpy as np

from learnscope.base.arrays import Ids, Index, Singles
from learnscope.base.compiler import inlined
from learnscope.base.simd import WIDEST, with_slack
from learnscope.models.network.shape import FIRST_UNIT, KEEP, OUTPUT, SHEETS, SIZE, Shape

WINNER = SHEETS
"""One more sheet: for each pooled unit, where the patch that won its pooling starts."""

START, STOP, LAYER, FIRST_ROW, ROWS = range(5)
BLOCK_WEIGHTS = 4096
"""Few enough to stay in the processor's nearest cache while they are updated."""
ROOM = 128
"""The most samples that are held at once."""
GROUP = 4
"""Samples whose patches are added up in one go."""


class Terms(NamedTuple):
    """A sum in the making: factors[t] × the row that starts at places[t]."""

    factors: Singles
    places: Index


class ImageBatch(NamedTuple):
    work: Singles
    """(sheets, units, samples), as a view of `flat`."""
    flat: Singles
    """(samples, sheets, units): each sample's units lie side by side."""
    blocks: Ids
    """A row for each block of weights: START, STOP, LAYER, FIRST_ROW, ROWS."""
    turned: Singles
    """The convolutions' weights again, with the maps side by side, as going forward needs them."""
    gradient: Singles
    terms: Terms

    @classmethod
    def of(cls, shape: Shape, samples: int, threads: int = 1) -> "ImageBatch":
        units = -(-(shape.units(-1, with_bias=True).stop + WIDEST) // 16) * 16
        flat = with_slack(samples, SHEETS + 1, units)
        flat[:, OUTPUT, shape.layers[:, FIRST_UNIT] + shape.layers[:, SIZE]] = shape.bias_input
        flat[:, KEEP] = 1
        blocks = _blocks(shape, threads)
        turned = with_slack(shape.span(len(shape.grids)).start)
        # Less one spare unit. Or with one sample it would be contiguous, and all compile again.
        work = flat[:, :, :-1].transpose(1, 2, 0)
        return cls(work, flat, blocks, turned, *_scratch(shape, blocks))

    def for_another_thread(self, shape: Shape) -> "ImageBatch":
        return ImageBatch(*self[:4], *_scratch(shape, self.blocks))

    def take_kernels(self, shape: Shape, weights: Singles) -> None:
        for layer in range(1, len(shape.grids)):
            self.turned[shape.span(layer)] = shape.matrix(weights, layer).T.ravel()


def _scratch(shape: Shape, blocks: Ids) -> tuple[Singles, Terms]:
    """What each thread needs for itself."""
    height, width, _ = shape.grids[0].tolist()
    most = max(GROUP * height * width, ROOM, int(shape.grids.max())) + 1
    gradient = with_slack(int((blocks[:, STOP] - blocks[:, START]).max()))
    return gradient, Terms(np.zeros(most, np.float32), np.zeros(most, np.uint32))


def _blocks(shape: Shape, threads: int) -> Ids:
    """Whole rows, as they are stored: maps of a convolution, or inputs of a dense layer."""
    table = []
    for layer in range(1, len(shape.layers)):
        is_dense = layer >= len(shape.grids)
        start = shape.span(layer).start
        rows, length = shape.fan(layer)[:: -1 if is_dense else 1]
        # Each block of a convolution reads every sample's patches, so each thread gets just one.
        most = max(BLOCK_WEIGHTS // length, 1) if is_dense else -(-rows // threads)
        for row in range(0, rows, most):
            count = min(most, rows - row)
            table.append((start + row * length, start + (row + count) * length, layer, row, count))
    return np.array(table, np.int64)


@inlined
def shard_of(batch: ImageBatch, first: int, stop: int) -> ImageBatch:
    work = batch.work[:, :, first:stop]
    flat = batch.flat[first:stop]
    return ImageBatch(work, flat, batch.blocks, batch.turned, batch.gradient, batch.terms)
