"""A button that opens a list of choices."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

from learnscope.ui import theme
from learnscope.ui.drawing.geometry import Rect
from learnscope.ui.widgets.gui import Control, Gui

T = TypeVar("T")
ITEM = 26
MOST_SHOWN = 16
ITEMS_A_NOTCH = 3
SMALLEST_TYPE = 11
MENU_MARGINS = 32
"""What a closed menu needs beside its label."""


@dataclass
class _Menu:
    at: int = 0
    """The choice that Enter would take."""
    first: int = 0
    """The first one in view."""

    def move_to(self, at: int, count: int) -> None:
        self.at = min(max(at, 0), count - 1)
        self.first = min(max(self.first, self.at - MOST_SHOWN + 1), self.at)

    def scroll(self, by: int, count: int) -> None:
        self.first = max(min(self.first + by, count - MOST_SHOWN), 0)


def dropdown(
    gui: Gui,
    id: str,
    rect: Rect,
    options: Mapping[T, str],
    value: object,
    on_change: Callable[[T], object],
    tip: str = "",
    placeholder: str = "Choose…",
    size: float = 13,
) -> None:
    canvas = gui.canvas
    lit = menu_control(gui, id, rect, options, value, on_change, tip)
    canvas.box(rect, theme.CARD, theme.FAINT if lit else theme.OUTLINE)
    label = next((text for option, text in options.items() if option == value), placeholder)
    room = rect.w - MENU_MARGINS + 1
    labels = list(options.values())
    while size > SMALLEST_TYPE and canvas.measure(label, size) > room:
        size -= 1
    if canvas.measure(label, size) > room and label in labels:
        label = canvas.names(labels, room, size)[labels.index(label)]
    canvas.text(label, rect.x + 9, rect.centery, size, room=room)
    canvas.icon("down", (rect.right - 13, rect.centery), theme.MUTED, 16)


def menu_control(
    gui: Gui,
    id: str,
    rect: Rect,
    options: Mapping[T, str],
    value: object,
    on_change: Callable[[T], object],
    tip: str = "",
) -> bool:
    """The list, for a button with a face of its own. True if that is pointed at, or open."""
    values = list(options)
    menu = gui.remember("menu", _Menu)
    now = next((at for at, option in enumerate(values) if option == value), None)

    def choose(at: int) -> None:
        gui.menu = None
        if at != now:
            on_change(values[at])

    def activate() -> None:
        if gui.menu == id:
            choose(menu.at)
        elif values:
            gui.menu = id
            menu.first = 0
            menu.move_to(now or 0, len(values))

    def key(name: str) -> bool:
        move = {"↓": 1, "↑": -1, "PageDown": MOST_SHOWN, "PageUp": -MOST_SHOWN}.get(name)
        if move and gui.menu == id:
            menu.move_to(menu.at + move, len(values))
        elif move:
            activate()
        return move is not None

    shown = "" if now is None else options[values[now]]
    hovered = gui.add(Control(id, rect, activate, key=key, tip=tip, role="combobox", value=shown))
    if gui.menu == id:
        gui.on_top(lambda: _draw_menu(gui, rect, list(options.values()), now, menu, choose))
    return hovered or gui.menu == id


def _draw_menu(
    gui: Gui,
    anchor: Rect,
    labels: list[str],
    now: int | None,
    menu: _Menu,
    choose: Callable[[int], None],
) -> None:
    canvas = gui.canvas
    count = len(labels)
    menu.scroll(0, count)
    shown = range(menu.first, min(menu.first + MOST_SHOWN, count))
    width = max([anchor.w, *(min(canvas.measure(label), 320) + 44 for label in labels[:200])])
    box = Rect(anchor.x, anchor.bottom + 4, width, ITEM * len(shown) + 8)
    box = box.clamp(canvas.rect.inflate(-12, -12))
    gui.add(
        Control(
            "menu:outside",
            canvas.rect,
            grab=lambda point, button: setattr(gui, "menu", None),
            wheel=lambda point, turn: menu.scroll(-ITEMS_A_NOTCH * round(turn), count),
            scrolls=ITEMS_A_NOTCH * ITEM,
            whole_turns=True,
        )
    )
    gui.section("choices", "listbox")
    canvas.box(box, theme.CARD, theme.FAINT)
    names = canvas.names(labels[shown.start : shown.stop], box.w - 38)
    for at, name in zip(shown, names, strict=True):
        row = Rect(box.x + 4, box.y + 4 + ITEM * (at - menu.first), box.w - 8, ITEM)
        option = Control(
            f"menu:{labels[at]}",
            row,
            partial(choose, at),
            tab_stop=False,
            role="option",
            label=labels[at],
            chosen=at == menu.at,
        )
        hovered = gui.add(option)
        if hovered or at == menu.at:
            canvas.box(row, theme.WELL if hovered else theme.mix(theme.ACCENT, 0.1), radius=5)
        canvas.text(name, row.x + 7, row.centery)
        if at == now:
            canvas.icon("tick", (row.right - 13, row.centery), theme.ACCENT, 14)
    if count > MOST_SHOWN:
        thumb = Rect(
            box.right - 5, box.y + box.h * menu.first / count, 3, box.h * MOST_SHOWN / count
        )
        canvas.box(thumb, theme.FAINT, radius=1)
