"""A key to a picture: symbols with their meanings, flowed over as many lines as they need."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from learnscope.ui import theme
from learnscope.ui.drawing.canvas import Canvas
from learnscope.ui.drawing.geometry import Point, Rect
from learnscope.ui.drawing.renderer import Symbol
from learnscope.ui.layout import cut_bottom, cut_right, cut_top
from learnscope.ui.theme import Colour
from learnscope.ui.widgets.gui import Gui
from learnscope.ui.widgets.pager import pager

LINE_HEIGHT = 20
SYMBOL = 21
SPACING = 11
PAGER_WIDTH = 76
PAGE_LINES = 3
MOST_SHARE = 0.2
"""Of the height, for a key that is shown whole."""


class Entry(NamedTuple):
    draw: Callable[[Canvas, Point], None]
    """Draws its symbol about a point."""
    label: str
    reserved: float = 0
    """Room for a label that keeps changing, and must not move the plot by rewrapping."""


class Pen(NamedTuple):
    colour: Colour
    width: float
    dashes: tuple[float, float] | None = None

    def sample(self, canvas: Canvas, centre: Point) -> None:
        x, y = centre
        canvas.curve(np.array([(x - 9, y), (x + 8, y)]), *self)


def mark_entry(symbol: Symbol, label: str) -> Entry:
    return Entry(lambda canvas, at: canvas.symbol(symbol, (at[0] + 3, at[1]), 12), label)


def width_of(canvas: Canvas, line: Sequence[Entry], size: float) -> float:
    words = sum(entry.reserved or canvas.measure(entry.label, size) for entry in line)
    return words + (SYMBOL + SPACING) * len(line) - SPACING


def flowed(
    canvas: Canvas, entries: Sequence[Entry], width: float, size: float
) -> list[list[Entry]]:
    labels = canvas.names([entry.label for entry in entries], width - SYMBOL, size)
    lines: list[list[Entry]] = []
    left = 0.0
    for whole, label in zip(entries, labels, strict=True):
        entry = whole._replace(label=label)
        needed = width_of(canvas, [entry], size)
        if needed > left:
            lines.append([])
            left = width
        lines[-1].append(entry)
        left -= needed + SPACING
    return lines


def draw_line(canvas: Canvas, line: Sequence[Entry], x: float, y: float, size: float) -> None:
    for entry in line:
        entry.draw(canvas, (x + 8, y))
        canvas.text(entry.label, x + SYMBOL, y, size, theme.MUTED)
        x += width_of(canvas, [entry], size) + SPACING


def draw_key(gui: Gui, id: str, area: Rect, entries: Sequence[Entry], *, below: bool) -> None:
    """Cut from the bottom of `area`, or its top. A key that would eat the picture has pages."""
    canvas = gui.canvas
    cut = partial(cut_bottom if below else cut_top, area)
    lines = flowed(canvas, entries, area.w, 12)
    centred = below and len(lines) <= PAGE_LINES
    if len(lines) <= max(MOST_SHARE * area.h / LINE_HEIGHT, PAGE_LINES):
        strip = cut(LINE_HEIGHT * len(lines))
    else:
        strip = cut(LINE_HEIGHT * PAGE_LINES)
        buttons = cut_right(strip, PAGER_WIDTH, 4)
        lines = flowed(canvas, entries, strip.w, 12)
        pages = [lines[at : at + PAGE_LINES] for at in range(0, len(lines), PAGE_LINES)]
        titles = [f"{at + 1}/{len(pages)}" for at in range(len(pages))]
        lines = pages[pager(gui, id, buttons.move(0, 2), titles)]
    for line in lines:
        x = strip.centerx - width_of(canvas, line, 12) / 2 if centred else strip.x
        draw_line(canvas, line, x, cut_top(strip, LINE_HEIGHT).centery + 2, 12)
