"""What a linear model believes, on the plane: its regions, its line and that line's past."""

from bisect import bisect_right
from operator import itemgetter

import numpy as np

from learnscope.base.arrays import Floats
from learnscope.data.dataset import Column
from learnscope.models.linear.records import LinearModel
from learnscope.runs.history import Checkpoint
from learnscope.ui import theme
from learnscope.ui.drawing.canvas import Canvas
from learnscope.ui.views.camera import Camera, Line
from learnscope.ui.views.half_planes import draw_edges, edges_in_view, fill_regions
from learnscope.ui.views.projection import Projection
from learnscope.ui.views.tags import Tags
from learnscope.workbench.playback.frame import Side

RASTER = 160
TRAIL_LENGTH = 10
TRAIL_SPACING = 24


def draw_regions(canvas: Canvas, camera: Camera, view: Projection, model: LinearModel) -> None:
    if model.classes < 2:
        return
    if lines := view.lines(model.weights):
        fill_regions(canvas, camera, lines)
    else:
        _draw_cells(canvas, camera, view, model)


def _along(column: Column, weights: Floats, low: float, high: float) -> Floats:
    """Each output's term for this axis, at evenly spaced places: (outputs, RASTER)."""
    places = low + (high - low) * (np.arange(RASTER) + 0.5) / RASTER
    if column.categories is None:
        return weights * places
    codes = np.rint(np.clip(places, -1, weights.shape[1])).astype(int)
    return np.pad(weights, ((0, 0), (0, 1)))[:, codes]  # off either end is no category: zero


def _draw_cells(canvas: Canvas, camera: Camera, view: Projection, model: LinearModel) -> None:
    """On an axis of categories there is no line, only a decision for each cell."""
    on_x, on_y, rest = view.terms(model.weights)
    across = _along(view.x, on_x, camera.left, camera.right) + rest[:, None]
    sums = across[:, :, None] + _along(view.y, on_y, camera.top, camera.bottom)[:, None, :]
    labels = sums[0] >= 0 if len(sums) == 1 else sums.argmax(axis=0)
    colours = np.array([theme.region_colour(k) for k in range(model.classes)], np.uint8)
    canvas.image(camera.rect, colours[labels.astype(int).T])


_TRAIL: dict[tuple[int, Projection, bool], tuple[Checkpoint, list[Line]]] = {}


def _earlier_lines(view: Projection, side: Side, kept: Checkpoint) -> list[Line]:
    """Remembered, since a trail changes by one line at a time."""
    key = id(kept), view, side.experiment.model.has_bias
    if key not in _TRAIL:
        if len(_TRAIL) >= 4 * TRAIL_LENGTH:
            del _TRAIL[next(iter(_TRAIL))]
        model = side.model_in(kept.snapshot)
        _TRAIL[key] = kept, view.lines(model.weights) if isinstance(model, LinearModel) else []
    return _TRAIL[key][1]


def draw_trail(canvas: Canvas, camera: Camera, view: Projection, side: Side) -> None:
    earlier: dict[int, Checkpoint] = {}  # one for each stretch of steps, newest first
    for kept in reversed(
        side.checkpoints[: bisect_right(side.checkpoints, side.step, key=itemgetter(0))]
    ):
        if len(earlier) == TRAIL_LENGTH and kept.step // TRAIL_SPACING not in earlier:
            break
        earlier[kept.step // TRAIL_SPACING] = kept
    for age, kept in reversed(list(enumerate(earlier.values()))):
        lines = _earlier_lines(view, side, kept)
        if len(lines) == 1 and (ends := camera.segment(lines[0])):
            canvas.line(*ends, theme.mix(theme.LEARNED, 0.36 - 0.03 * age, theme.WELL))


def draw_learned(
    canvas: Canvas, tags: Tags, camera: Camera, view: Projection, model: LinearModel
) -> None:
    if model.classes < 2:
        return
    if not np.array_equal(model.live, model.weights):
        for start, end in edges_in_view(camera, view.lines(model.live)):
            canvas.dashes(start, end, theme.mix(theme.LEARNED, 0.65), 1.5)
    lines = view.lines(model.weights)
    draw_edges(canvas, camera, lines, tags)
