"""Any model on the plane, from its predictions and scores alone."""

from collections.abc import Callable, Iterator
from functools import cache

import numpy as np

from learnscope.base.arrays import Bytes, Floats, Targets
from learnscope.models.model import Model
from learnscope.ui import theme
from learnscope.ui.drawing.canvas import Canvas
from learnscope.ui.theme import Colour
from learnscope.ui.views import axes
from learnscope.ui.views.camera import Camera
from learnscope.ui.views.decision_map import TINT, Painter, draw_map
from learnscope.ui.views.projection import Projection
from learnscope.ui.views.shading import class_colours, signed_colours
from learnscope.workbench.context import Context
from learnscope.workbench.playback.frame import Side


def map_layers(
    canvas: Canvas, context: Context, at: int, camera: Camera, view: Projection, side: Side
) -> Iterator[None]:
    if view.is_curve:
        axes.draw_grid(canvas, camera, (view.x, view.y))
    else:
        threshold = context.display.threshold
        paint = _painter(side, view, threshold)
        state = (side.version, threshold)
        draw_map(canvas, context, f"plane:{at}", camera, view, state, 2 * side.model.cost, paint)
    yield
    if view.is_curve:
        draw_fitted(canvas, camera, view, side.model.predict, theme.LEARNED, 2.4)


def draw_fitted(
    canvas: Canvas,
    camera: Camera,
    view: Projection,
    predict: Callable[[Floats], Targets],
    colour: Colour,
    width: float,
) -> None:
    """The curve of a regression on one feature."""
    xs = np.linspace(camera.left, camera.right, 300)
    x, y = camera.to_screen(xs, np.asarray(predict(view.inputs_at(xs, xs)), np.float64))
    canvas.curve(np.column_stack([x, np.clip(np.nan_to_num(y), -500, 5000)]), colour, width)


def _leads(model: Model, inputs: Floats) -> Floats:
    """By how much the best class beats the next, in each row."""
    ranked = np.sort(np.nan_to_num(model.scores(inputs), posinf=1e300, neginf=-1e300), axis=1)
    return np.asarray(ranked[:, -1] - ranked[:, -2])


def _painter(side: Side, view: Projection, threshold: bool) -> Painter:
    model = side.model

    @cache
    def full_lead() -> float:
        """The lead that gets the full colour. Raw scores have no scale but that of the data."""
        some = side.points.inputs[:: len(side.points.inputs) // 200 + 1]
        if model.scores_are_shares or not len(some):
            return 1.0
        return float(np.median(_leads(model, some))) or 1.0

    def paint(inputs: Floats) -> Bytes:
        answers = model.predict(inputs)
        if not side.classes:
            return signed_colours(view.levels(answers), TINT)
        if threshold or len(side.classes) < 2:
            return class_colours(answers, np.full(len(inputs), 0.7 * TINT))
        sureness = np.minimum(_leads(model, inputs), full_lead()) / full_lead()
        return class_colours(answers, TINT * sureness)

    return paint
