"""The open page of a lesson, in the control panel's place: words, task, controls and page turns."""

from dataclasses import dataclass
from functools import partial

from learnscope.ui import theme
from learnscope.ui.drawing.canvas import Canvas
from learnscope.ui.drawing.geometry import Rect
from learnscope.ui.family import Panel
from learnscope.ui.layout import centred, cut_bottom, cut_left, cut_right, cut_top
from learnscope.ui.views.controls import draw_whole_panel
from learnscope.ui.views.lesson_controls import draw_page_controls, page_controls
from learnscope.ui.views.lesson_task import draw_task
from learnscope.ui.widgets.buttons import (
    Look,
    action_button,
    action_width,
    button,
    button_width,
    icon_button,
)
from learnscope.ui.widgets.gui import Gui
from learnscope.ui.widgets.scroll import scrolling
from learnscope.workbench.context import Context
from learnscope.workbench.lessons.reading import following
from learnscope.workbench.lessons.tutor import Tutor

TITLE_SIZE = 17
SMALL_TEXT = 13
LARGE_TEXT = 15
LEAST_TEXT_SHARE = 0.35
"""Of the column, when the task and the controls want more than there is."""


@dataclass
class _Layout:
    page: object = None
    lower_height: float = 0
    """That the task and the controls took in the last frame."""


def draw_lesson(gui: Gui, context: Context, tutor: Tutor, panel: Panel, area: Rect) -> None:
    """In the order that Tab should take: the answers come first, and leaving comes last."""
    layout = gui.remember("lesson layout", _Layout)
    page = (tutor, tutor.at, tutor.is_asking)
    if layout.page != page:  # Tab and the scrolling start again from the top
        layout.page = page
        gui.focus = None
        gui.forget("lesson:")
    gui.crowded = context.display.more_settings
    close = _draw_place(gui.canvas, tutor, area)
    footer = cut_bottom(area, theme.ROW, 8)

    is_tall = area.h >= 500
    size = LARGE_TEXT if is_tall else SMALL_TEXT
    gap = 14 if is_tall else 8
    wanted = _words_height(gui.canvas, tutor, area.w, size)
    allowed = max(area.h - layout.lower_height - gap, LEAST_TEXT_SHARE * area.h)
    upper = cut_top(area, min(wanted, allowed), gap)
    with scrolling(gui, "lesson:task", area) as content:
        top = content.y
        if tutor.page.question or tutor.page.task:
            draw_task(gui, tutor, content, size - 1 if is_tall else size)
        if "controls" not in gui.hidden:
            _draw_controls(gui, context, tutor, panel, content)
        if abs(content.y - top - layout.lower_height) > 0.5:
            layout.lower_height = content.y - top
            gui.redraw_in(0)
    with scrolling(gui, "lesson:text", upper) as content:
        gui.canvas.prose(content, _title(tutor), TITLE_SIZE, gap=4, bold=True)
        gui.canvas.prose(content, tutor.page.text, size)

    _draw_footer(gui, context, tutor, footer)
    tip = "Leave the lesson. The run stays."
    icon_button(gui, "lesson:close", close, "close", context.commands.close_lesson, tip)


def _title(tutor: Tutor) -> str:
    return tutor.page.title or tutor.lesson.heading.title


def _words_height(canvas: Canvas, tutor: Tutor, room: float, size: float) -> float:
    title = canvas.paragraph_height(_title(tutor), room, TITLE_SIZE, bold=True)
    text = canvas.paragraph_height(tutor.page.text, room, size)
    return title + text + 4


def _draw_place(canvas: Canvas, tutor: Tutor, area: Rect) -> Rect:
    """Cut from the top of `area`. Returns the room beside it, for a button."""
    lesson = tutor.lesson
    count = f"{tutor.at + 1} of {len(lesson.pages)}"
    room = area.w - 30
    place = f"{lesson.heading.title if tutor.page.title else 'Lesson'} · {count}"
    lines = canvas.lines(place, room)
    if len(lines) > 1:  # the count stays in one piece
        lines = (*canvas.lines(lesson.heading.title, room), count)
    close = Rect(area.right - 27, area.y - 4, 24, 24)
    for line in lines:
        canvas.prose(area, line, 12, theme.MUTED)
    cut_top(area, 4)
    return close


def _draw_controls(gui: Gui, context: Context, tutor: Tutor, panel: Panel, area: Rect) -> None:
    """Cut from the top of `area`."""
    canvas = gui.canvas
    top = area.y
    shows_more = context.display.more_settings
    # With the way to the other settings shut, the page must not be left without the main ones.
    shows_all = shows_more or ("more" in gui.locked and tutor.page.controls is None)
    names = page_controls(gui, context, tutor.page, panel)
    line = cut_top(area, 26, 4)
    label = "Fewer settings" if shows_more else "All settings"
    width = action_width(canvas, context, "more", label)
    if names or shows_all:
        canvas.text("CONTROLS", line.x, line.centery, 11, theme.MUTED, bold=True)
        switch = cut_right(line, width).move(6, 0)
    else:
        switch = centred(line, width, line.h)
    action_button(gui, context, "more", switch, label, "flat")
    if shows_all:
        draw_whole_panel(gui, context, panel, area)
    else:
        draw_page_controls(gui, context, panel, area, names)
    gui.cards["controls"] = (
        Rect(area.x, top, area.w, area.y - top).inflate(8, 0).clip(canvas.visible)
    )


def _draw_footer(gui: Gui, context: Context, tutor: Tutor, line: Rect) -> None:
    canvas = gui.canvas
    lesson = tutor.lesson
    line = line.inflate(12, 0).move(-2, 0)
    if tutor.at:
        cell = cut_left(line, action_width(canvas, context, "last_page", "Back") - 2)
        action_button(gui, context, "last_page", cell, "Back", "flat")
    reset = partial(tutor.turn_to, tutor.at, afresh=True)
    cell = cut_left(line, button_width(canvas, "Reset") - 2)
    button(gui, "lesson:reset", cell, "Reset", reset, look="flat", tip="Set this page up again.")
    look: Look = "outline" if tutor.is_waiting else "primary"
    if tutor.at + 1 < len(lesson.pages):
        cell = cut_right(line, action_width(canvas, context, "next_page", "Next"))
        action_button(gui, context, "next_page", cell, "Next", look)
    else:
        after = following(lesson.name)
        go_on = partial(tutor.open_lesson, after) if after else context.commands.close_lesson
        label = "Next lesson" if after else "Finish"
        cell = cut_right(line, button_width(canvas, label) + 4)
        button(gui, "lesson:finish", cell, label, go_on, look=look)
