"""Arrays of weights as a sheet of captioned pictures."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from learnscope.base.arrays import Reals
from learnscope.ui import theme
from learnscope.ui.drawing.canvas import Canvas
from learnscope.ui.drawing.geometry import Rect
from learnscope.ui.views.images.tiles import Grid, signed


class Gallery(NamedTuple):
    words: str
    pictures: Reals
    captions: Sequence[str] = ()


def paint_gallery(
    sheet: Canvas, area: Rect, gallery: Gallery, largest: float | None = None
) -> None:
    """Each picture has its own scale of colour, unless `largest` gives one for all."""
    words, pictures, captions = gallery
    size = 14 if area.w > 800 else 12
    sheet.prose(area, words, size, theme.MUTED, gap=8)
    gap = 8 if len(pictures) <= 40 else 3
    caption = size + 5 if captions else 0
    grid = Grid.fitting(len(pictures), pictures.shape[1:], area.size, gap, caption, largest=900)
    if any(sheet.measure(name, size) > grid.width + gap - 2 for name in captions):
        size = 11
    names = sheet.names(captions, grid.width + gap - 2, size)
    sizes = np.abs(pictures).max(axis=(1, 2), keepdims=True) if largest is None else largest
    for at, colours in enumerate(signed(pictures, sizes)):
        tile = grid.tile(at, area.topleft)
        sheet.image(tile, colours)
        if at < len(names):
            sheet.text(names[at], tile.centerx, tile.bottom + caption / 2 + 1, size, align="centre")
