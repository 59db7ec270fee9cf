"""One feature's values, class by class."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from learnscope.ui import theme
from learnscope.ui.drawing import shapes
from learnscope.ui.drawing.canvas import Canvas
from learnscope.ui.drawing.geometry import Rect
from learnscope.ui.theme import Colour
from learnscope.ui.views.chart_axes import Axis, Tick, as_percent, draw_chart_axes
from learnscope.workbench.histograms import Histogram

ROW = 13
"""The least height for a row with a name."""
AXIS_HEIGHT = 36
SHARE = "share of the class"


class Group(NamedTuple):
    """A class, or a third of the rows when the label is a measurement."""

    name: str
    colour: Colour


def has_rows(groups: Sequence[Group]) -> bool:
    """Whether each has a row of its own, since so many outlines would be a tangle."""
    return len(groups) > len(theme.CLASSES)


def draw_histogram(canvas: Canvas, area: Rect, tile: Histogram, groups: Sequence[Group]) -> None:
    if tile.column.categories is not None:
        _draw_categories(canvas, area, tile, groups)
    elif has_rows(groups):
        _draw_rows(canvas, area, tile, groups)
    else:
        _draw_outlines(canvas, area, tile, groups)


def _values(tile: Histogram) -> Axis:
    pad = 0 if tile.high > tile.low else max(abs(tile.high) / 2, 1)
    return Axis("", tile.low - pad, tile.high + pad)


def _named_rows(canvas: Canvas, names: Sequence[str], room: float) -> Axis:
    """From the top down, at heights 0, −1, −2 and so on."""
    marks = [Tick(-at, name) for at, name in enumerate(canvas.names(names, room, 11))]
    return Axis("", 0.5 - max(len(names), 1), 0.5, marks=marks)


def _draw_outlines(canvas: Canvas, area: Rect, tile: Histogram, groups: Sequence[Group]) -> None:
    across = _values(tile)
    top = max(float(tile.shares.max()), 0.01) * (1 + 12 / area.h)  # with room for a mark
    camera = draw_chart_axes(canvas, area, across, Axis(SHARE, 0, top, as_percent))
    edges = np.linspace(across.low, across.high, tile.shares.shape[1] + 1)
    for label, (group, shares) in enumerate(zip(groups, tile.shares, strict=True)):
        xs, ys = camera.to_screen(np.repeat(edges, 2), np.pad(np.repeat(shares, 2), 1))
        nudge = (label - len(groups) / 2) * 0.8  # so that equal outlines do not hide each other
        canvas.curve(np.column_stack([xs, ys]) + nudge, group.colour, 1.8)
        if shares.any():
            peak = int(shares.argmax())
            x, y = camera.to_screen(float(edges[peak : peak + 2].mean()), float(shares[peak]))
            canvas.symbol(shapes.mark(label, group.colour), (x, y - 5), 12)


def _draw_rows(canvas: Canvas, area: Rect, tile: Histogram, groups: Sequence[Group]) -> None:
    """Each class's bars are scaled to its own tallest."""
    across = _values(tile)
    rows = _named_rows(canvas, [group.name for group in groups], 0.5 * area.w)
    camera = draw_chart_axes(canvas, area, across, rows)
    plot = camera.rect
    width = plot.w / tile.shares.shape[1]
    tallest = plot.h / len(groups) - 2
    for label, (group, shares) in enumerate(zip(groups, tile.shares, strict=False)):
        y = camera.to_screen(across.low, float(-label))[1]
        for at in np.flatnonzero(shares).tolist():
            height = max(tallest * shares[at] / shares.max(), 1)
            canvas.fill(Rect(plot.x + at * width, y - height / 2, width, height), group.colour)


def _draw_categories(canvas: Canvas, area: Rect, tile: Histogram, groups: Sequence[Group]) -> None:
    """A row for each category, so that its name has room. Each class's mark is at its share."""
    names = tile.column.categories or ()
    most = max(int((area.h - AXIS_HEIGHT) // ROW), 1)
    commonest = np.argsort(-tile.shares.sum(axis=0)[: len(names)], kind="stable")
    shown = np.sort(commonest[:most]).tolist()
    name = SHARE
    if len(shown) < len(names):
        name = f"share of the class, in {len(shown)} of {len(names):,}"
    shares = tile.shares[:, shown]
    across = Axis(name, 0, 1.08 * float(shares.max(initial=0.01)), as_percent)
    rows = _named_rows(canvas, [names[at] for at in shown], 0.5 * area.w)
    camera = draw_chart_axes(canvas, area, across, rows)
    spread = min(0.7 * camera.rect.h / max(len(shown), 1), 10 * len(groups))
    for label, group in enumerate(groups):
        aside = spread * ((label + 0.5) / len(groups) - 0.5)
        for row, share in enumerate(shares[label].tolist()):
            x, y = camera.to_screen(share, float(-row))
            if not has_rows(groups):
                canvas.fill(Rect(camera.rect.x, y + aside - 1, x - camera.rect.x, 2), group.colour)
            if share:
                canvas.symbol(shapes.mark(label, group.colour), (x, y + aside), 11)
