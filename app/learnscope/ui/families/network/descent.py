"""Gradient descent as a path over the contours of the loss."""

from typing import NamedTuple

import numpy as np

from learnscope.base.arrays import Floats
from learnscope.data.dataset import Column
from learnscope.data.prepared import Part
from learnscope.data.randomness import scrambled
from learnscope.models.network.landscape import landscape
from learnscope.models.network.model import NetworkModel
from learnscope.models.network.shape import FIRST_WEIGHT
from learnscope.ui import theme
from learnscope.ui.drawing.canvas import Canvas
from learnscope.ui.drawing.geometry import Rect
from learnscope.ui.families.network.answers import state_of
from learnscope.ui.families.network.naming import neuron_name
from learnscope.ui.layout import cut_bottom, cut_left, cut_right
from learnscope.ui.views import axes
from learnscope.ui.views.camera import Bounds, Camera
from learnscope.workbench.context import Context
from learnscope.workbench.playback.frame import Frame, Side

GRID = 25
BANDS = 14


class _Survey(NamedTuple):
    names: tuple[Column, Column]
    bounds: Bounds
    paths: list[Floats | None]
    sheet: Canvas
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


def _survey(frame: Frame, model: NetworkModel, sheet: Canvas) -> _Survey:
    from scipy.ndimage import zoom  # slow to import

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

    smooth = zoom(
        np.nan_to_num(losses, posinf=1e100).reshape(GRID, GRID), 14, order=3, mode="nearest"
    )
    height = np.sqrt((smooth - smooth.min()) / (np.ptp(smooth) or 1)) * BANDS
    band = np.floor(height)
    contour = (np.diff(band, axis=0, append=band[-1:]) != 0) | (
        np.diff(band, append=band[:, -1:]) != 0
    )
    shade = 0.03 + 0.35 * band / BANDS + 0.2 * contour
    image = (theme.CARD + shade[..., None] * np.subtract(theme.MUTED, theme.CARD)).astype(np.uint8)
    names = Column(_weight_name(model, pair[0])), Column(_weight_name(model, pair[1]))
    exact = len(free) == 2 and len(train) == side.rows(Part.TRAIN)
    sheet.image(sheet.rect, image, smooth=True)
    return _Survey(names, bounds, paths, sheet, exact)


def draw_descent(canvas: Canvas, context: Context, area: Rect, frame: Frame) -> None:
    model = frame.side.model
    assert isinstance(model, NetworkModel)
    footer = cut_bottom(area, 30, 38)
    cut_left(area, 52)
    cut_right(area, 8)
    if not frame.side.rows(Part.TRAIN):
        canvas.text("There are no points yet.", *area.center, 13, theme.MUTED, align="centre")
        return
    size = area.size
    key = (
        state_of(model),
        size,
        canvas.medium,
        *((side.step, side.points, side.start) for side in frame.sides),
    )
    survey = context.background.latest(
        "descent", key, lambda: _survey(frame, model, canvas.sheet(size))
    )
    if survey is None:
        return
    camera = Camera(area, *survey.bounds)
    with canvas.clipped(area):
        canvas.paste(survey.sheet, area)
        for path, colour in zip(survey.paths, theme.SIDES, strict=False):
            if path is not None:
                points = np.clip(np.column_stack(camera.to_screen(*path.T)), -3000, 6000)
                canvas.curve(points, colour, 1.8)
                for point in points[1:30].tolist():  # the first steps, to show their length
                    canvas.disc(tuple(point), 2.5, colour)
                canvas.disc(tuple(points[0].tolist()), 4, theme.CARD, colour, 1.5)
                canvas.disc(tuple(points[-1].tolist()), 6, colour, theme.CARD, 1.5)
    axes.draw_labels(canvas, camera, survey.names, 48)
    what = "The exact training loss over this model's two weights."
    if not survey.exact:
        what = (
            "A slice of the loss, on a sample of rows: the two weights that have moved most, with "
            "the rest as they are now."
        )
    legend = " A is blue, B amber." if frame.comparing else ""
    canvas.paragraph(
        f"{what} The greyer, the higher; the ring is the start.{legend}",
        footer.x,
        footer.y,
        footer.w,
        11,
        theme.MUTED,
    )
