"""Grid lines, tick labels and axis names."""

import math

from learnscope.data.dataset import Column
from learnscope.ui import theme
from learnscope.ui.drawing.canvas import Canvas
from learnscope.ui.views.camera import Camera, ticks
from learnscope.ui.views.projection import NO_AXIS, Projection
from learnscope.workbench.text.wording import brief

Marks = list[tuple[float, str]]


def _marks(column: Column, low: float, high: float, most: float) -> Marks:
    if column.categories is None:
        values = ticks(low, high, most)
        step = values[1] - values[0] if len(values) > 1 else high - low
        digits = max(math.ceil(math.log10(max(abs(low), abs(high)) / step)) + 1, 5)
        return [
            (value, brief(value, digits if abs(value) < 1e5 or digits > 5 else 3))
            for value in values
        ]
    names = {-1: "missing", **dict(enumerate(column.categories))}
    shown = [(float(at), name) for at, name in names.items() if low <= at <= high]
    return [] if column is NO_AXIS else shown[:: max(math.ceil(len(shown) / (1.5 * most + 1)), 1)]


Axes = tuple[Column, Column]
BELOW = 34
"""The room that labels need under a plot."""


def _both_marks(camera: Camera, axes: Axes) -> tuple[Marks, Marks]:
    return (
        _marks(axes[0], camera.left, camera.right, max(camera.rect.w / 60, 3)),
        _marks(axes[1], camera.bottom, camera.top, max(camera.rect.h / 56, 3)),
    )


def _grid_offset(column: Column) -> float:
    return 0 if column.categories is None else 0.5


def draw_grid(canvas: Canvas, camera: Camera, axes: Axes) -> None:
    """Through the numbers, but between the categories."""
    rect = camera.rect
    across, up = _both_marks(camera, axes)
    for value, _ in across:
        x = camera.to_screen(value + _grid_offset(axes[0]), camera.top)[0]
        canvas.rule(min(x, rect.right), rect.top, rect.h, theme.GRID, upright=True)
    for value, _ in up:
        y = camera.to_screen(camera.left, value + _grid_offset(axes[1]))[1]
        canvas.rule(rect.left, max(y, rect.top - 1), rect.w, theme.GRID)


def margin(canvas: Canvas, view: Projection) -> float:
    """The room that labels need on the left."""
    if view.is_generated:
        return 44
    if view.y.categories is None:
        return 58
    return 20 if view.y is NO_AXIS else 84


def draw_labels(canvas: Canvas, camera: Camera, axes: Axes, left: float | None) -> None:
    """With no room on the `left`, the y axis goes unlabelled."""
    rect = camera.rect
    across, up = _both_marks(camera, axes)
    canvas.box(rect, None, theme.GRID, 0)
    for value, label in across:
        x = camera.to_screen(value, camera.top)[0]
        room = rect.w / len(across) - 4
        canvas.text(label, x, rect.bottom + 11, 11, theme.MUTED, align="centre", room=max(room, 40))
    canvas.text(
        axes[0].name,
        rect.centerx,
        rect.bottom + BELOW - 8,
        12,
        theme.MUTED,
        align="centre",
        room=rect.w,
    )
    if left is None:
        return
    for value, label in up:
        y = camera.to_screen(camera.left, value)[1]
        canvas.text(label, rect.left - 6, y, 11, theme.MUTED, align="right", room=left - 14)
    if len(axes[1].name) == 1:
        canvas.text(axes[1].name, rect.left - left + 2, rect.centery - 1, 12, theme.MUTED)
    else:
        canvas.upright_text(axes[1].name, (rect.left - left + 3, rect.centery), 12, rect.h)
