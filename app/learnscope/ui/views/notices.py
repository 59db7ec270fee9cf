"""Words for the user: remarks about the run, and long jobs."""

import time
from collections.abc import Sequence

from learnscope.ui import theme
from learnscope.ui.drawing.geometry import Rect
from learnscope.ui.layout import centred, cut_bottom, cut_right
from learnscope.ui.widgets.buttons import button
from learnscope.ui.widgets.gui import Gui
from learnscope.ui.widgets.scroll import scrolling
from learnscope.workbench.app_state import AppState
from learnscope.workbench.text.remarks import Remark

PATIENCE = 0.3
"""Seconds that a job may take before it is worth a progress bar."""
REMARK_LINE = 16.8
MOST_REMARK_LINES = 4
"""More than these are scrolled to."""


def draw_remark_strip(gui: Gui, area: Rect, remarks: Sequence[Remark], subject: object) -> None:
    """Cut a strip from the bottom of `area`.

    While the subject stays the same the strip never shrinks, and it never grows during a drag, so
    the plot above holds still under the mouse.
    """
    canvas = gui.canvas
    room = area.w - 20
    text = " ".join(insight.text for insight in remarks)
    needed = REMARK_LINE * min(len(canvas.lines(text, room)), MOST_REMARK_LINES)
    heights: dict[object, float] = gui.remember("remark heights", dict)
    key = (subject, area.w)
    height = max(heights.values(), default=0) if gui.drag else max(heights.get(key, 0), needed)
    heights.clear()
    heights[key] = height
    if not height:
        return
    box = cut_bottom(area, height + 8, 6)
    if remarks:
        colour = {
            "good": theme.RIGHT,
            "bad": theme.WRONG,
            "warning": theme.AMBER,
            "plain": theme.MUTED,
        }[remarks[0].tone]
        canvas.box(box, theme.mix(colour, 0.08))
        inside = centred(box, room, min(needed, height))
        with scrolling(gui, "remarks", inside) as content:
            canvas.prose(content, text, 12, theme.mix(colour, 0.45, theme.INK))


def draw_task(gui: Gui, app: AppState) -> None:
    canvas = gui.canvas
    task = app.player.task
    if task is None:
        return
    gui.redraw_in(0.1)
    if time.monotonic() < task.since + PATIENCE:
        return
    area = canvas.card(centred(canvas.rect, 380, 76))
    bar = cut_bottom(area, 6, 8)
    if task.share is not None:
        button(
            gui,
            "cancel",
            cut_right(area, 108, 8).inflate(0, -8),
            "Cancel",
            app.player.cancel,
            key="Esc",
        )
    canvas.text(f"{task.label}…", area.x, area.centery, 14, bold=True, room=area.w)
    canvas.box(bar, theme.BORDER, radius=3)
    if task.share is None:  # a block that sweeps to and fro
        start = abs(time.monotonic() % 2 - 1) * 0.75
        canvas.box(Rect(bar.x + bar.w * start, bar.y, bar.w / 4, bar.h), theme.ACCENT, radius=3)
    else:
        canvas.box(Rect(*bar.topleft, bar.w * task.share, bar.h), theme.ACCENT, radius=3)
