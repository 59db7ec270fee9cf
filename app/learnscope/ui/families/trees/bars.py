"""Bars: labelled ones on tracks of one length, and one that is shared out among the classes."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from learnscope.base.arrays import Ids
from learnscope.ui import theme
from learnscope.ui.drawing.canvas import Canvas
from learnscope.ui.drawing.geometry import Rect
from learnscope.ui.families.trees.naming import classes_among
from learnscope.ui.layout import centred, cut_left, cut_right, cut_top
from learnscope.ui.widgets.gui import Control, Gui

SHORTEST_TRACK = 14


class Bar(NamedTuple):
    name: str
    share: float
    """Of the track."""
    number: str
    colour: theme.Colour | None = None
    """Without one it is grey, and in plain type."""
    on_click: Callable[[], object] | None = None


def draw_bars(gui: Gui, id: str, area: Rect, bars: Sequence[Bar], height: float) -> None:
    """Cut from the top of `area`, each on a line of that height."""
    canvas = gui.canvas
    size = 13 if height >= 22 else 12
    number_width = max(canvas.measure(bar.number, size, True, True) for bar in bars)
    room = min(area.w - number_width - SHORTEST_TRACK - 16, 320)
    names = canvas.names([bar.name for bar in bars], room, size, bold=True)
    name_width = max(canvas.measure(name, size, bold=True) for name in names)
    near = canvas.visible.inflate(0, 60)
    for bar, name in zip(bars, names, strict=True):
        line = cut_top(area, height)
        if not line.colliderect(near):
            continue
        if bar.on_click and gui.add(Control(f"{id}:{bar.name}", line.copy(), bar.on_click)):
            canvas.box(line.inflate(8, 0), None, theme.OUTLINE, 5)
        bold = bar.colour is not None
        canvas.text(name, cut_left(line, name_width, 8).x, line.centery, size, bold=bold)
        right = cut_right(line, number_width, 8).right
        canvas.text(bar.number, right, line.centery, size, bold=bold, align="right", steady=True)
        track = centred(line, line.w, min(0.6 * height, 24))
        canvas.box(track, theme.WELL, radius=4)
        track.w *= min(max(bar.share, 0), 1)
        canvas.box(track, bar.colour or theme.FAINT, radius=4)


def draw_shares(canvas: Canvas, bar: Rect, counts: Ids) -> None:
    each = bar.w / counts.sum()
    for label in classes_among(counts):
        canvas.fill(cut_left(bar, each * counts[label]), theme.class_colour(label))
