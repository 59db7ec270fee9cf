"""Cards that change slowly take turns to be redrawn, while a run plays and nobody touches it."""

from collections.abc import Callable
from typing import NamedTuple

import pygame
from pygame import FRect

from learnscope.ui.widgets.card import card
from learnscope.ui.widgets.gui import Control, Gui


class _Drawn(NamedTuple):
    rect: FRect
    picture: pygame.Surface
    controls: list[Control]


def in_turn(gui: Gui, name: str, rect: FRect, draw: Callable[[FRect], object]) -> None:
    """A card, and what `draw` puts inside it. Or else its picture from a few frames ago."""
    canvas = gui.canvas
    area = gui.canvas.pixels(rect)
    kept: dict[str, _Drawn] = gui.remember("redraw cache", dict)
    if not gui.quiet_frames:
        kept.clear()
        with card(gui, rect, name) as inside:
            draw(inside)
        return
    last = kept.get(name)
    turn = list(kept).index(name) if name in kept else None
    if last and last.rect == rect and turn != gui.quiet_frames % max(len(kept), 3):
        canvas.surface.blit(last.picture, area)
        canvas.cards[name] = rect.copy()
        gui.controls += last.controls
        return
    first = len(gui.controls)
    with card(gui, rect, name) as inside:
        draw(inside)
    picture = pygame.Surface(area.size, 0, canvas.surface)
    picture.blit(canvas.surface, (0, 0), area)
    kept[name] = _Drawn(rect.copy(), picture, gui.controls[first:])
