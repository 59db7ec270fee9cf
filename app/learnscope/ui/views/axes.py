"""The axes of a plane, whose columns may hold numbers or categories."""

import math
from itertools import pairwise

from learnscope.data.dataset import Column
from learnscope.ui import theme
from learnscope.ui.drawing.canvas import Canvas
from learnscope.ui.views.camera import Camera
from learnscope.ui.views.chart_axes import (
    Axis,
    Tick,
    draw_ticks_across,
    draw_ticks_up,
    fitting_ticks,
)
from learnscope.ui.views.projection import NO_AXIS, Projection

Axes = tuple[Column, Column]
BELOW = 34
"""The room that labels need under a plot."""
BESIDE_LABELS = 22
"""The room on the left for an axis's name and its ticks."""
LONGEST_CATEGORY = 130


def _categories(column: Column, low: float, high: float, most: float) -> list[Tick]:
    if column is NO_AXIS:
        return []
    names = {-1: "missing", **dict(enumerate(column.categories or ()))}
    shown = [Tick(float(at), name) for at, name in names.items() if low <= at <= high]
    return shown[:: max(math.ceil(len(shown) / max(most, 2)), 1)]


def _ticks_across(canvas: Canvas, camera: Camera, column: Column) -> list[Tick]:
    width = camera.rect.w
    if column.categories is None:
        return fitting_ticks(canvas, Axis("", camera.left, camera.right), width)
    marks = _categories(column, camera.left, camera.right, width / 40)
    if len(marks) < 2:
        return _shortened(canvas, marks, width)
    spacing = (marks[1].value - marks[0].value) * width / (camera.right - camera.left)
    widths = [canvas.measure(mark.label, 11) for mark in marks]
    if all((one + other) / 2 + 4 <= spacing for one, other in pairwise(widths)):
        return marks
    return _shortened(canvas, marks, spacing - 5)


def _ticks_up(camera: Camera, column: Column) -> list[Tick]:
    if column.categories is None:
        return Axis("", camera.bottom, camera.top).ticks(max(camera.rect.h / 56, 3))
    return _categories(column, camera.bottom, camera.top, camera.rect.h / 13)


def _shortened(canvas: Canvas, marks: list[Tick], room: float) -> list[Tick]:
    labels = canvas.names([mark.label for mark in marks], room, 11)
    return [Tick(mark.value, label) for mark, label in zip(marks, labels, strict=True)]


def _grid_offset(column: Column) -> float:
    return 0 if column.categories is None else 0.5


def draw_grid(canvas: Canvas, camera: Camera, axes: Axes) -> None:
    """Through the numbers, but between the categories."""
    rect = camera.rect
    for value, _ in _ticks_across(canvas, camera, axes[0]):
        x = camera.to_screen(value + _grid_offset(axes[0]), camera.top)[0]
        canvas.rule(min(x, rect.right), rect.top, rect.h, theme.GRID, upright=True)
    for value, _ in _ticks_up(camera, axes[1]):
        y = camera.to_screen(camera.left, value + _grid_offset(axes[1]))[1]
        canvas.rule(rect.left, max(y, rect.top - 1), rect.w, theme.GRID)


def margin(canvas: Canvas, view: Projection) -> float:
    """The room that labels need on the left."""
    if view.is_generated:
        return 44
    if view.y is NO_AXIS:
        return 20
    _, bottom, _, top = view.home
    if view.y.categories is None:
        marks = Axis("", bottom, top).ticks(12)
    else:
        marks = _categories(view.y, bottom, top, 100)
    widest = max((canvas.measure(mark.label, 11) for mark in marks), default=0)
    return BESIDE_LABELS + min(max(widest, 34), LONGEST_CATEGORY)


def draw_labels(canvas: Canvas, camera: Camera, axes: Axes, left: float | None) -> None:
    """With no room on the `left`, the y axis goes unlabelled."""
    rect = camera.rect
    across, up = axes
    canvas.box(rect, None, theme.GRID, 0)
    draw_ticks_across(canvas, camera, _ticks_across(canvas, camera, across), rect.inflate(14, 0))
    y = rect.bottom + BELOW - 8
    canvas.text(across.name, rect.centerx, y, 12, theme.MUTED, align="centre", room=rect.w)
    if left is None:
        return
    marks = _ticks_up(camera, up)
    if up.categories is not None:
        marks = _shortened(canvas, marks, left - BESIDE_LABELS + 1)
    draw_ticks_up(canvas, camera, marks, rect.left - left - 8)
    # Zoomed far in, the numbers grow long. They take the name's place, and are never cut.
    widest = max((canvas.measure(mark.label, 11) for mark in marks), default=0)
    if widest > left - 12:
        return
    if len(up.name) == 1:
        canvas.text(up.name, rect.left - left + 2, rect.centery - 1, 12, theme.MUTED)
    else:
        canvas.upright_text(up.name, (rect.left - left + 3, rect.centery), 12, rect.h)
