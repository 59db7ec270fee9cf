"""The bar across the top: the scenes, and what applies to all of them."""

from functools import partial
from pathlib import Path
from typing import Literal, NamedTuple

from learnscope.ui import theme
from learnscope.ui.drawing.geometry import Rect
from learnscope.ui.layout import centred, cut_left, cut_right
from learnscope.ui.widgets.buttons import button, button_width, icon_button
from learnscope.ui.widgets.dropdown import dropdown, menu_control
from learnscope.ui.widgets.gui import Control, Gui
from learnscope.workbench.actions import ACTIONS, perform
from learnscope.workbench.app_state import AppState
from learnscope.workbench.context import Context
from learnscope.workbench.documents.recovery import kind_of
from learnscope.workbench.family import scenes
from learnscope.workbench.switching import enter_scene

BUTTONS = ("lessons", "compare", "open", "save", "export", "share", "help")
_FILE_ACTIONS = ("open", "save", "export")
_ICONS = ("undo", "redo", "dark", "projector")
NAME_WIDTH = 124
ICON_WIDTH = 28
OFFER_WIDTH = 230
MENU_WIDTH = 140


class _Style(NamedTuple):
    keys: Literal["all", "letters", "none"]
    file_menu: bool = False
    has_name: bool = True
    has_icons: bool = True
    tab_gap: float = 14


_STYLES = (
    _Style("all"),
    _Style("letters"),
    _Style("none"),
    _Style("letters", file_menu=True),
    _Style("none", file_menu=True),
    _Style("none", file_menu=True, has_name=False),
    _Style("none", file_menu=True, has_name=False, tab_gap=6),
    _Style("none", file_menu=True, has_name=False, has_icons=False, tab_gap=6),
)
"""From the widest to the narrowest. Keys that are left out are still in the tooltips."""


def draw_top_bar(gui: Gui, app: AppState, rect: Rect) -> None:
    canvas = gui.canvas
    frame = app.frame
    offer = app.documents.offer
    canvas.fill(rect, theme.CARD)
    canvas.rule(rect.x, rect.bottom - 1, rect.w)
    gui.add(Control("top bar", rect.copy()))  # it may lie over the scene
    area = centred(rect, rect.w - 24, theme.ROW)
    offer_width = OFFER_WIDTH if offer else 0
    tabs = {scene: canvas.measure(scene, 14, True) + 8 for scene in scenes()}
    style = _style_for(gui, tabs, area.w - offer_width)
    if style.has_name or frame is None:
        canvas.text("learnscope", cut_left(area, NAME_WIDTH).x + 8, area.centery, 18, bold=True)
    if frame is None:
        return
    context = app.context(frame)
    buttons = cut_right(area, _buttons_width(gui, style), 4)
    icons = cut_right(area, len(_ICONS) * ICON_WIDTH) if style.has_icons else None
    _draw_scenes(gui, context, area, tabs, style.tab_gap, area.w - offer_width, rect.bottom)
    if icons:
        _draw_icons(gui, context, icons)
    if offer:
        _draw_offer(gui, app, area, offer)
    _draw_buttons(gui, context, buttons, style)


def _style_for(gui: Gui, tabs: dict[str, float], room: float) -> _Style:
    """The widest that fits. If none does, some scenes will go into a menu."""
    for style in _STYLES:
        width = sum(tabs.values()) + len(tabs) * style.tab_gap + _buttons_width(gui, style) + 4
        if style.has_name:
            width += NAME_WIDTH
        if style.has_icons:
            width += len(_ICONS) * ICON_WIDTH
        if width <= room:
            return style
    return _STYLES[-2] if room >= 900 else _STYLES[-1]


def _keys_by_button(gui: Gui, style: _Style) -> dict[str, str]:
    keys = {}
    for name in BUTTONS:
        key = ACTIONS[name].key
        if name in gui.hidden:
            continue
        if style.file_menu and name in _FILE_ACTIONS and name != gui.pointed:
            keys["file"] = ""
        elif style.keys == "all" or (style.keys == "letters" and len(key) == 1):
            keys[name] = key
        else:
            keys[name] = ""
    return keys


def _buttons_width(gui: Gui, style: _Style) -> float:
    keys = _keys_by_button(gui, style)
    return sum(button_width(gui.canvas, name.capitalize(), key) for name, key in keys.items())


def _draw_buttons(gui: Gui, context: Context, area: Rect, style: _Style) -> None:
    for name, key in _keys_by_button(gui, style).items():
        label = name.capitalize()
        cell = cut_left(area, button_width(gui.canvas, label, key))
        if name == "file":
            _draw_file_menu(gui, context, cell)
            continue
        active = name == "compare" and context.frame.comparing
        run = partial(perform, name, context)
        look: Literal["selected", "flat"] = "selected" if active else "flat"
        button(gui, name, cell, label, run, key=key, look=look, tip=ACTIONS[name].tip)


def _draw_file_menu(gui: Gui, context: Context, rect: Rect) -> None:
    options = {name: ACTIONS[name].tip for name in _FILE_ACTIONS if name not in gui.hidden}
    if menu_control(gui, "file", rect, options, None, lambda name: perform(name, context)):
        gui.canvas.box(rect, theme.WELL)
    gui.canvas.text("File", *rect.center, align="centre")


def _draw_scenes(
    gui: Gui,
    context: Context,
    area: Rect,
    tabs: dict[str, float],
    gap: float,
    room: float,
    bottom: float,
) -> None:
    """Cut from the left of `area`. Those that do not fit in `room` go into a menu."""
    canvas = gui.canvas
    shown = list(tabs)
    if sum(tabs[scene] + gap for scene in shown) > room + 0.5:
        while shown and sum(tabs[scene] + gap for scene in shown) > room - MENU_WIDTH:
            shown.pop()
    now = context.frame.side.experiment.scene
    for scene in shown:
        current = scene == now
        tab = cut_left(area, tabs[scene], gap)
        enter = None if current else partial(enter_scene, context, scene)
        hovered = gui.add(Control(f"scene:{scene}", tab.copy(), enter))
        ink = theme.INK if hovered else theme.MUTED
        if current:
            ink = theme.ACCENT
            canvas.box(Rect(tab.x, bottom - 3, tab.w, 3), theme.ACCENT, radius=1)
        canvas.text(scene, *tab.center, 14, ink, bold=current, align="centre")
    if others := {scene: scene for scene in tabs if scene not in shown}:
        menu = cut_left(area, MENU_WIDTH - 4, 4)
        choose = partial(enter_scene, context)
        dropdown(gui, "scenes", menu, others, now, choose, placeholder="More scenes")
        if now in others:
            canvas.box(Rect(menu.x, bottom - 3, menu.w, 3), theme.ACCENT, radius=1)


def _draw_icons(gui: Gui, context: Context, area: Rect) -> None:
    possible = {"undo": context.frame.can_undo, "redo": context.frame.can_redo}
    for name in _ICONS:
        cell = cut_left(area, ICON_WIDTH)
        if name == "projector" and context.display.projector:
            gui.canvas.box(cell, theme.mix(theme.ACCENT, 0.15))
        run = partial(perform, name, context) if possible.get(name, True) else None
        icon_button(gui, name, cell, name, run, ACTIONS[name].tip)


def _draw_offer(gui: Gui, app: AppState, area: Rect, path: Path) -> None:
    canvas = gui.canvas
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
        app.documents.dismiss_offer,
        app.files.about_dismissed_work,
    )
