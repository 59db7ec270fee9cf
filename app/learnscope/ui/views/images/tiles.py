"""Arrays as pictures: one image, or many side by side."""

from functools import cache
from typing import NamedTuple

import numpy as np

from learnscope.base.arrays import Bytes, Reals
from learnscope.ui import theme
from learnscope.ui.drawing.geometry import Point, Rect


@cache
def _ramp(*stops: theme.Colour) -> Bytes:
    """256 colours."""
    places = np.linspace(0, 255, len(stops))
    channels = [np.interp(range(256), places, channel) for channel in zip(*stops, strict=True)]
    return np.column_stack(channels).round().astype(np.uint8)


def inked(pixels: Bytes) -> Bytes:
    coloured: Bytes = _ramp(theme.WELL, theme.INK)[pixels]
    return coloured


def signed(values: Reals, largest: Reals | float | None = None) -> Bytes:
    """Teal for positive and brown for negative, as everywhere. `largest` gets the full colour."""
    values = np.nan_to_num(values, posinf=0, neginf=0)
    largest = np.abs(values).max() if largest is None else largest
    levels = (127.5 + 127.5 * (values / np.maximum(largest, 1e-30)).clip(-1, 1)).astype(np.uint8)
    coloured: Bytes = _ramp(theme.NEGATIVE, theme.WELL, theme.POSITIVE)[levels]
    return coloured


def fitted(shape: tuple[int, ...], room: Rect) -> Rect:
    """The largest rectangle of an image's proportions, in the top left of `room`."""
    zoom = min(room.h / shape[0], room.w / shape[1])
    return Rect(*room.topleft, shape[1] * zoom, shape[0] * zoom)


def cell_rect(picture: Rect, shape: tuple[int, ...], cell: tuple[int, int]) -> Rect:
    """Where one row and column of an array lies in its picture."""
    width = picture.w / shape[1]
    height = picture.h / shape[0]
    return Rect(picture.x + cell[1] * width, picture.y + cell[0] * height, width, height)


def cell_at(picture: Rect, shape: tuple[int, ...], point: Point) -> tuple[int, int]:
    """The row and column nearest to a point."""
    row = int((point[1] - picture.y) / picture.h * shape[0])
    column = int((point[0] - picture.x) / picture.w * shape[1])
    return min(max(row, 0), shape[0] - 1), min(max(column, 0), shape[1] - 1)


class Grid(NamedTuple):
    """Where equal tiles lie, from the top left of their area."""

    columns: int
    width: float
    height: float
    gap: float
    caption: float = 0
    """Room under each tile."""

    @classmethod
    def fitting(
        cls,
        count: int,
        shape: tuple[int, ...],
        room: tuple[float, float],
        gap: float = 3,
        caption: float = 0,
        largest: float = 120,
    ) -> "Grid":
        def zoom(columns: int) -> float:
            across = (room[0] + gap) / columns - gap
            down = (room[1] + gap) / -(-count // columns) - gap - caption
            return min(across / shape[1], down / shape[0], largest / max(shape[:2]))

        columns = max(range(count, 0, -1), key=zoom)
        best = max(zoom(columns), 0.01)
        return cls(columns, shape[1] * best, shape[0] * best, gap, caption)

    def tile(self, at: int, origin: Point = (0, 0)) -> Rect:
        row, column = divmod(at, self.columns)
        x = column * (self.width + self.gap)
        y = row * (self.height + self.gap + self.caption)
        return Rect(origin[0] + x, origin[1] + y, self.width, self.height)
