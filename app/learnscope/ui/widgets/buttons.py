"""Buttons, and rows of them that choose one value."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Literal, TypeVar

from learnscope.ui import theme
from learnscope.ui.drawing.canvas import Canvas
from learnscope.ui.drawing.geometry import Rect
from learnscope.ui.layout import centred, cut_left
from learnscope.ui.widgets.gui import Control, Gui
from learnscope.workbench.actions import find_action, perform
from learnscope.workbench.context import Context

T = TypeVar("T")
Look = Literal["outline", "flat", "primary", "selected"]


def _short(key: str) -> str:
    return key.replace("PageDown", "PgDn").replace("PageUp", "PgUp")


def chip_width(canvas: Canvas, key: str) -> float:
    return max(canvas.measure(_short(key), 11) + 8, 18)


def key_chip(canvas: Canvas, key: str, right: float, y: float) -> float:
    """A keyboard hint. Returns its left edge."""
    box = Rect(right - chip_width(canvas, key), y - 9, chip_width(canvas, key), 18)
    canvas.box(box, theme.WELL, theme.BORDER, 4)
    canvas.text(_short(key), box.centerx, y, 11, theme.MUTED, align="centre")
    if canvas.transcript:
        canvas.transcript.reword(f"(key {key})")
    return box.left


def button_width(canvas: Canvas, label: str, key: str = "") -> float:
    return canvas.measure(label) + 18 + (chip_width(canvas, key) + 5 if key else 0)


def button(
    gui: Gui,
    id: str,
    rect: Rect,
    label: str,
    on_click: Callable[[], object] | None,
    *,
    key: str = "",
    look: Look = "outline",
    tip: str = "",
) -> None:
    """Greyed out if there is nothing for a click to do."""
    canvas = gui.canvas
    chosen = True if look == "selected" else None
    control = Control(id, rect, on_click, tip=tip, role="button", label=label, chosen=chosen)
    hovered = gui.add(control) and on_click
    fill, edge, ink = {
        "outline": (theme.WELL if hovered else theme.CARD, theme.OUTLINE, theme.INK),
        "flat": (theme.WELL if hovered else None, None, theme.INK),
        "primary": (theme.mix(theme.ACCENT, 0.88 if hovered else 1), None, theme.CARD),
        "selected": (theme.mix(theme.ACCENT, 0.12), None, theme.ACCENT),
    }[look if on_click or look == "flat" else "outline"]
    canvas.box(rect, fill, edge)
    ink = ink if on_click else theme.FAINT
    if rect.h > 40 and not key:  # tall enough to wrap
        top = rect.centery - canvas.paragraph_height(label, rect.w - 12, 13) / 2
        canvas.paragraph(label, rect.centerx, top, rect.w - 12, 13, ink, align="centre")
        return
    content = centred(rect, min(button_width(canvas, label, key) - 18, rect.w - 6), rect.h)
    end = key_chip(canvas, key, content.right, rect.centery) - 4 if key else content.right + 1
    canvas.text(label, content.x, rect.centery, 13, ink, room=end - content.x)


def action_button(
    gui: Gui, context: Context, action_id: str, rect: Rect, label: str, look: Look = "outline"
) -> None:
    action = find_action(action_id, context.frame)
    if action is None or action_id in gui.hidden or gui.solo:
        return
    run = partial(perform, action_id, context)
    button(gui, action_id, rect, label, run, key=action.key, look=look, tip=action.label)


def action_width(canvas: Canvas, context: Context, action_id: str, label: str) -> float:
    action = find_action(action_id, context.frame)
    return button_width(canvas, label, action.key if action else "")


def icon_button(
    gui: Gui, id: str, rect: Rect, icon: str, on_click: Callable[[], object] | None, tip: str = ""
) -> None:
    if gui.add(Control(id, rect, on_click, tip=tip, role="button")) and on_click:
        gui.canvas.box(rect, theme.WELL)
    gui.canvas.icon(icon, rect.center, None if on_click else theme.FAINT)


def segmented(
    gui: Gui,
    id: str,
    rect: Rect,
    options: Mapping[T, str],
    value: object,
    on_change: Callable[[T], object],
    tip: str = "",
) -> None:
    canvas = gui.canvas
    canvas.box(rect, theme.WELL)
    inside = rect.inflate(-4, -4)
    widths = [canvas.measure(label, bold=True) for label in options.values()]
    if len(options) <= 3 and max(widths) + 8 <= inside.w / len(options):  # equal shares will do
        widths = [0] * len(options)
    spare = (inside.w - sum(widths)) / len(options)
    for width, (option, label) in zip(widths, options.items(), strict=True):
        cell = cut_left(inside, width + spare)
        chosen = option == value
        choose = (lambda: None) if chosen else partial(on_change, option)
        hovered = gui.add(
            Control(
                f"{id}:{option}", cell, choose, tip=tip, role="radio", label=label, chosen=chosen
            )
        )
        if chosen:
            canvas.box(cell, theme.CARD, theme.OUTLINE, 6)
        ink = theme.INK if chosen or hovered else theme.MUTED
        canvas.text(label, *cell.center, 13, ink, bold=chosen, align="centre", room=cell.w)


def checkbox(
    gui: Gui, id: str, rect: Rect, label: str, checked: bool, on_toggle: Callable[[], object]
) -> None:
    canvas = gui.canvas
    gui.add(Control(id, rect, on_toggle, role="checkbox", label=label, chosen=checked))
    box = Rect(rect.x, rect.centery - 8, 16, 16)
    canvas.box(box, theme.ACCENT if checked else theme.CARD, None if checked else theme.FAINT, 4)
    if checked:
        canvas.icon("tick", box.center, theme.CARD, 14)
    ink = theme.INK if checked else theme.MUTED
    canvas.text(label, box.right + 7, rect.centery, 13, ink, bold=checked, room=rect.w - 24)
