"""The frame that every dialog shares."""

from collections.abc import Callable

from learnscope.ui import theme
from learnscope.ui.drawing.geometry import Rect
from learnscope.ui.layout import centred, cut_right, cut_top
from learnscope.ui.views.message import place_message_at_foot
from learnscope.ui.widgets.buttons import icon_button, key_chip
from learnscope.ui.widgets.gui import Gui


def panel(gui: Gui, title: str, width: float, height: float, close: Callable[[], object]) -> Rect:
    """Dim the scene, and return the room for the dialog's content."""
    canvas = gui.canvas
    gui.cover()
    canvas.dim()
    box = centred(canvas.rect, min(width, canvas.rect.w - 32), min(height, canvas.rect.h - 32))
    if gui.message:
        floor = place_message_at_foot(gui).top - 4
        box.h = min(box.h, floor - 4)
        box.bottom = min(box.bottom, floor)
    area = canvas.card(box).inflate(-12, -8)
    line = cut_top(area, theme.ROW, 8)
    icon_button(gui, "close", cut_right(line, theme.ROW, 4), "close", close)
    gui.controls[-1].tab_stop = False  # Esc does it, and Tab should reach the content first
    key_chip(canvas, "Esc", cut_right(line, 34, 4).right, line.centery)
    canvas.text(title, line.x, line.centery, 17, bold=True, room=line.w)
    return area
