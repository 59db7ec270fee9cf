"""Slow cards take turns to be redrawn, while a run plays and the mouse is elsewhere."""

from typing import NamedTuple

from learnscope.ui.drawing.canvas import Canvas
from learnscope.ui.drawing.geometry import Rect
from learnscope.ui.widgets.card import DrawInside, paint_card, place_card
from learnscope.ui.widgets.gui import Control, Gui


class _Drawn(NamedTuple):
    rect: Rect
    sheet: Canvas
    controls: list[Control]
    inner_cards: dict[str, Rect]


def in_turn(gui: Gui, name: str, rect: Rect, draw: DrawInside) -> None:
    """As `draw_card`, or else the card's picture from a few frames ago."""
    canvas = gui.canvas
    kept: dict[str, _Drawn] = gui.remember("redraw cache", dict)
    place = place_card(gui, name, rect)
    if place is None:
        return
    if not gui.quiet_frames:
        kept.clear()
        paint_card(gui, name, place, draw)
        return
    last = kept.get(name)
    turn = list(kept).index(name) if name in kept else None
    is_due = turn == gui.quiet_frames % max(len(kept), 3) or place.collidepoint(gui.mouse)
    if last and last.rect == place and not (is_due or canvas.transcript):
        canvas.paste(last.sheet, place)
        gui.controls += last.controls
        gui.cards |= last.inner_cards
        return
    first_control = len(gui.controls)
    first_card = len(gui.cards)
    paint_card(gui, name, place, draw)
    inner_cards = dict(list(gui.cards.items())[first_card:])
    kept[name] = _Drawn(place, canvas.copy(place), gui.controls[first_control:], inner_cards)
