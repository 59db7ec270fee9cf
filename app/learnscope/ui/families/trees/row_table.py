"""A table's columns, each as wide as its words, and as many of them as fit."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from learnscope.ui import theme
from learnscope.ui.drawing.canvas import Canvas
from learnscope.ui.drawing.geometry import Rect
from learnscope.ui.layout import cut_left

GAP = 6
HEADING_SIZE = 11
HEADING_LINE = 13
MOST_HEADING_LINES = 3
WIDEST = 130


@dataclass
class TableColumn:
    name: str
    cells: list[str]
    """Of the rows that are in sight."""
    width: float
    bold: bool


def _heading_width(canvas: Canvas, name: str) -> float:
    """A long name takes more lines, broken between its words, so that more columns fit."""
    words = re.findall(r"[^\s_]+_?", name)
    width = max((canvas.measure(word, HEADING_SIZE) + 1 for word in words), default=1)
    while width < WIDEST and len(canvas.lines(name, width, HEADING_SIZE)) > MOST_HEADING_LINES:
        width += 12
    return min(width, WIDEST)


def headings_for(canvas: Canvas, names: Sequence[str]) -> list[str]:
    """Shortened only where even several lines would not hold them."""
    return canvas.names(names, 2 * WIDEST, HEADING_SIZE)


def heading_height(canvas: Canvas, names: Iterable[str]) -> float:
    """The most that these can need."""
    lines = [canvas.lines(name, _heading_width(canvas, name), HEADING_SIZE) for name in names]
    return HEADING_LINE * max(map(len, lines)) + 4


def column_of(
    canvas: Canvas, name: str, cells: list[str], size: int, bold: bool = False
) -> TableColumn:
    cells = canvas.names(cells, WIDEST, size, bold)
    widest = max((canvas.measure(cell, size, bold) for cell in cells), default=0)
    return TableColumn(name, cells, max(widest, _heading_width(canvas, name)), bold)


def spread(canvas: Canvas, columns: list[TableColumn], line: Rect) -> list[Rect]:
    """Where each goes on a line. Spare room unwraps the headings, and then parts the columns."""
    spare = line.w - sum(column.width for column in columns) - GAP * (len(columns) - 1)
    wishes = [max(canvas.measure(each.name, HEADING_SIZE) + 1 - each.width, 0) for each in columns]
    granted = min(spare / (sum(wishes) or 1), 1) if spare > 0 else 0
    gap = GAP + min(max(spare - granted * sum(wishes), 0) / len(columns), 80)
    line = line.copy()
    return [
        cut_left(line, column.width + granted * wish, gap)
        for column, wish in zip(columns, wishes, strict=True)
    ]


def draw_headings(canvas: Canvas, columns: list[TableColumn], places: list[Rect]) -> None:
    for column, place in zip(columns, places, strict=True):
        lines = canvas.lines(column.name, place.w, HEADING_SIZE)
        y = place.bottom - 2 - HEADING_LINE * (len(lines) - 0.5)
        for line in lines:
            canvas.text(line, place.x, y, HEADING_SIZE, theme.MUTED)
            y += HEADING_LINE
