"""The column on a scene's left: the control panel, a lesson's page, or a tab that unfolds them."""

from functools import partial

from learnscope.ui import theme
from learnscope.ui.drawing.geometry import Rect
from learnscope.ui.family import Panel
from learnscope.ui.layout import cut_left
from learnscope.ui.views.controls import draw_panel
from learnscope.ui.views.lesson_column import draw_lesson
from learnscope.ui.widgets.card import corner_button
from learnscope.ui.widgets.gui import Control, Gui
from learnscope.ui.widgets.redraw_cache import in_turn
from learnscope.workbench.actions import ACTIONS, perform
from learnscope.workbench.context import Context
from learnscope.workbench.lessons.tutor import Tutor

PANEL_WIDTH = 240
LESSON_WIDTH = 300
NARROW_LESSON_WIDTH = 272
PROJECTOR_LESSON_WIDTH = 256
TAB_WIDTH = 22


def draw_left_column(gui: Gui, context: Context, area: Rect, panel: Panel) -> None:
    """Cut from the left of `area`. A scene calls this first."""
    lesson = context.commands.lesson
    if gui.stage.docked:
        return
    if gui.stage.folded:
        _draw_tab(gui, context, cut_left(area, TAB_WIDTH, 8))
        return
    if isinstance(lesson, Tutor) and gui.stage.in_lesson:
        name = "lesson:column"
        width = _lesson_width(gui, area)
        draw = partial(draw_lesson, gui, context, lesson, panel)
    else:
        name = "controls"
        width = PANEL_WIDTH
        draw = partial(draw_panel, gui, context, panel)
    rect = cut_left(area, width, theme.GAP)
    in_turn(gui, name, rect, draw)
    if not (gui.solo or gui.stage.enlarged or "fold" in gui.hidden):
        tip = f"Fold this away ({ACTIONS['fold'].key})"
        corner_button(gui, "fold", rect, "left", partial(perform, "fold", context), tip)


def _lesson_width(gui: Gui, area: Rect) -> float:
    if gui.stage.projector:
        return PROJECTOR_LESSON_WIDTH
    return LESSON_WIDTH if area.w >= 1240 else NARROW_LESSON_WIDTH


def _draw_tab(gui: Gui, context: Context, rect: Rect) -> None:
    if gui.stage.enlarged:
        return
    canvas = gui.canvas
    label = "Lesson" if gui.stage.in_lesson else "Controls"
    tip = f"Bring back the {label.lower()} ({ACTIONS['fold'].key})"
    hovered = gui.add(Control("fold", rect, partial(perform, "fold", context), tip=tip))
    canvas.box(rect, theme.WELL if hovered else theme.CARD, theme.BORDER, 8)
    canvas.icon("right", (rect.centerx, rect.y + 14), theme.MUTED, 14)
    canvas.upright_text(label, (rect.centerx, rect.y + 56), 12, rect.h)
