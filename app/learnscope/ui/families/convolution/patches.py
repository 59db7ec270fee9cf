"""The arithmetic behind one pixel of a feature map."""

from typing import NamedTuple

import numpy as np

from learnscope.base.arrays import Floats, Singles
from learnscope.models.network.images.model import ImageModel
from learnscope.models.network.shape import KERNEL, OUTPUT, SUM, WINNER


class PatchSum(NamedTuple):
    corner: tuple[int, int]
    """The row and column at which the winning patch starts, in the layer before."""
    source: int
    """The map of the layer before that adds the most. The next two are its share."""
    patch: Floats
    kernel: Floats
    others: float
    """What all the other maps add."""
    bias: float
    rivals: Floats
    """The sums of the 2×2 positions that were pooled."""
    total: float
    output: float


def patch_sum(model: ImageModel, values: Singles, layer: int, at: tuple[int, int, int]) -> PatchSum:
    """For the pooled unit at (row, column, map). The winner, total and output are the network's."""
    shape = model.shape
    row, column, m = at
    before = values[OUTPUT, shape.units(layer - 1)].reshape(shape.grids[layer - 1])
    weights = shape.matrix(model.members[0], layer)[m].astype(np.float64)
    kernel = weights[:-1].reshape(KERNEL, KERNEL, -1)
    bias = float(weights[-1])
    unit = shape.units(layer).start + int(np.ravel_multi_index(at, tuple(shape.grids[layer])))
    winner = int(values[WINNER, unit]) - shape.units(layer - 1).start
    y, x, _ = map(int, np.unravel_index(winner, before.shape))

    def patch_at(y: int, x: int) -> Floats:
        return before[y : y + KERNEL, x : x + KERNEL].astype(np.float64)

    by_map = (patch_at(y, x) * kernel).sum(axis=(0, 1))
    source = int(np.abs(by_map).argmax())
    rivals = [
        [(patch_at(2 * row + down, 2 * column + right) * kernel).sum() + bias for right in (0, 1)]
        for down in (0, 1)
    ]
    return PatchSum(
        corner=(y, x),
        source=source,
        patch=patch_at(y, x)[..., source],
        kernel=kernel[..., source],
        others=float(by_map.sum() - by_map[source]),
        bias=bias,
        rivals=np.array(rivals),
        total=float(values[SUM, unit]),
        output=float(values[OUTPUT, unit]),
    )
