"""A network's answers on the plane: a decision map, or for one feature the curve it has fitted."""

from collections.abc import Iterator

import numpy as np

from learnscope.base.arrays import Bytes, Floats
from learnscope.models.network.model import NetworkModel
from learnscope.ui import theme
from learnscope.ui.drawing.canvas import Canvas
from learnscope.ui.family import Stroke
from learnscope.ui.views import axes
from learnscope.ui.views.camera import Camera
from learnscope.ui.views.decision_map import TINT, draw_map
from learnscope.ui.views.projection import Projection
from learnscope.ui.views.shading import class_colours, signed_colours
from learnscope.workbench.context import Context
from learnscope.workbench.playback.frame import Side


def state_of(model: NetworkModel) -> tuple[object, ...]:
    """Equal for models that give the same answers."""
    shape = model.shape
    return (
        model.weights.tobytes(),
        shape.layers.tobytes(),
        model.names,
        shape.activation,
        shape.head,
    )


def output_levels(model: NetworkModel, view: Projection, outputs: Floats) -> Floats:
    """A lone output's values on a scale from −1 to 1."""
    return 2 * outputs - 1 if model.classes else view.levels(model.encoder.decode_targets(outputs))


def lone_output_colours(model: NetworkModel, levels: Floats, strength: float = 1.0) -> Bytes:
    """The two classes' own colours, or those of a low and a high measurement."""
    if model.classes:
        return class_colours((levels >= 0).astype(np.intp), strength * np.abs(levels))
    return signed_colours(levels, strength)


def draw_answers(
    canvas: Canvas, context: Context, id: str, camera: Camera, view: Projection, model: NetworkModel
) -> None:
    if view.is_curve:
        return
    threshold = context.display.threshold

    def paint(inputs: Floats) -> Bytes:
        outputs = model.unit_values(inputs, model.shape.units(-1))
        if len(outputs) == 1:
            levels = output_levels(model, view, outputs[0])
            if threshold:
                levels = np.where(levels >= 0, 1.0, -1.0)
            return lone_output_colours(model, levels, TINT)
        ranked = np.sort(outputs, axis=0)
        lead = np.ones(len(inputs)) if threshold else ranked[-1] - ranked[-2]
        return class_colours(outputs.argmax(axis=0), TINT * lead)

    draw_map(canvas, context, id, camera, view, (state_of(model), threshold), model.cost, paint)


def draw_fit(canvas: Canvas, camera: Camera, view: Projection, model: NetworkModel) -> None:
    """The output is the sum of the thin curves, one for each last hidden neuron, and a bias."""
    if not view.is_curve:
        return
    shape = model.shape
    xs = np.linspace(camera.left, camera.right, 160 if model.cost < 5000 else 40)
    last = len(shape.layers) - 1
    units = model.unit_values(
        view.inputs_at(xs, xs), slice(shape.units(last - 1).start, shape.units(last).stop)
    )

    def trace(values: Floats, colour: theme.Colour, width: float) -> None:
        x, y = camera.to_screen(xs, np.nan_to_num(model.encoder.decode_targets(values)))
        canvas.curve(
            np.column_stack([x, np.clip(y, camera.rect.top - 500, camera.rect.bottom + 500)]),
            colour,
            width,
        )

    if last > 1:
        parts = shape.matrix(model.weights, last)[0, :-1, None] * units[: shape.sizes[-2]]
        for part in parts[np.argsort(-np.ptp(parts, axis=1))[:24]]:
            trace(part, theme.PART, 1)
    trace(units[-1], theme.LEARNED, 2.6)


def network_layers(
    canvas: Canvas, context: Context, at: int, camera: Camera, view: Projection, side: Side
) -> Iterator[None]:
    assert isinstance(side.model, NetworkModel)
    draw_answers(canvas, context, f"plane:{at}", camera, view, side.model)
    if view.is_curve:
        axes.draw_grid(canvas, camera, (view.x, view.y))
    yield
    draw_fit(canvas, camera, view, side.model)


def network_legend(context: Context, side: Side, view: Projection) -> Iterator[Stroke]:
    if view.is_curve and side.experiment.values["model.hidden"]:
        yield Stroke("a neuron's part", theme.PART, 1)
