"""Where each neuron of a diagram goes, in logical pixels from its top left corner."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from learnscope.base.arrays import Floats
from learnscope.ui.drawing.geometry import Rect

LARGEST_TILE = 76
LARGEST_INPUT = 48


class Block(NamedTuple):
    """One layer. A tall one is folded into several columns, which keeps its neurons legible."""

    centres: Floats
    tile: float
    pitch: float
    """From one row to the next."""
    columns: int

    @property
    def left(self) -> float:
        return float(self.centres[0, 0]) - self.tile / 2

    @property
    def right(self) -> float:
        return float(self.centres[self.columns - 1, 0]) + self.tile / 2

    @property
    def ports(self) -> Floats:
        """The y at which each neuron's links meet the block. Those of one row are spread out."""
        column = np.arange(len(self.centres)) % self.columns
        return self.centres[:, 1] + ((column + 0.5) / self.columns - 0.5) * self.pitch

    def rect(self, place: int) -> Rect:
        x, y = self.centres[place].tolist()
        return Rect(x - self.tile / 2, y - self.tile / 2, self.tile, self.tile)


def _block(count: int, room: float, height: float, largest: float, foldable: bool) -> Block:
    """With its left edge at 0."""

    def cell(columns: int) -> float:
        return min(height / math.ceil(count / columns), room / columns)

    columns = 1
    if foldable and height / count < 20:
        columns = max(range(1, min(count, 4) + 1), key=cell)
    rows = math.ceil(count / columns)
    if columns > 1:
        pitch = cell(columns)
        tile = max(0.9 * pitch - 2, 2)
    else:
        tile = max(min(0.87 * height / rows - 1, 0.8 * room, largest), 2)
        pitch = min(height / rows, 1.5 * tile + 14)
    row, column = np.divmod(np.arange(count), columns)
    xs = tile / 2 + column * pitch
    ys = height / 2 + (row - (rows - 1) / 2) * pitch
    return Block(np.column_stack([xs, ys]), tile, pitch, columns)


@lru_cache(4)
def lay_out(sizes: tuple[int, ...], left: float, right: float, height: float) -> tuple[Block, ...]:
    """Between `left` and `right`, with equal gaps for the links."""
    room = 0.68 * (right - left) / len(sizes)
    blocks = [_block(sizes[0], room, height, LARGEST_INPUT, foldable=False)]
    blocks += [_block(size, room, height, LARGEST_TILE, foldable=True) for size in sizes[1:]]
    gap = (right - left - sum(block.right for block in blocks)) / (len(blocks) - 1)
    placed = []
    for block in blocks:
        placed.append(block._replace(centres=block.centres + np.array([left, 0])))
        left += block.right + gap
    return tuple(placed)
