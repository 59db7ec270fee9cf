"""Cards that change slowly take turns to be redrawn, while a run plays and nobody touches it."""

from collections.abc import Callable
from typing import NamedTuple

from learnscope.ui.drawing.canvas import Canvas
from learnscope.ui.drawing.geometry import Rect
from learnscope.ui.widgets.card import card
from learnscope.ui.widgets.gui import Control, Gui


class _Drawn(NamedTuple):
    rect: Rect
    sheet: Canvas
    controls: list[Control]


def in_turn(gui: Gui, name: str, rect: Rect, draw: Callable[[Rect], object]) -> None:
    """A card, and what `draw` puts inside it. Or else its picture from a few frames ago."""
    canvas = gui.canvas
    kept: dict[str, _Drawn] = gui.remember("redraw cache", dict)
    if not gui.quiet_frames:
        kept.clear()
        with card(gui, rect, name) as inside:
            draw(inside)
        return
    last = kept.get(name)
    turn = list(kept).index(name) if name in kept else None
    if last and last.rect == rect and turn != gui.quiet_frames % max(len(kept), 3):
        canvas.paste(last.sheet, rect)
        gui.cards[name] = rect.copy()
        gui.controls += last.controls
        return
    first = len(gui.controls)
    with card(gui, rect, name) as inside:
        draw(inside)
    kept[name] = _Drawn(rect.copy(), canvas.copy(rect), gui.controls[first:])
