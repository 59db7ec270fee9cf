"""A model as pictures: its first-layer weights, kernels, or the pixels that matter."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from pygame import FRect

from learnscope.base.arrays import Reals
from learnscope.models.linear.records import LinearModel
from learnscope.models.network.images.model import ImageModel
from learnscope.models.network.shape import KERNEL
from learnscope.models.trees.model import ForestModel, TreeModel
from learnscope.ui import theme
from learnscope.ui.canvas import Canvas
from learnscope.ui.sheets import blank_sheet, draw_sheet
from learnscope.ui.views.images.tiles import Grid, draw_image, signed
from learnscope.ui.widgets.gui import Gui
from learnscope.workbench.app_state import AppState
from learnscope.workbench.playback.frame import Side

MOST_TILES = 120
_COLOURS = "Blue is positive and orange negative."


class Gallery(NamedTuple):
    words: str
    pictures: Reals
    captions: Sequence[str] = ()


def output_names(side: Side, outputs: int) -> Sequence[str]:
    """With two classes, a linear learner has one output, for the later."""
    return side.classes[-outputs:]


def _gallery(side: Side) -> Gallery:
    model = side.model
    shape = side.start.prepared.dataset.image or (1, -1)
    if isinstance(model, ImageModel):
        weights = model.shape.matrix(model.members[0], 1)[:, :-1]
        if len(model.shape.grids) > 1:
            words = f"The first convolution's {len(weights)} kernels: each is tried on every patch."
            return Gallery(f"{words} {_COLOURS}", weights.reshape(-1, KERNEL, KERNEL))
        some = f"{MOST_TILES} of the" if len(weights) > MOST_TILES else "each of the"
        words = f"The weights of {some} {len(weights):,} neurons in the first layer. {_COLOURS}"
        captions = side.classes if len(model.shape.layers) == 2 else ()
        return Gallery(words, weights[:MOST_TILES].reshape(-1, *shape), captions)
    if isinstance(model, LinearModel):
        words = "Each class has a weight for each pixel. Blue ink speaks for it, orange against."
        names = output_names(side, len(model.weights))
        return Gallery(words, model.weights[:, :-1].reshape(-1, *shape), names)
    assert isinstance(model, TreeModel | ForestModel)
    importance = (model.tree if isinstance(model, TreeModel) else model).importance
    words = "Trees have no weights. This is how much the questions about each pixel have gained."
    return Gallery(words, importance.reshape(1, *shape))


def paint_gallery(
    sheet: Canvas, area: FRect, gallery: Gallery, largest: float | None = None
) -> None:
    """Each picture has its own scale of colour, unless `largest` gives one for all."""
    words, pictures, captions = gallery
    sheet.prose(area, words, 12, theme.MUTED, gap=8)
    gap = 8 if len(pictures) <= 40 else 3
    grid = Grid.fitting(len(pictures), pictures.shape[1:], area.size, gap, 14 * bool(captions), 400)
    sizes = np.abs(pictures).max(axis=(1, 2), keepdims=True) if largest is None else largest
    for at, colours in enumerate(signed(pictures, sizes)):
        tile = grid.tile(at, area.topleft)
        draw_image(sheet, tile, colours)
        if at < len(captions):
            sheet.text(
                captions[at], tile.centerx, tile.bottom + 9, 12, align="centre", room=tile.w + gap
            )


def draw_weights(gui: Gui, app: AppState, area: FRect, side: Side) -> None:
    canvas = gui.canvas
    background = app.background

    def paint() -> Canvas:
        sheet = blank_sheet(area.size, canvas.scale)
        paint_gallery(sheet, sheet.rect.copy(), _gallery(side))
        return sheet

    pace = background.paced("weights", side.version, 0.15 * app.player.playing)
    if sheet := background.latest("weights", (pace, area.size, canvas.scale, theme.CARD), paint):
        draw_sheet(canvas, area, sheet)
