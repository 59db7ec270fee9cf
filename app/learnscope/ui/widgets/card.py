"""A scene's cards. Any one of them can fill the window, and each keeps a fault to itself."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from learnscope.ui import theme
from learnscope.ui.drawing.geometry import Rect
from learnscope.ui.layout import cut_top
from learnscope.ui.widgets.gui import Control, Gui
from learnscope.workbench.actions import ACTIONS

DrawInside = Callable[[Rect], object]
_AROUND_THE_SCENE = ("controls", "lesson", "timeline")


def draw_card(gui: Gui, name: str, rect: Rect, draw: DrawInside) -> None:
    """`draw` gets the room inside it, and is not called while the card is out of sight.

    The name is one of `VIEWS`. A second card of the same view adds to it, as in `step:A`.
    """
    if place := place_card(gui, name, rect):
        paint_card(gui, name, place, draw)


def place_card(gui: Gui, name: str, rect: Rect) -> Rect | None:
    """Where a card goes that the scene would put in `rect`. None if another has its room."""
    enlarged = gui.stage.enlarged
    if enlarged and name != "timeline" and not gui.within_card:
        if name != enlarged:
            return None
        rect = gui.scene_room
    if ":" not in name:
        gui.cards[name] = rect.copy()
    if gui.solo and not gui.within_card:
        return gui.canvas.rect.copy() if name == gui.solo else None
    if _can_enlarge(gui, name):
        gui.enlargeable[name] = rect.copy()
    return rect.copy()


def _view_of(name: str) -> str:
    return name.partition(":")[0]


def _can_enlarge(gui: Gui, name: str) -> bool:
    return not (gui.solo or gui.within_card or _view_of(name) in _AROUND_THE_SCENE)


def paint_card(gui: Gui, name: str, rect: Rect, draw: DrawInside) -> None:
    canvas = gui.canvas
    inside = rect.inflate(-2 * theme.PAD, -24) if name == gui.solo else canvas.card(rect)
    gui.section(name.removesuffix(":column"), "region")
    if _view_of(name) in gui.hidden:
        canvas.text("Hidden for now", *rect.center, 13, theme.MUTED, align="centre")
        return
    was_within = gui.within_card
    gui.within_card = True
    with guarded(gui, rect):
        draw(inside)
    gui.within_card = was_within
    if _can_enlarge(gui, name) and "enlarge" not in gui.hidden and not gui.stage.docked:
        _draw_enlarge_button(gui, name, rect)
    gui.section()


def _draw_enlarge_button(gui: Gui, name: str, rect: Rect) -> None:
    key = ACTIONS["enlarge"].key
    if name == gui.stage.enlarged:
        shrink = partial(gui.enlarge, None)
        corner_button(gui, f"enlarge:{name}", rect, "shrink", shrink, f"Back to the scene ({key})")
    else:
        tip = f"Fill the window with this card ({key})"
        corner_button(gui, f"enlarge:{name}", rect, "enlarge", partial(gui.enlarge, name), tip)


def corner_button(
    gui: Gui, id: str, card: Rect, icon: str, on_click: Callable[[], object], tip: str
) -> None:
    """In the margin at a card's top right, which its content leaves free."""
    face = Rect(card.right - 19, card.y + 2, 17, 17)
    hovered = gui.add(Control(id, face.inflate(6, 6).move(2, -2), on_click, tip=tip))
    if hovered:
        gui.canvas.box(face, theme.ACCENT, radius=6)
    gui.canvas.icon(icon, face.center, theme.CARD if hovered else theme.MUTED, 13)


@contextmanager
def guarded(gui: Gui, rect: Rect) -> Iterator[None]:
    """If drawing there fails, a notice takes the place of whatever was half drawn."""
    rect = rect.copy()
    first_control = len(gui.controls)
    try:
        yield
    except Exception as error:
        del gui.controls[first_control:]
        _draw_notice(gui, rect, gui.faults.note(error))


def _draw_notice(gui: Gui, rect: Rect, cause: str) -> None:
    canvas = gui.canvas
    area = rect.inflate(-2 * theme.PAD, -12)
    canvas.box(rect, theme.mix(theme.WRONG, 0.06), theme.mix(theme.WRONG, 0.45), 10)
    with canvas.clipped(area):
        title = cut_top(area, 20)
        canvas.text("This could not be drawn", title.x, title.centery, 14, bold=True, room=area.w)
        canvas.prose(area, "The run is unharmed, and Ctrl+S saves it.", gap=6)
        canvas.prose(area, cause, colour=theme.MUTED)
