"""How hidden layers make a problem easy: they move the points until a line separates them."""

import numpy as np

from learnscope.base.arrays import Ids
from learnscope.data.dataset import Column
from learnscope.data.randomness import scrambled
from learnscope.models.network import activations
from learnscope.models.network.model import NetworkModel
from learnscope.models.network.shape import PLAIN
from learnscope.ui import theme
from learnscope.ui.drawing.canvas import Canvas
from learnscope.ui.drawing.geometry import Rect
from learnscope.ui.families.network.naming import neuron_name
from learnscope.ui.layout import centred, columns, cut_bottom, cut_left, cut_top
from learnscope.ui.views import axes
from learnscope.ui.views.camera import Bounds, Camera
from learnscope.ui.views.dots import draw_markers
from learnscope.ui.views.half_planes import draw_edges, fill_regions
from learnscope.ui.views.projection import Projection
from learnscope.workbench.playback.frame import Side

MOST_POINTS = 600
MOST_LINES = 16
_RANGES = {
    activations.SIGMOID: (-0.15, 1.15),
    activations.STEP: (-0.3, 1.3),
    activations.TANH: (-1.25, 1.25),
}


def draw_hidden_space(
    canvas: Canvas, area: Rect, side: Side, view: Projection, bounds: Bounds
) -> None:
    model = side.model
    assert isinstance(model, NetworkModel)
    if len(model.shape.sizes) < 3:
        canvas.paragraph(
            "With no hidden layer the points stay where they are. Add one on the Network page.",
            area.x,
            area.y + 8,
            area.w,
            13,
            theme.MUTED,
        )
        return
    rows = np.flatnonzero(
        scrambled(np.arange(len(side.predicted))) * len(side.predicted)
        < min(MOST_POINTS, 3e6 / model.cost)
    )
    area = centred(area, area.w, min(area.h, area.w / 2 + 110))
    left, right = columns(area, 2, 12)
    _draw_first_lines(canvas, left, side, model, view, bounds, rows)
    _draw_last_layer(canvas, right, side, model, view, rows)


def _plot_in(canvas: Canvas, area: Rect, title: str, caption: str) -> Rect:
    canvas.text(title, area.x + 4, cut_top(area, 24, 2).centery, bold=True, room=area.w)
    footer = cut_bottom(area, 48, 40)
    canvas.paragraph(caption, footer.x + 4, footer.y, footer.w - 4, 11, theme.MUTED)
    cut_left(area, 48)
    return area


def _draw_first_lines(
    canvas: Canvas,
    area: Rect,
    side: Side,
    model: NetworkModel,
    view: Projection,
    bounds: Bounds,
    rows: Ids,
) -> None:
    straight = (model.shape.recipes[:, 0] == PLAIN).all()
    weights = np.zeros((model.shape.sizes[1], len(view.encoder.names) + 1))
    weights[:, [*model.shape.recipes[:, 1], -1]] = model.shape.matrix(model.weights, 1)
    lines = view.lines(weights[:MOST_LINES]) if straight else []
    caption = (
        "Each neuron of the first layer has a line, where its sum is 0."
        if lines
        else "On these inputs the neurons' boundaries are not straight lines."
    )
    camera = Camera.showing(
        _plot_in(canvas, area, "The inputs", caption), bounds, view.aspect(False)
    )
    with canvas.clipped(camera.rect):
        axes.draw_grid(canvas, camera, (view.x, view.y))
        xs, ys = view.place(side.points)
        draw_markers(canvas, camera, view, side, rows, xs[rows], ys[rows])
        for neuron, line in enumerate(lines):
            if ends := camera.segment(line):
                canvas.line(*ends, theme.INK, 1.5)
                along = 0.12 + 0.07 * (neuron % 4)
                tag = Rect(0, 0, 26, 16)
                tag.center = tuple(np.add(ends[0], along * np.subtract(ends[1], ends[0])).tolist())
                canvas.box(tag, theme.INK, radius=8)
                canvas.text(f"1.{neuron + 1}", *tag.center, 10, theme.CARD, align="centre")
    axes.draw_labels(canvas, camera, (view.x, view.y), 46)


def _draw_last_layer(
    canvas: Canvas, area: Rect, side: Side, model: NetworkModel, view: Projection, rows: Ids
) -> None:
    shape = model.shape
    last = len(model.shape.layers) - 2
    outputs = model.unit_values(side.points.inputs[rows], shape.units(last))
    onward = shape.matrix(model.weights, last + 1)
    influence = np.abs(onward[:, :-1]).sum(axis=0) * (outputs.std(axis=1) if len(rows) else 1)
    shown = np.sort(np.argsort(-influence)[:2]).tolist()
    places = np.nan_to_num(np.vstack([outputs[shown], np.zeros(len(rows))])[:2])
    others = outputs.mean(axis=1) if len(rows) else np.zeros(len(outputs))
    others[shown] = 0
    lines = [
        (w[shown[0]], w[shown[1]] if len(shown) > 1 else 0.0, w[:-1] @ others + w[-1])
        for w in onward
    ]

    caption = (
        "Here the output only has to draw a line."
        if model.classes
        else "Here the output is a flat slope."
    )
    if len(outputs) > 2:
        caption += f" A slice: the 2 of {len(outputs)} neurons that count most."
    reach = max(float(np.abs(places).max(initial=0)), 1e-3)
    low, high = _RANGES.get(
        shape.activation, (min(float(places.min(initial=0)), 0) - 0.1 * reach, 1.1 * reach)
    )
    camera = Camera(_plot_in(canvas, area, "The last hidden layer", caption), low, low, high, high)
    names = [neuron_name(model, last, neuron) for neuron in shown] + [""]
    labels = Column(names[0]), Column(names[1])
    with canvas.clipped(camera.rect):
        if model.classes > 1:
            fill_regions(canvas, camera, lines)
        axes.draw_grid(canvas, camera, labels)
        draw_markers(canvas, camera, view, side, rows, places[0], places[1])
        if model.classes > 1:
            draw_edges(canvas, camera, lines)
    axes.draw_labels(canvas, camera, labels, 46)
