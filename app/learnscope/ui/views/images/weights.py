"""A model as pictures: its first-layer weights, kernels, or the pixels that matter."""

import numpy as np

from learnscope.base.arrays import Floats, Ids
from learnscope.ui.drawing.canvas import Canvas
from learnscope.ui.drawing.geometry import Rect
from learnscope.ui.family import family_of
from learnscope.ui.views.images.gallery import Gallery, paint_gallery
from learnscope.ui.widgets.gui import Gui
from learnscope.workbench.context import Context
from learnscope.workbench.images.evaluation import CHUNK
from learnscope.workbench.images.focus import score_images
from learnscope.workbench.playback.frame import Side

AVERAGED_IMAGES = 1000
MOST_CLASSES = 40


def draw_weights(gui: Gui, context: Context, area: Rect, side: Side) -> None:
    canvas = gui.canvas
    background = context.background
    gallery_of = family_of(side).images.weights or pixel_effects

    def paint() -> Canvas:
        sheet = canvas.sheet(area.size)
        paint_gallery(sheet, sheet.rect.copy(), gallery_of(side))
        return sheet

    pace = background.paced("weights", side.version, 0.15 if context.player.playing else 0)
    if sheet := background.latest("weights", (pace, area.size, canvas.medium), paint):
        canvas.paste(sheet, area)


def pixel_effects(side: Side) -> Gallery:
    """For any model, from its scores alone."""
    dataset = side.start.prepared.dataset
    every = len(dataset.values) // AVERAGED_IMAGES + 1
    average = dataset.values[::every].mean(axis=0).round().astype(np.uint8)

    def scores_with(pixels: Ids, level: int) -> Floats:
        images = np.tile(average, (len(pixels), 1))
        images[np.arange(len(pixels)), pixels] = level
        return score_images(side, images).scores

    chunks = np.array_split(np.arange(len(average)), len(average) // CHUNK + 1)
    effects = np.vstack([scores_with(some, 255) - scores_with(some, 0) for some in chunks])
    effects -= effects.mean(axis=1, keepdims=True)  # what moves every score alike decides nothing
    classes = side.classes[:MOST_CLASSES]
    pictures = effects.T[: len(classes)].reshape(len(classes), *(dataset.image or (1, -1)))
    words = (
        "What inking one pixel of the average image does to each class's score, beside the other "
        "classes'. Teal speaks for the class, and brown against."
    )
    return Gallery(words, pictures, classes)
