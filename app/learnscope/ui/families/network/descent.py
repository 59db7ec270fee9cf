"""Gradient descent as a path over the contours of the loss."""

from dataclasses import dataclass

import numpy as np

from learnscope.base.arrays import Floats
from learnscope.data.prepared import Part
from learnscope.data.randomness import scrambled
from learnscope.models.network.landscape import landscape
from learnscope.models.network.model import NetworkModel
from learnscope.models.network.shape import FIRST_WEIGHT
from learnscope.ui import theme
from learnscope.ui.drawing.canvas import Canvas
from learnscope.ui.drawing.geometry import Rect
from learnscope.ui.families.network.answers import state_of
from learnscope.ui.families.network.caption import draw_caption
from learnscope.ui.families.network.naming import neuron_name
from learnscope.ui.families.network.smoothing import enlarged
from learnscope.ui.views.camera import Bounds, Camera
from learnscope.ui.views.chart_axes import Axis, draw_chart_axes
from learnscope.workbench.context import Context
from learnscope.workbench.playback.frame import Frame, Side

GRID = 25
BANDS = 14


@dataclass(frozen=True, eq=False)
class _Survey:
    names: tuple[str, str]
    bounds: Bounds
    paths: list[Floats | None]
    losses: Floats
    exact: bool


def _weight_name(model: NetworkModel, index: int) -> str:
    layer = int(np.searchsorted(model.shape.layers[1:, FIRST_WEIGHT], index, side="right"))
    neuron, source = divmod(
        index - int(model.shape.layers[layer, FIRST_WEIGHT]), model.shape.sizes[layer - 1] + 1
    )
    return f"{neuron_name(model, layer - 1, source)} → {neuron_name(model, layer, neuron)}"


def _path(side: Side, like: NetworkModel) -> list[Floats] | None:
    models = [side.model_in(kept.snapshot) for kept in side.checkpoints if kept.step < side.step]
    path = [model.weights for model in (*models, side.model) if isinstance(model, NetworkModel)]
    return path if path and len(path[0]) == len(like.weights) else None


def _survey(frame: Frame, model: NetworkModel) -> _Survey:
    side = frame.side
    whole = [_path(other, model) for other in frame.sides]
    first = (whole[frame.selected] or [model.weights])[0]
    free = np.arange(len(first)) if model.shape.bias_input else np.flatnonzero(model.is_weight)
    moved = free[np.argsort(-np.abs(model.weights - first)[free], kind="stable")]
    pair = sorted([*moved.tolist(), len(first) - 1][:2])
    paths = [
        None if path is None else np.array([weights[pair] for weights in path]) for path in whole
    ]

    # Wide enough for the paths, in jumps, so that the picture is steady; but not for a divergence.
    every = np.concatenate([path for path in paths if path is not None])
    every = np.clip(every, first[pair] - 40, first[pair] + 40)
    reach = 1.5 ** np.ceil(np.log(max(0.75 * np.ptp(every, axis=0).max(), 2)) / np.log(1.5))
    x, y = np.rint((every.min(axis=0) + every.max(axis=0)) * 2 / reach) * reach / 4
    bounds = (x - reach, y - reach, x + reach, y + reach)
    train = np.flatnonzero(side.points.parts[:5000] == Part.TRAIN)
    most = int(np.clip(6e7 / GRID**2 / model.cost, 16, 1000))
    train = train[np.argsort(scrambled(train))[:most]]
    xs, ys = np.meshgrid(
        np.linspace(bounds[0], bounds[2], GRID), np.linspace(bounds[3], bounds[1], GRID)
    )
    targets = model.encoder.encode_targets(side.points.labels[train])
    losses = landscape(
        model, side.points.inputs[train], targets, (pair[0], pair[1]), (xs.ravel(), ys.ravel())
    )

    names = _weight_name(model, pair[0]), _weight_name(model, pair[1])
    exact = len(free) == 2 and len(train) == side.rows(Part.TRAIN)
    return _Survey(names, bounds, paths, losses.reshape(GRID, GRID), exact)


def _contours(survey: _Survey, sheet: Canvas) -> Canvas:
    smooth = enlarged(np.nan_to_num(survey.losses, posinf=1e100), 20)
    height = np.sqrt((smooth - smooth.min()) / (np.ptp(smooth) or 1)) * BANDS
    steepness = np.hypot(*np.gradient(height))
    to_contour = np.abs(height - np.rint(height)) / np.maximum(steepness, 1e-9)  # in pixels
    shade = 0.01 + 0.3 * np.floor(height) / BANDS + 0.22 * np.clip(1 - to_contour, 0, 1)
    colours = np.array([theme.mix(theme.MUTED, share / 255) for share in range(256)], np.uint8)
    sheet.image(sheet.rect, colours.take((255 * shade).astype(np.intp), axis=0), smooth=True)
    return sheet


def draw_descent(canvas: Canvas, context: Context, area: Rect, frame: Frame) -> None:
    model = frame.side.model
    assert isinstance(model, NetworkModel)
    if not frame.side.rows(Part.TRAIN):
        canvas.text("There are no points yet.", *area.center, 13, theme.MUTED, align="centre")
        return
    key = (state_of(model), *((side.step, side.points, side.start) for side in frame.sides))
    survey = context.background.latest("descent", key, lambda: _survey(frame, model))
    if survey is None:
        return
    what = "The exact training loss over this model's two weights."
    if not survey.exact:
        what = (
            "A slice of the loss, on a sample of rows: the two weights that have moved most, with "
            "the rest as they are now."
        )
    draw_caption(canvas, area, f"{what} The greyer, the higher; the ring is the start.")
    left, bottom, right, top = survey.bounds
    across = Axis(f"weight of {survey.names[0]}", left, right)
    up = Axis(f"weight of {survey.names[1]}", bottom, top)
    camera = draw_chart_axes(canvas, area, across, up)
    size = camera.rect.size
    contours = context.background.latest(
        "contours", (survey, size, canvas.medium), lambda: _contours(survey, canvas.sheet(size))
    )
    if contours:
        canvas.paste(contours, camera.rect)
    with canvas.clipped(camera.rect):
        for at, path in enumerate(survey.paths):
            if path is not None:
                _draw_path(canvas, camera, path, at)
        for at, path in enumerate(survey.paths):
            if path is not None and frame.comparing:
                _draw_letter(canvas, camera, path, at)


def _draw_path(canvas: Canvas, camera: Camera, path: Floats, side: int) -> None:
    colour = theme.SIDES[side]
    points = np.clip(np.column_stack(camera.to_screen(*path.T)), -3000, 6000)
    canvas.curve(points, colour, 2.6 if side else 1.6)
    for point in points[1:30].tolist():  # the first steps, to show their length
        canvas.disc(tuple(point), 3 if side else 2.2, colour)
    canvas.disc(tuple(points[0].tolist()), 5, theme.CARD, colour, 2)
    canvas.disc(tuple(points[-1].tolist()), 5, colour, theme.CARD, 1.5)


def _draw_letter(canvas: Canvas, camera: Camera, path: Floats, side: int) -> None:
    """A's goes to the left of its path's end and B's to the right, since the two may meet."""
    room = camera.rect.inflate(-90, -24)
    end = Rect(*camera.to_screen(*path[-1].tolist()), 0, 0).clamp(room)
    badge = end.move(32 if side else -32, 0).inflate(20, 20)
    canvas.box(badge, theme.SIDES[side], radius=5)
    canvas.text("AB"[side], *badge.center, 12, theme.CARD, bold=True, align="centre")
