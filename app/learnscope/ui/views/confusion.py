"""A confusion matrix: the rows of each true class, counted by the class that was predicted."""

import math
from typing import NamedTuple

import numpy as np

from learnscope.base.arrays import Ids
from learnscope.ui import theme
from learnscope.ui.drawing import shapes
from learnscope.ui.drawing.canvas import Canvas
from learnscope.ui.drawing.geometry import Rect
from learnscope.ui.layout import cut_left, cut_top
from learnscope.workbench.text.wording import class_name

MOST_CLASSES = 40
MARK = 16
LONGEST_NAME = 220
WIDEST_CELL = 96


class Widths(NamedTuple):
    names: float
    """Of the rows' headers."""
    counts: float
    """The least for a cell."""
    headed: float
    """For a cell whose column is headed by its class's name."""


def widths_for(canvas: Canvas, counts: Ids, classes: tuple[str, ...]) -> Widths:
    widest = max(canvas.measure(class_name(classes, label), 12) for label in _largest(counts))
    # By the size of the largest class, so that nothing moves as the counts change.
    cell = canvas.measure(f"{counts.sum(axis=1).max():,}", 12, bold=True, steady=True) + 7
    names = max(min(widest, LONGEST_NAME) + MARK + 6, 60)
    return Widths(names, max(cell, 18), max(cell, widest + 6))


def _largest(counts: Ids) -> list[int]:
    return sorted(np.argsort(-counts.sum(axis=1), kind="stable")[:MOST_CLASSES].tolist())


def draw_confusion(canvas: Canvas, area: Rect, counts: Ids, classes: tuple[str, ...]) -> None:
    """Cut from the top of `area`. Columns that do not fit go on below."""
    shown = _largest(counts)
    if len(shown) < len(classes):
        canvas.prose(
            area, f"The {len(shown)} largest of {len(classes):,} classes.", 12, theme.MUTED
        )
    widths = widths_for(canvas, counts, classes)
    widths = widths._replace(names=min(widths.names, 0.55 * area.w))
    room = area.w - widths.names
    blocks = math.ceil(len(shown) / max(room // widths.counts, 1))
    across = math.ceil(len(shown) / blocks)
    cell = min(room / across, max(WIDEST_CELL, widths.headed))
    for first in range(0, len(shown), across):
        guesses = shown[first : first + across]
        _draw_header(canvas, area, widths, cell, guesses, classes)
        _draw_rows(canvas, area, widths, cell, shown, guesses, counts, classes)
        cut_top(area, 8)


def _draw_header(
    canvas: Canvas,
    area: Rect,
    widths: Widths,
    cell: float,
    guesses: list[int],
    classes: tuple[str, ...],
) -> None:
    """Each class's mark, as beside its row, and its name too if there is room."""
    left = area.x + widths.names
    y = cut_top(area, 16).centery
    canvas.text("predicted", left + cell * len(guesses) / 2, y, 11, theme.MUTED, align="centre")
    if cell >= widths.headed:
        y = cut_top(area, 16).centery
        for at, label in enumerate(guesses):
            canvas.text(class_name(classes, label), left + cell * (at + 0.5), y, 12, align="centre")
    y = cut_top(area, 17).centery
    canvas.text("true class", left - 4, y, 11, theme.MUTED, align="right")
    for at, label in enumerate(guesses):
        canvas.symbol(shapes.class_mark(label), (left + cell * (at + 0.5), y), 12)


def _draw_rows(
    canvas: Canvas,
    area: Rect,
    widths: Widths,
    cell_width: float,
    labels: list[int],
    guesses: list[int],
    counts: Ids,
    classes: tuple[str, ...],
) -> None:
    few = len(labels) <= 10
    names = [class_name(classes, label) for label in labels]
    for label, name in zip(labels, canvas.names(names, widths.names - MARK - 5, 12), strict=True):
        line = cut_top(area, min(max(0.42 * cell_width, 26), 40) if few else 20)
        if not line.colliderect(canvas.visible):
            continue
        header = cut_left(line, widths.names)
        canvas.text(name, header.right - MARK - 5, line.centery, 12, align="right")
        canvas.symbol(shapes.class_mark(label), (header.right - 10, line.centery), 12)
        size = max(int(counts[label].sum()), 1)
        for guess, count in zip(guesses, counts[label, guesses].tolist(), strict=True):
            cell = cut_left(line, cell_width).inflate(-2, -2)
            right = guess == label
            tint = theme.mix(theme.RIGHT if right else theme.WRONG, 0.1 + 0.35 * count / size)
            canvas.box(cell, tint if count else theme.WELL, radius=4 if few else 2)
            if count or few or right:  # among many classes, zeros would hide the mistakes
                ink = theme.INK if count else theme.FAINT
                canvas.text(f"{count:,}", *cell.center, 12, ink, bold=right, align="centre")
