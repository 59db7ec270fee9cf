"""A model as pictures: its first-layer weights, kernels, or the pixels that matter."""

from collections.abc import Callable

from learnscope.ui.drawing.canvas import Canvas
from learnscope.ui.drawing.geometry import Rect
from learnscope.ui.views.images.gallery import Gallery, paint_gallery
from learnscope.ui.widgets.gui import Gui
from learnscope.workbench.context import Context
from learnscope.workbench.playback.frame import Side


def draw_weights(
    gui: Gui, context: Context, area: Rect, side: Side, gallery_of: Callable[[Side], Gallery]
) -> None:
    canvas = gui.canvas
    background = context.background

    def paint() -> Canvas:
        sheet = canvas.sheet(area.size)
        paint_gallery(sheet, sheet.rect.copy(), gallery_of(side))
        return sheet

    pace = background.paced("weights", side.version, 0.15 if context.player.playing else 0)
    if sheet := background.latest("weights", (pace, area.size, canvas.medium), paint):
        canvas.paste(sheet, area)
