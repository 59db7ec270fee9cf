"""Words for the user: remarks about the run, passing messages, and long jobs."""

import time
from collections.abc import Sequence

from learnscope.ui import theme
from learnscope.ui.drawing.canvas import Canvas
from learnscope.ui.drawing.geometry import Rect
from learnscope.ui.layout import centred, cut_bottom, cut_right
from learnscope.ui.widgets.buttons import button
from learnscope.ui.widgets.gui import Control, Gui
from learnscope.workbench.app_state import AppState
from learnscope.workbench.text.remarks import Remark

PATIENCE = 0.3
"""Seconds that a job may take before it is worth a progress bar."""


def _text_box(canvas: Canvas, text: str, room: float, size: float) -> Rect:
    lines = canvas.lines(text, room - 24, size)
    width = max((canvas.measure(line, size) for line in lines), default=0)
    return Rect(0, 0, min(width + 24, room), 1.4 * size * len(lines) + 12)


def draw_remark_strip(gui: Gui, area: Rect, remarks: Sequence[Remark], subject: object) -> None:
    """Cut a strip from the bottom of `area`.

    While the subject stays the same the strip never shrinks, and it never grows during a drag, so
    the plot above holds still under the mouse.
    """
    canvas = gui.canvas
    room = area.w - 20
    text = " ".join(insight.text for insight in remarks)
    needed = 16.8 * min(len(canvas.lines(text, room)), 4)
    heights: dict[object, float] = gui.remember("remarks", dict)
    key = (subject, area.w)
    height = max(heights.values(), default=0) if gui.drag else max(heights.get(key, 0), needed)
    heights.clear()
    heights[key] = height
    if not height:
        return
    box = cut_bottom(area, height + 10, 8)
    if remarks:
        colour = {
            "good": theme.RIGHT,
            "bad": theme.WRONG,
            "warning": theme.AMBER,
            "plain": theme.MUTED,
        }[remarks[0].tone]
        gui.add(Control("remarks", box.copy(), tip=text if needed >= 4 * 16.8 else ""))
        canvas.box(box, theme.mix(colour, 0.08))
        with canvas.clipped(box.inflate(0, -8)):
            top = box.y + 5 + max(height - needed, 0) / 2
            canvas.paragraph(text, box.x + 10, top, room, 12, theme.mix(colour, 0.45, theme.INK))


def draw_message(gui: Gui, app: AppState) -> None:
    canvas = gui.canvas
    message = app.messages.current
    if message is None or time.monotonic() > message.until:
        return
    gui.redraw_in(message.until - time.monotonic())
    box = _text_box(canvas, message.text, 600, 13).inflate(8, 8)
    box.centerx = canvas.rect.centerx
    box.bottom = canvas.rect.bottom - 84
    gui.add(Control("message", box, lambda: setattr(app.messages, "current", None), tab_stop=False))
    canvas.box(
        box, theme.mix(theme.WRONG, 0.8, theme.INK) if message.is_error else theme.INK, radius=9
    )
    canvas.paragraph(message.text, box.x + 16, box.y + 10, 576, 13, theme.CARD)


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
