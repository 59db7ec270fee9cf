"""The bar across the top: the scenes, and what applies to all of them."""

from functools import partial
from pathlib import Path

from learnscope.ui import theme
from learnscope.ui.drawing.geometry import Rect
from learnscope.ui.layout import centred, cut_left, cut_right
from learnscope.ui.widgets.buttons import button, button_width, icon_button
from learnscope.ui.widgets.dropdown import dropdown
from learnscope.ui.widgets.gui import Control, Gui
from learnscope.workbench.actions import ACTIONS, perform
from learnscope.workbench.app_state import AppState
from learnscope.workbench.context import Context
from learnscope.workbench.documents.recovery import kind_of
from learnscope.workbench.family import scenes
from learnscope.workbench.playback.frame import Frame
from learnscope.workbench.switching import enter_scene

_BUTTONS = ("lessons", "compare", "open", "save", "export", "help")
OFFER_WIDTH = 230
MENU_WIDTH = 140
TAB_GAP = 14
ROOM_FOR_NAME = 650
ROOM_FOR_KEYS = 920
"""These two are what the bar must have left beside the scenes' tabs."""


def draw_top_bar(gui: Gui, app: AppState, rect: Rect) -> None:
    """As room runs out, key hints move into tooltips, then the name and icons go."""
    canvas = gui.canvas
    frame = app.frame
    offer = app.documents.offer
    canvas.fill(rect, theme.CARD)
    canvas.rule(rect.x, rect.bottom - 1, rect.w)
    area = centred(rect, rect.w - 24, theme.ROW)
    offer_width = OFFER_WIDTH if offer else 0
    tabs = {scene: canvas.measure(scene, 14, True) + 8 for scene in scenes()}
    has_icons = rect.w - offer_width >= 1000
    spare = rect.w - offer_width - sum(width + TAB_GAP for width in tabs.values())
    if frame is None or (has_icons and spare >= ROOM_FOR_NAME):
        canvas.text("learnscope", cut_left(area, 124).x + 8, area.centery, 18, bold=True)
    if frame is None:
        return
    context = app.context(frame)
    names = [name for name in _BUTTONS if name not in gui.hidden]
    keys = {name: ACTIONS[name].key if spare >= ROOM_FOR_KEYS else "" for name in names}
    widths = {name: button_width(canvas, name.capitalize(), keys[name]) for name in names}
    buttons = cut_right(area, sum(widths.values()), 4)
    icons = cut_right(area, 4 * theme.ROW) if has_icons else None
    _draw_scenes(gui, context, area, tabs, area.w - offer_width, rect.bottom)
    if icons:
        _draw_icons(gui, context, icons, frame)
    if offer:
        _draw_offer(gui, app, area, offer)
    for name in names:
        action = ACTIONS[name]
        active = name == "compare" and frame.comparing
        button(
            gui,
            name,
            cut_left(buttons, widths[name]),
            name.capitalize(),
            partial(perform, name, context),
            key=keys[name],
            look="selected" if active else "flat",
            tip=f"{action.label} ({action.key})",
        )


def _draw_scenes(
    gui: Gui, context: Context, area: Rect, tabs: dict[str, float], room: float, bottom: float
) -> None:
    """Cut from the left of `area`. Those that do not fit in `room` go into a menu."""
    canvas = gui.canvas
    shown = list(tabs)
    if sum(tabs[scene] + TAB_GAP for scene in shown) > room:
        while shown and sum(tabs[scene] + TAB_GAP for scene in shown) > room - MENU_WIDTH:
            shown.pop()
    now = context.frame.side.experiment.scene
    for scene in shown:
        current = scene == now
        tab = cut_left(area, tabs[scene], TAB_GAP)
        enter = None if current else partial(enter_scene, context, scene)
        hovered = gui.add(Control(f"scene:{scene}", tab.copy(), enter))
        ink = theme.INK if hovered else theme.MUTED
        if current:
            ink = theme.ACCENT
            canvas.box(Rect(tab.x, bottom - 3, tab.w, 3), theme.ACCENT, radius=1)
        canvas.text(scene, *tab.center, 14, ink, bold=current, align="centre")
    if others := {scene: scene for scene in tabs if scene not in shown}:
        menu = cut_left(area, MENU_WIDTH - 8, 8)
        choose = partial(enter_scene, context)
        dropdown(gui, "scenes", menu, others, now, choose, placeholder="More scenes")
        if now in others:
            canvas.box(Rect(menu.x, bottom - 3, menu.w, 3), theme.ACCENT, radius=1)


def _draw_icons(gui: Gui, context: Context, area: Rect, frame: Frame) -> None:
    icons = {"undo": frame.can_undo, "redo": frame.can_redo, "dark": True, "projector": True}
    for name, possible in icons.items():
        action = ACTIONS[name]
        cell = cut_left(area, theme.ROW)
        if name == "projector" and context.display.projector:
            gui.canvas.box(cell, theme.mix(theme.ACCENT, 0.15))
        run = partial(perform, name, context) if possible else None
        icon_button(gui, name, cell, name, run, f"{action.label} ({action.key})")


def _draw_offer(gui: Gui, app: AppState, area: Rect, path: Path) -> None:
    canvas = gui.canvas
    answer = app.documents.answer_offer
    text = "Unsaved drawing" if kind_of(path) == "drawing" else "Unsaved run"
    restore = button_width(canvas, "Restore")
    box = centred(area, min(canvas.measure(text) + restore + 52, area.w), 34)
    canvas.box(box, theme.mix(theme.ACCENT, 0.1), radius=9)
    gui.add(Control("offer", box.copy(), tip=path.stem.rpartition(" ")[0]))
    box = box.inflate(-8, -8)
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
