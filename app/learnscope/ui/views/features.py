"""Picking features: a histogram of each, class by class, with a box to tick."""

import math
from collections.abc import Callable, Sequence
from functools import partial

from learnscope.base.errors import InputError
from learnscope.data.catalogue import is_generated
from learnscope.ui import theme
from learnscope.ui.drawing import shapes
from learnscope.ui.drawing.canvas import Canvas
from learnscope.ui.drawing.geometry import Rect
from learnscope.ui.layout import columns, cut_top
from learnscope.ui.views.histogram import AXIS_HEIGHT, ROW, Group, draw_histogram, has_rows
from learnscope.ui.views.key import draw_key, mark_entry
from learnscope.ui.widgets.buttons import checkbox
from learnscope.ui.widgets.gui import Gui
from learnscope.ui.widgets.scroll import scrolling
from learnscope.workbench.context import Context
from learnscope.workbench.histograms import THIRDS, Histogram, histograms
from learnscope.workbench.playback.frame import Side
from learnscope.workbench.text.wording import class_name

GAP = 10
LEAST_HEIGHT = 168
TITLE_HEIGHT = 26
ALONE_WIDTH = 64
BOX_WIDTH = 25
MOST_CLASSES = 54
MOST_SHEETS = 96


def _groups(classes: tuple[str, ...]) -> list[Group]:
    if not classes:
        colours = (theme.NEGATIVE, theme.GREY, theme.POSITIVE)
        return [Group(name, colour) for name, colour in zip(THIRDS, colours, strict=True)]
    labels = range(min(len(classes), MOST_CLASSES))
    return [Group(class_name(classes, label), theme.class_colour(label)) for label in labels]


def draw_features(gui: Gui, context: Context, area: Rect, side: Side) -> None:
    canvas = gui.canvas
    start = side.start
    dataset = start.prepared.dataset
    pickable = not is_generated(side.experiment.data.source)
    groups = _groups(dataset.classes)
    hint = "The less the classes overlap, the better a feature tells them apart."
    hint += " Tick the ones to learn from." if pickable else " These are the points as generated."
    if len(groups) < len(dataset.classes):
        hint += f" The first {len(groups)} of {len(dataset.classes):,} classes are shown."
    canvas.prose(area, hint, 12, theme.MUTED)
    tiles = context.background.get("histograms", start.prepared, lambda: histograms(start)) or []
    # Rows of numbers name their classes themselves.
    if not has_rows(groups) or any(tile.column.categories is not None for tile in tiles):
        marks = [mark_entry(shapes.mark(at, c), name) for at, (name, c) in enumerate(groups)]
        draw_key(gui, "classes", area, marks, below=False)
    cut_top(area, 8)
    if not tiles:
        return
    order = [tile.column.name for tile in tiles]

    def toggle(name: str) -> None:
        chosen = [other for other in order if (other in dataset.features) != (other == name)]
        if not chosen:
            raise InputError("At least one feature is needed. Tick another first.")
        context.commands.change({"data.features": chosen})

    across, height = _grid(canvas, area, order, groups)
    with scrolling(gui, "features", area) as content:
        for first in range(0, len(tiles), across):
            row = cut_top(content, height, GAP if first + across < len(tiles) else 0)
            # A row just out of sight is drawn too, so that Tab can reach it.
            if not row.colliderect(area.inflate(0, 2 * height)):
                continue
            cells = columns(row, across, GAP)
            room = cells[0].w - 20 - BOX_WIDTH
            labels = canvas.names(order, room, bold=True)
            for at, rect in zip(range(first, len(tiles)), cells, strict=False):
                on_tick = partial(toggle, order[at]) if pickable else None
                used = order[at] in dataset.features
                _draw_title(gui, rect, tiles[at], labels[at], used, on_tick)
                _paste_histogram(gui, rect, tiles[at], groups)


def _grid(
    canvas: Canvas, area: Rect, names: list[str], groups: Sequence[Group]
) -> tuple[int, float]:
    """How many tiles stand side by side, and their height: as large as can all be seen at once."""
    widest = max(canvas.measure(name, bold=True) for name in names[:200])
    least_width = min(max(widest + BOX_WIDTH + ALONE_WIDTH + 22, 210), 420)
    least_height: float = LEAST_HEIGHT
    if has_rows(groups):
        least_width = max(least_width, 380)
        least_height = max(least_height, ROW * len(groups) + TITLE_HEIGHT + AXIS_HEIGHT)
    most_across = min(max(int((area.w + GAP) // (least_width + GAP)), 1), len(names))

    def height(across: int) -> float:
        rows = math.ceil(len(names) / across)
        return min((area.h + GAP) / rows - GAP, 1.05 * area.w / across)

    across = max(range(most_across, 0, -1), key=height)
    if height(across) < least_height:
        return most_across, least_height
    return across, math.floor(height(across))


def _draw_title(
    gui: Gui,
    rect: Rect,
    tile: Histogram,
    label: str,
    used: bool,
    on_tick: Callable[[], None] | None,
) -> None:
    """Frames the tile, and leaves in `rect` the room for its histogram."""
    canvas = gui.canvas
    canvas.box(rect, theme.CARD, theme.BORDER)
    line = cut_top(rect, TITLE_HEIGHT + 4).inflate(-20, -8).move(0, 2)
    if on_tick:
        checkbox(gui, f"feature:{tile.column.name}", line.copy(), label, used, on_tick)
    else:
        canvas.text(label, line.x, line.centery, bold=True)
    if BOX_WIDTH + canvas.measure(label, bold=True) + ALONE_WIDTH > line.w:
        line = cut_top(rect, 14).inflate(-20, 0)
    canvas.text(f"{tile.alone:.0%} alone", line.right, line.centery, 11, theme.MUTED, align="right")


def _paste_histogram(gui: Gui, room: Rect, tile: Histogram, groups: Sequence[Group]) -> None:
    """Painted once, since a histogram does not change as a model learns."""
    canvas = gui.canvas
    rect = room.inflate(-6, -4)
    sheets: dict[object, Canvas] = gui.remember("histograms", dict)
    key = (tile, rect.size, canvas.medium)
    if key not in sheets:
        if len(sheets) >= MOST_SHEETS:
            del sheets[next(iter(sheets))]  # the oldest
        sheet = sheets[key] = canvas.sheet(rect.size)
        draw_histogram(sheet, Rect(7, 6, rect.w - 14, rect.h - 9), tile, groups)
    canvas.paste(sheets[key], rect)
