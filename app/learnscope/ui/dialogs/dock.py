"""Dialogs about a step stand beside the plot, which stays in view and answers to every key."""

from collections.abc import Callable
from typing import NamedTuple

from learnscope.ui.dialogs.panel import panel
from learnscope.ui.drawing.geometry import Rect
from learnscope.ui.layout import cut_left, cut_right, cut_top
from learnscope.ui.theme import GAP
from learnscope.ui.widgets.buttons import icon_button, key_chip
from learnscope.ui.widgets.gui import Gui


class Dock(NamedTuple):
    least_width: float
    share: float = 0.0
    """Of the window's width, where that is more."""
    keeps_cards: bool = False
    """Whether it takes only the left column's place. If not, the plot alone stays beside it."""
    least_plot: float = 0.0
    """The width that it must leave for each plot. In a window without that, it covers the scene."""

    def fits(self, window: Rect, plots: int) -> bool:
        return self.least_width + plots * self.least_plot + 3 * GAP <= window.w

    def cut_from(self, area: Rect) -> Rect:
        cut = cut_left if self.keeps_cards else cut_right
        return cut(area, max(self.least_width, self.share * area.w), GAP)


def docked_panel(gui: Gui, title: str, close: Callable[[], object]) -> Rect:
    """Returns the room for the dialog's content."""
    canvas = gui.canvas
    if not gui.dock:
        return panel(gui, title, 1400, canvas.rect.h, close)
    area = canvas.card(gui.dock)
    line = cut_top(area, 24, 6)
    icon_button(gui, "close", cut_right(line, 18, 6).inflate(6, 0), "close", close)
    gui.controls[-1].tab_stop = False  # Esc does it, and Tab should reach the content first
    key_chip(canvas, "Esc", cut_right(line, 30, 4).right, line.centery)
    canvas.text(title, line.x, line.centery, 14, bold=True, room=line.w)
    return area
