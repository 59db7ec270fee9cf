"""The last step of a learner on images."""

from learnscope.ui.drawing.geometry import Rect
from learnscope.ui.family import family_of
from learnscope.ui.layout import cut_bottom
from learnscope.ui.views.images.table import say
from learnscope.ui.views.step_card import (
    ROW,
    draw_step_buttons,
    draw_working,
    rows_of,
    zoom_to_fill,
)
from learnscope.ui.widgets.gui import Gui
from learnscope.ui.widgets.scroll import scrolling
from learnscope.workbench.context import Context
from learnscope.workbench.playback.frame import Side

WORKING_WIDTH = 420


def draw_image_step(gui: Gui, context: Context, area: Rect, side: Side) -> None:
    area.h += 6
    draw_step_buttons(gui, context, cut_bottom(area, 24, 2).move(8, 0), side, {})
    with scrolling(gui, "image step", area) as content:
        if side.explanation is None:
            say(gui, content, "No step has been taken yet. Press → to take one.")
        elif draw := family_of(side).images.step:
            draw(gui, content, side)
        else:
            rows = rows_of(side)
            zoom = zoom_to_fill(area, WORKING_WIDTH, ROW * max(len(rows), 1))
            content.w = min(content.w, WORKING_WIDTH * zoom)
            draw_working(gui, content, rows, zoom=zoom)
