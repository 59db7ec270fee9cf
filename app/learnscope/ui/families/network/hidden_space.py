"""How hidden layers make a problem easy: they move the points until a line separates them."""

import numpy as np

from learnscope.base.arrays import Ids
from learnscope.data.randomness import scrambled
from learnscope.models.network.model import NetworkModel
from learnscope.models.network.shape import PLAIN
from learnscope.ui import theme
from learnscope.ui.drawing.canvas import Canvas
from learnscope.ui.drawing.geometry import Point, Rect, Vector
from learnscope.ui.families.network.answers import state_of
from learnscope.ui.families.network.caption import draw_caption
from learnscope.ui.families.network.last_layer import Flattened, flatten
from learnscope.ui.families.network.sensitivity import ranking_of
from learnscope.ui.layout import centred, cut_bottom, cut_left, cut_top
from learnscope.ui.views import axes
from learnscope.ui.views.camera import Bounds, Camera, Line
from learnscope.ui.views.chart_axes import draw_chart_axes
from learnscope.ui.views.dots import draw_markers
from learnscope.ui.views.half_planes import draw_edges, fill_regions
from learnscope.ui.views.plane import draw_plane
from learnscope.ui.views.projection import Projection
from learnscope.ui.widgets.gui import Gui
from learnscope.workbench.context import Context
from learnscope.workbench.playback.frame import Side

MOST_POINTS = 600
MOST_LINES = 6
PLANE = 3
"""Its number among the planes on screen, after those of two sides and the small map."""


def draw_hidden_space(
    gui: Gui, context: Context, area: Rect, side: Side, view: Projection, bounds: Bounds
) -> None:
    canvas = gui.canvas
    model = side.model
    assert isinstance(model, NetworkModel)
    if len(model.shape.sizes) < 3:
        words = "With no hidden layer the points stay where they are. Add one on the Network page."
        canvas.prose(area, words, 13, theme.MUTED)
        return
    area = centred(area, area.w, min(area.h, 0.6 * area.w + 120))
    left = cut_left(area, area.w / 2, 20)
    _draw_first_lines(gui, context, left, model, view, bounds)
    _draw_last_layer(canvas, context, area, model, view)


def _draw_words(canvas: Canvas, area: Rect, model: NetworkModel, title: str, caption: str) -> None:
    canvas.text(title, area.x, cut_top(area, 18, 4).centery, bold=True)
    # The same room under both plots keeps them level. Only larger layers need explaining.
    lines = 1 if max(model.shape.sizes[1:-1]) <= 2 else 2
    draw_caption(canvas, area, caption, lines if area.w > 400 else lines + 1)


def _first_lines(model: NetworkModel, view: Projection, neurons: Ids) -> list[Line]:
    if (model.shape.recipes[:, 0] != PLAIN).any():
        return []
    weights = np.zeros((len(neurons), len(view.encoder.names) + 1))
    weights[:, [*model.shape.recipes[:, 1], -1]] = model.shape.matrix(model.weights, 1)[neurons]
    return view.lines(weights)


def _draw_first_lines(
    gui: Gui, context: Context, area: Rect, model: NetworkModel, view: Projection, bounds: Bounds
) -> None:
    canvas = gui.canvas
    side = context.frame.side
    count = model.shape.sizes[1]
    neurons = np.arange(count)
    caption = "Each neuron of the first layer has a line, where its sum is 0."
    if count > MOST_LINES + 2:
        neurons = ranking_of(context, side).strongest(1, MOST_LINES)
        caption += f" These are the {MOST_LINES} of {count} that the output is most sensitive to."
    lines = _first_lines(model, view, neurons)
    if not lines:
        caption = "On these inputs the neurons' boundaries are not straight lines."
    _draw_words(
        canvas, area, model, "A slice of the inputs" if view.is_slice else "The inputs", caption
    )
    margin = axes.margin(canvas, view)
    cut_left(area, margin)
    cut_bottom(area, axes.BELOW)
    camera = Camera.showing(area, bounds, view.aspect(False))
    draw_plane(gui, context, PLANE, camera, view, side)
    with canvas.clipped(area):
        segments = {
            neuron: ends
            for neuron, line in zip(neurons.tolist(), lines, strict=False)
            if (ends := camera.segment(line))
        }
        for ends in segments.values():
            canvas.line(*ends, theme.INK, 1.2)
        _draw_tags(canvas, area, segments)
    axes.draw_labels(canvas, camera, (view.x, view.y), margin)


def _draw_tags(canvas: Canvas, plot: Rect, segments: dict[int, tuple[Point, Point]]) -> None:
    """Each line's name, as near to one of its ends as the others allow."""
    taken: list[Rect] = []
    for neuron, (start, end) in segments.items():
        for along in (0.04, 0.96, 0.12, 0.88, 0.2, 0.8, 0.3, 0.7, 0.4, 0.6, 0.5):
            tag = Rect(*Vector(*start).lerp(end, along), 0, 0).inflate(32, 17)
            tag = tag.clamp(plot.inflate(-4, -4))
            if not any(tag.colliderect(other) for other in taken):
                taken.append(tag.inflate(2, 2))
                canvas.box(tag, theme.CARD, theme.MUTED, 8)
                canvas.text(f"1.{neuron + 1}", *tag.center, 11, align="centre")
                break


def _place_points(side: Side, model: NetworkModel) -> tuple[Side, Ids, Flattened]:
    count = len(side.predicted)
    rows = np.flatnonzero(scrambled(np.arange(count)) * count < min(MOST_POINTS, 3e6 / model.cost))
    return side, rows, flatten(model, side.points.inputs[rows])


def _draw_last_layer(
    canvas: Canvas, context: Context, area: Rect, model: NetworkModel, view: Projection
) -> None:
    now = context.frame.side
    key = (state_of(model), now.points, now.start)
    placed = context.background.latest("last layer", key, lambda: _place_points(now, model))
    if placed is None or placed[0].start is not now.start:
        return
    side, rows, flat = placed
    caption = "Here the output is a flat slope."
    if model.classes:
        caption = "Here the output only has to draw a line."
    _draw_words(canvas, area, model, "The last hidden layer", f"{caption} {flat.note}")
    camera = draw_chart_axes(canvas, area, flat.across, flat.up)
    with canvas.clipped(camera.rect):
        if model.classes > 1:
            fill_regions(canvas, camera, flat.lines)
        draw_markers(canvas, camera, view, side, rows, *flat.places)
        if model.classes > 1:
            draw_edges(canvas, camera, flat.lines)
