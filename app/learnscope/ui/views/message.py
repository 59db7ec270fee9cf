"""The passing message. It lies in the timeline, over the slider, where it hides nothing."""

import time

from learnscope.ui import theme
from learnscope.ui.drawing.canvas import LINE_SPACING, Canvas
from learnscope.ui.drawing.geometry import Rect
from learnscope.ui.widgets.gui import Control, Gui
from learnscope.workbench.messages import Messages

INSET = 10


def _wrapped(canvas: Canvas, text: str, width: float) -> tuple[tuple[str, ...], float]:
    """Its lines, and their size of type."""
    room = width - 2 * INSET
    size = 13 if canvas.measure(text) <= room else 12
    return canvas.lines(text, room, size), size


def place_message(gui: Gui, left: float, right: float, bottom: float) -> Rect:
    """Say where it is to be drawn, later, on top of everything."""
    canvas = gui.canvas
    lines, size = _wrapped(canvas, gui.message, right - left)
    height = size * LINE_SPACING * len(lines) + 6
    width = right - left
    if len(lines) == 1:
        width = canvas.measure(lines[0], size) + 2 * INSET + 2
    gui.message_box = Rect((left + right - width) / 2, bottom - height, width, height)
    return gui.message_box


def place_message_at_foot(gui: Gui) -> Rect:
    """Of the window, when there is no timeline to lie in."""
    window = gui.canvas.rect
    width = min(window.w - 32, 1000)
    return place_message(
        gui, window.centerx - width / 2, window.centerx + width / 2, window.bottom - 4
    )


def draw_message(gui: Gui, messages: Messages) -> None:
    message = messages.showing
    if message is None:
        return
    if message.text != gui.message:  # it came while this frame was being drawn
        gui.message = message.text
        gui.message_box = None
        gui.redraw_in(0)
    gui.redraw_in(message.until - time.monotonic())
    box = gui.message_box or place_message_at_foot(gui)
    gui.add(Control("message", box, messages.dismiss, tab_stop=False))
    colour = theme.mix(theme.WRONG, 0.8, theme.INK) if message.is_error else theme.INK
    gui.canvas.box(box, colour)
    _, size = _wrapped(gui.canvas, message.text, box.w)
    room = box.w - 2 * INSET
    gui.canvas.paragraph(message.text, box.x + INSET, box.y + 3, room, size, theme.CARD)
