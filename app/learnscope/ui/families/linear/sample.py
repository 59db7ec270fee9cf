"""The sample of this step on the plane: ringed, and marked right or wrong as its card marks it."""

import math

import numpy as np

from learnscope.models.linear.records import LinearStep
from learnscope.ui import theme
from learnscope.ui.drawing import shapes
from learnscope.ui.drawing.canvas import Canvas
from learnscope.ui.drawing.geometry import Point, Rect, Vector
from learnscope.ui.families.linear.view_state import TypedSample
from learnscope.ui.views.camera import Camera
from learnscope.ui.views.dots import dot_size
from learnscope.ui.views.projection import Projection
from learnscope.ui.views.tags import Tags
from learnscope.workbench.playback.frame import Side

RING = 13
MOST_SEARCHED = 5_000
"""Rows."""


def place_of_sample(camera: Camera, view: Projection, side: Side, step: LinearStep) -> Point | None:
    """On screen, if it is in view."""
    points = side.points
    row_id = 0.0
    if not view.is_numeric and len(points.ids) <= MOST_SEARCHED:  # find where it was spread to
        is_same = (points.inputs == step.inputs).all(axis=1) & (points.labels == step.label)
        same = np.flatnonzero(is_same & (points.parts == 0))
        row_id = float(points.ids[same[0]]) if len(same) else 0.0
    xs, ys = view.locate(step.inputs[None], row_id)
    x = float(xs[0])
    y = float(ys[0])
    return camera.to_screen(x, y) if camera.contains(x, y) else None


def draw_sample(
    canvas: Canvas, tags: Tags, camera: Camera, side: Side, step: LinearStep, place: Point
) -> None:
    """Over its own dot, which like the others is judged by the weights after the step."""
    colour = theme.WRONG if step.mistake else theme.RIGHT
    size = dot_size(camera, side, len(side.points.ids))
    mark = shapes.mark(step.label, colour, hollow=step.mistake)
    canvas.symbols({0: mark}, [0], np.array([place[0]]), np.array([place[1]]), size)
    canvas.disc(place, RING, None, theme.ACCENT)
    tags.keep_clear(Rect(*place, 0, 0).inflate(2 * RING, 2 * RING))


def explain_mark(tags: Tags, side: Side, step: LinearStep, place: Point) -> None:
    """Where the line on the plot seems to contradict the sample's mark, say why."""
    is_wrong_now = side.model.predict(step.inputs[None])[0] != step.label
    if is_wrong_now == step.mistake:
        return
    if step.kept:
        words = "wrong for the plain rule" if step.mistake else "right for the plain rule"
    else:
        words = "wrong before this update" if step.mistake else "right before this update"
    tags.put(words, place, Vector(0, -1), theme.INK, gap=RING + 4, edge=theme.ACCENT)


def draw_typed(
    canvas: Canvas,
    tags: Tags,
    camera: Camera,
    view: Projection,
    sample: TypedSample,
    ringed: Point | None,
) -> None:
    """Where the sample that is being typed would fall."""
    x = sample.cells.get(view.x.name, 0.0)
    y = sample.cells.get(view.y.name, 0.0)
    place = camera.to_screen(x, y)
    was_just_taken = ringed is not None and math.dist(place, ringed) < 1
    if camera.contains(x, y) and not was_just_taken:
        canvas.symbol(shapes.mark(sample.label, theme.ACCENT), place, 14)
        tags.put("next sample", place, Vector(0, 1), theme.ACCENT, gap=12)
