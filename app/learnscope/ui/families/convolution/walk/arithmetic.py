"""One image in one convolution, with the numbers that the network itself has no need to keep.

The network keeps only what pooling leaves. The sums before pooling are worked out again here, from
its own inputs and weights. The pooled maps, and which patch won each pixel of them, are its own.
"""

import math
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from learnscope.base.arrays import Floats, Ids, Singles
from learnscope.models.network.activations import activate
from learnscope.models.network.images.model import ImageModel
from learnscope.models.network.shape import MAPS, OUTPUT, WINNER

POOL = 2
"""The side of a pooling window."""

Cell = tuple[int, int]
"""A row and a column."""


class Square(NamedTuple):
    """Some cells of an image or a map. Padding lets it reach over the edge."""

    top: int
    left: int
    side: int = 1


@dataclass(frozen=True, eq=False)
class Convolution:
    inputs: Floats
    """(channels, height, width): the image, or the pooled maps of the layer before."""
    kernels: Floats
    """(maps, channels, side, side)."""
    biases: Floats
    padding: int
    activation: int
    pooled: Floats
    """(maps, rows, columns): the layer's outputs."""
    winners: Ids
    """(maps, rows, columns, 2): the cell, before pooling, that each output was taken from."""

    @property
    def side(self) -> int:
        return int(self.kernels.shape[-1])

    def patch_behind(self, cells: Square) -> Square:
        """All the inputs that these cells, before pooling, depend on."""
        side = cells.side + self.side - 1
        return Square(cells.top - self.padding, cells.left - self.padding, side)

    def winner(self, kernel: int, pooled_cell: Cell) -> Cell:
        row, column = self.winners[kernel][pooled_cell].tolist()
        return row, column


@dataclass(frozen=True, eq=False)
class FeatureMap:
    """What one kernel makes of its inputs."""

    patches: Floats
    """(channels, rows, columns, side, side)."""
    kernel: Floats
    bias: float
    sums: Floats
    outputs: Floats
    """The activation of each sum."""
    pooled: Floats

    def patch(self, cell: Cell) -> Floats:
        """(channels, side, side)."""
        return self.patches[:, cell[0], cell[1]]

    def products(self, cell: Cell) -> Floats:
        return self.patch(cell) * self.kernel

    def shares(self, cell: Cell) -> Floats:
        """What each channel adds to the sum."""
        shares: Floats = self.products(cell).sum(axis=(1, 2))
        return shares

    def pooled_cell(self, cell: Cell) -> Cell | None:
        """None in an odd last row or column, which has no window to belong to."""
        row = cell[0] // POOL
        column = cell[1] // POOL
        rows, columns = self.pooled.shape
        return (row, column) if row < rows and column < columns else None


@lru_cache(maxsize=2)
def feature_map(layer: Convolution, kernel: int) -> FeatureMap:
    border = (layer.padding, layer.padding)
    padded = np.pad(layer.inputs, ((0, 0), border, border))
    patches = sliding_window_view(padded, (layer.side, layer.side), axis=(1, 2))
    weights = layer.kernels[kernel]
    bias = float(layer.biases[kernel])
    sums = np.einsum("cyxij,cij->yx", patches, weights) + bias
    outputs = activated(layer.activation, sums)
    return FeatureMap(patches, weights, bias, sums, outputs, layer.pooled[kernel])


def activated(activation: int, sums: Floats) -> Floats:
    outputs = np.empty(sums.size)
    slopes = np.empty(sums.size)
    activate(activation, sums.flatten(), outputs, slopes)
    return outputs.reshape(sums.shape)


def kernels_of(model: ImageModel, layer: int) -> Floats:
    """The first network's, as (maps, channels, side, side)."""
    channels = int(model.shape.grids[layer - 1, MAPS])
    weights = model.shape.matrix(model.members[0], layer)[:, :-1].astype(np.float64)
    side = math.isqrt(weights.shape[1] // channels)
    return weights.reshape(-1, side, side, channels).transpose(0, 3, 1, 2)


def convolutions_in(model: ImageModel, values: Singles) -> list[Convolution]:
    """The first network's, given its `unit_values` for an image."""
    return [_convolution(model, values, layer) for layer in range(1, len(model.shape.grids))]


def _convolution(model: ImageModel, values: Singles, layer: int) -> Convolution:
    shape = model.shape

    def maps(quantity: int, of_layer: int) -> Floats:
        grid = values[quantity, shape.units(of_layer)].reshape(shape.grids[of_layer])
        return grid.transpose(2, 0, 1).astype(np.float64)

    inputs = maps(OUTPUT, layer - 1)
    pooled = maps(OUTPUT, layer)
    channels, height, width = inputs.shape
    kernels = kernels_of(model, layer)
    biases = shape.matrix(model.members[0], layer)[:, -1].astype(np.float64)
    padding = pooled.shape[1] - (height - kernels.shape[-1] + 1) // POOL
    # The network knows a winning patch by its first unit.
    first_units = maps(WINNER, layer).astype(np.int64) - shape.units(layer - 1).start
    winners = np.stack(np.divmod(first_units // channels, width), axis=-1)
    return Convolution(inputs, kernels, biases, padding, shape.activation, pooled, winners)


def window_behind(pooled_cells: Square) -> Square:
    """The cells that were pooled to make these."""
    return Square(POOL * pooled_cells.top, POOL * pooled_cells.left, POOL * pooled_cells.side)


def receptive_field(layers: list[Convolution], cell: Cell) -> Square:
    """All of the image that one sum in the last of these layers depends on."""
    square = layers[-1].patch_behind(Square(*cell))
    for layer in reversed(layers[:-1]):
        square = layer.patch_behind(window_behind(square))
    return square
