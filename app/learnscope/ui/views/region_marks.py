"""With more classes than colours, a badge in each region says which class is predicted there."""

import numpy as np

from learnscope.base.arrays import Ids
from learnscope.ui import theme
from learnscope.ui.drawing import shapes
from learnscope.ui.drawing.canvas import Canvas
from learnscope.ui.drawing.geometry import Point
from learnscope.ui.views.camera import Camera
from learnscope.ui.views.projection import Projection
from learnscope.workbench.context import Context
from learnscope.workbench.playback.frame import Side

CELL = 12
"""Pixels. A region must be about three cells wide to get a badge."""
MOST_CELLS = 48
RADIUS = 9.5


def needs_badges(side: Side) -> bool:
    return len(side.classes) > len(theme.CLASSES)


def draw_badge(canvas: Canvas, centre: Point, label: int) -> None:
    canvas.disc(centre, RADIUS, theme.CARD, theme.MUTED, 1)
    canvas.symbol(shapes.class_mark(label), centre, 14)


def draw_region_marks(
    canvas: Canvas, context: Context, at: int, camera: Camera, view: Projection, side: Side
) -> None:
    if not needs_badges(side):
        return
    width, height = (min(max(int(length / CELL), 1), MOST_CELLS) for length in camera.rect.size)

    def work() -> dict[int, Point]:
        xs, ys = camera.grid(width, height)
        labels = np.asarray(side.model.predict(view.inputs_at(xs, ys)), np.int64)
        cells = innermost_cells(labels.reshape(height, width))
        return {label: (float(xs[cell]), float(ys[cell])) for label, cell in cells.items()}

    subject = (side.version, view, camera.bounds, width, height)
    places = context.background.latest(("region marks", at), subject, work) or {}
    for label, (x, y) in places.items():
        if camera.contains(x, y):
            draw_badge(canvas, camera.to_screen(x, y), label)


def innermost_cells(labels: Ids) -> dict[int, int]:
    """For each label, a flat index deep in its region: the last left as the edges are peeled."""
    cells: dict[int, int] = {}
    left = labels
    while (left >= 0).any():
        around = np.pad(left, 1, constant_values=-1)
        inside = np.ones(left.shape, bool)
        for neighbour in (around[:-2, 1:-1], around[2:, 1:-1], around[1:-1, :-2], around[1:-1, 2:]):
            inside &= neighbour == left
        left = np.where(inside, left, -1)
        for label in np.unique(left[left >= 0]).tolist():
            remaining = np.flatnonzero(left == label)
            cells[label] = int(remaining[len(remaining) // 2])
    return cells
