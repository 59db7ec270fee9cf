"""Where each neuron of a diagram goes, in logical pixels from its top left corner."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from learnscope.base.arrays import Floats
from learnscope.ui.drawing.geometry import Rect

LARGEST_TILE = 40
LABEL_ROOM = 58
SMALLEST_INPUT = 14


class Block(NamedTuple):
    """One layer. A tall one is folded into several columns, which keeps its neurons legible."""

    centres: Floats
    tile: float
    left: float
    right: float

    def rect(self, neuron: int) -> Rect:
        x, y = self.centres[neuron].tolist()
        return Rect(x - self.tile / 2, y - self.tile / 2, self.tile, self.tile)


def _block(count: int, x: float, room: float, height: float, foldable: bool) -> Block:
    def pitch(columns: int) -> float:
        return min(height / -(-count // columns), room / columns)

    columns = max((1, 2, 3, 4) if foldable and pitch(1) < 20 else (1,), key=pitch)
    rows = -(-count // columns)
    tile = max(min(pitch(columns) - (2.5 if columns > 1 or pitch(1) < 12 else 5), LARGEST_TILE), 2)
    step = min(height / rows, tile + (2.5 if columns > 1 else 14))
    row, column = np.divmod(np.arange(count), columns)
    xs = x + (column - (columns - 1) / 2) * (tile + 2.5)
    centres = np.column_stack([xs, height / 2 + (row - (rows - 1) / 2) * step])
    return Block(centres, tile, xs.min() - tile / 2, xs.max() + tile / 2)


@lru_cache(4)
def lay_out(sizes: tuple[int, ...], width: float, height: float) -> tuple[Block, ...]:
    edge = min(LARGEST_TILE / 2 + 2, width / len(sizes) / 2)
    xs = np.linspace(LABEL_ROOM + edge, width - edge - 4, len(sizes)).tolist()
    room = 0.72 * (xs[1] - xs[0])
    return tuple(
        _block(
            size,
            x,
            room if 0 < at < len(sizes) - 1 else min(room, 2 * edge + 5),
            height,
            foldable=at > 0,
        )
        for at, (size, x) in enumerate(zip(sizes, xs, strict=True))
    )
