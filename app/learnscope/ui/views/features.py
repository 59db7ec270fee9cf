"""Picking features: a histogram of each, class by class, with a box to tick."""

from functools import partial

import numpy as np

from learnscope.base.errors import InputError
from learnscope.data.catalogue import is_generated
from learnscope.ui import theme
from learnscope.ui.drawing import shapes
from learnscope.ui.drawing.canvas import Canvas
from learnscope.ui.drawing.geometry import Rect
from learnscope.ui.layout import columns, cut_bottom, cut_left, cut_right, cut_top
from learnscope.ui.widgets.buttons import checkbox
from learnscope.ui.widgets.gui import Gui
from learnscope.ui.widgets.scroll import scrolling
from learnscope.workbench.context import Context
from learnscope.workbench.histograms import THIRDS, Histogram, histograms
from learnscope.workbench.playback.frame import Side
from learnscope.workbench.text.wording import brief, class_name

TILE_HEIGHT = 148
MOST_CLASSES = 8


def draw_features(gui: Gui, context: Context, area: Rect, side: Side) -> None:
    canvas = gui.canvas
    start = side.start
    dataset = start.prepared.dataset
    pickable = not is_generated(side.experiment.data.source)
    hint = "The less the classes overlap, the better a feature tells them apart."
    hint += " Tick the ones to learn from." if pickable else " These are the points as generated."
    canvas.prose(area, hint, 12, theme.MUTED, gap=2)
    line = cut_top(area, 22, 4)
    classes = dataset.classes or THIRDS
    for label in range(min(len(classes), MOST_CLASSES)):
        if line.w > 50:
            _mark(canvas, label, *cut_left(line, 14, 3).center)
            name = class_name(classes, label)
            cut_left(line, canvas.text(name, line.x, line.centery, 12, room=min(line.w, 130)), 14)

    def toggle(name: str, order: list[str]) -> None:
        chosen = [other for other in order if (other in dataset.features) != (other == name)]
        if not chosen:
            raise InputError("At least one feature is needed. Tick another first.")
        context.commands.change({"data.features": chosen})

    tiles = context.background.get("histograms", start.prepared, lambda: histograms(start)) or []
    order = [tile.column.name for tile in tiles]
    across = max(int(area.w // 260), 2)
    with scrolling(gui, "features", area) as content:
        for first in range(0, len(tiles), across):
            row = cut_top(content, TILE_HEIGHT, 10)
            # A row just out of sight is drawn too, so that Tab can reach it.
            if not row.colliderect(area.inflate(0, 2 * TILE_HEIGHT)):
                continue
            for rect, tile in zip(
                columns(row, across, 10), tiles[first : first + across], strict=False
            ):
                canvas.box(rect, theme.CARD, theme.BORDER)
                inside = rect.inflate(-20, -12)
                name = tile.column.name
                title = cut_top(inside, 22, 4)
                alone = f"{tile.alone:.0%} alone"
                canvas.text(
                    alone,
                    cut_right(title, 62, 2).right,
                    title.centery,
                    11,
                    theme.MUTED,
                    align="right",
                )
                if pickable:
                    checkbox(
                        gui,
                        f"feature:{name}",
                        title,
                        name,
                        name in dataset.features,
                        partial(toggle, name, order),
                    )
                else:
                    canvas.text(name, title.x, title.centery, bold=True)
                _paste_histogram(gui, inside.inflate(12, 4), tile)


def _mark(canvas: Canvas, label: int, x: float, y: float) -> None:
    canvas.symbol(shapes.mark(label, theme.class_colour(label)), (x, y), 12)


def _paste_histogram(gui: Gui, rect: Rect, tile: Histogram) -> None:
    """Painted once, since a histogram does not change as a model learns."""
    canvas = gui.canvas
    sheets: dict[object, Canvas] = gui.remember("histograms", dict)
    key = (tile, rect.size, canvas.medium)
    if key not in sheets:
        if len(sheets) >= 96:
            del sheets[next(iter(sheets))]  # the oldest
        sheets[key] = canvas.sheet(rect.size)
        _draw_histogram(sheets[key], sheets[key].rect.inflate(-12, -4), tile)
    canvas.paste(sheets[key], rect)


def _draw_histogram(canvas: Canvas, area: Rect, tile: Histogram) -> None:
    footer = cut_bottom(area, 14, 3)
    shares = tile.shares[:MOST_CLASSES]
    heights = shares / max(shares.max(), 1e-9) * (area.h - 10)
    edges = np.linspace(area.left, area.right, shares.shape[1] + 1)
    canvas.rule(area.x, area.bottom, area.w)
    for label, height in enumerate(heights):
        xs = np.repeat(edges, 2)
        ys = area.bottom - np.pad(np.repeat(height, 2), 1)
        # Nudged apart, so that equal outlines do not hide each other.
        canvas.curve(
            np.column_stack([xs, ys]) + (label - len(heights) / 2) * 0.8,
            theme.class_colour(label),
            1.8,
        )
        if height.any():
            peak = int(height.argmax())
            _mark(canvas, label, edges[peak : peak + 2].mean(), area.bottom - height[peak] - 5)
    names = tile.column.categories
    if names is None:
        canvas.text(brief(tile.low), footer.x, footer.centery, 11, theme.MUTED)
        canvas.text(brief(tile.high), footer.right, footer.centery, 11, theme.MUTED, align="right")
    elif 0 < len(names) <= 6:
        for cell, name in zip(columns(footer, len(names)), names, strict=True):
            canvas.text(name, *cell.center, 11, theme.MUTED, align="centre", room=cell.w - 2)
    else:
        canvas.text(f"{len(names)} categories", *footer.center, 11, theme.MUTED, align="centre")
