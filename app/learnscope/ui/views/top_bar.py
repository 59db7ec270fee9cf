"""The bar across the top: the scenes, and what applies to all of them."""

from collections.abc import Iterable
from functools import partial
from pathlib import Path

from pygame import FRect

from learnscope.ui import theme
from learnscope.ui.layout import centred, cut_left, cut_right
from learnscope.ui.widgets.buttons import button, button_width, icon_button
from learnscope.ui.widgets.gui import Control, Gui
from learnscope.workbench.actions import ACTIONS, perform
from learnscope.workbench.app_state import AppState
from learnscope.workbench.documents.recovery import kind_of
from learnscope.workbench.playback.frame import Frame
from learnscope.workbench.switching import enter_scene

_BUTTONS = ("lessons", "compare", "open", "save", "export", "help")
OFFER_WIDTH = 230


def draw_top_bar(gui: Gui, app: AppState, rect: FRect, scenes: Iterable[str]) -> None:
    """As the window narrows, key hints move into tooltips; an offer may displace icons and name."""
    canvas = gui.canvas
    frame = app.frame
    offer = app.documents.offer
    canvas.fill(rect, theme.CARD)
    canvas.rule(rect.x, rect.bottom - 1, rect.w)
    area = centred(rect, rect.w - 24, theme.ROW)
    spare = rect.w - OFFER_WIDTH * bool(offer)
    if spare >= 1000 or frame is None:
        canvas.text("learnscope", cut_left(area, 124).x + 8, area.centery, 18, bold=True)
    if frame is None:
        return
    for scene in scenes:
        current = scene == frame.side.experiment.scene
        tab = cut_left(area, canvas.measure(scene, 14, True) + 8, 14)
        enter = None if current else partial(enter_scene, app, scene)
        hovered = gui.add(Control(f"scene:{scene}", tab.copy(), enter))
        ink = theme.ACCENT if current else theme.INK if hovered else theme.MUTED
        canvas.text(scene, *tab.center, 14, ink, bold=current, align="centre")
        if current:
            canvas.box(FRect(tab.x, rect.bottom - 3, tab.w, 3), theme.ACCENT, radius=1)

    keys = {
        name: ACTIONS[name].key * (spare >= 1240) for name in _BUTTONS if name not in gui.hidden
    }
    widths = {name: button_width(canvas, name.capitalize(), key) for name, key in keys.items()}
    buttons = cut_right(area, sum(widths.values()), 4)
    if spare >= 1000:
        _draw_icons(gui, app, cut_right(area, 4 * theme.ROW), frame)
    if offer:
        _draw_offer(gui, app, area, offer)
    for name, key in keys.items():
        action = ACTIONS[name]
        active = name == "compare" and frame.comparing
        button(
            gui,
            name,
            cut_left(buttons, widths[name]),
            name.capitalize(),
            partial(perform, action, app),
            key=key,
            look="selected" if active else "flat",
            tip=f"{action.label} ({action.key})",
        )


def _draw_icons(gui: Gui, app: AppState, area: FRect, frame: Frame) -> None:
    icons = {"undo": frame.can_undo, "redo": frame.can_redo, "dark": True, "projector": True}
    for name, possible in icons.items():
        action = ACTIONS[name]
        cell = cut_left(area, theme.ROW)
        if name == "projector" and app.projector:
            gui.canvas.box(cell, theme.mix(theme.ACCENT, 0.15))
        run = partial(perform, action, app) if possible else None
        icon_button(gui, name, cell, name, run, f"{action.label} ({action.key})")


def _draw_offer(gui: Gui, app: AppState, area: FRect, path: Path) -> None:
    canvas = gui.canvas
    answer = app.documents.answer_offer
    text = "Unsaved drawing" if kind_of(path) == "drawing" else "Unsaved run"
    restore = button_width(canvas, "Restore")
    box = centred(area, min(canvas.measure(text) + restore + 52, area.w), 34)
    canvas.box(box, theme.mix(theme.ACCENT, 0.1), radius=9)
    gui.add(Control("offer", box.copy(), tip=path.stem.rpartition(" ")[0]))
    box.inflate_ip(-8, -8)
    close = cut_right(box, 26, 2)
    accept = cut_right(box, restore, 6)
    canvas.text(text, box.x + 6, box.centery, room=box.w - 4)
    button(gui, "offer:restore", accept, "Restore", app.restore, look="primary")
    icon_button(
        gui,
        "offer:dismiss",
        close,
        "close",
        lambda: answer(restore=False),
        "It stays under Open, in Recovered.",
    )
