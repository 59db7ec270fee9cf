"""A linear model on the plane: its layers, its legend and its equation."""

from collections.abc import Iterator

import numpy as np

from learnscope.base.arrays import Floats
from learnscope.base.words import counted
from learnscope.models.linear.records import LinearModel, LinearStep
from learnscope.ui import theme
from learnscope.ui.drawing.canvas import Canvas
from learnscope.ui.drawing.geometry import Rect
from learnscope.ui.families.linear import boundary, geometry
from learnscope.ui.families.linear.remarks import separation_of
from learnscope.ui.families.linear.rounded_rule import learned_text
from learnscope.ui.families.linear.summary import draw_equation
from learnscope.ui.families.linear.view_state import LinearView
from learnscope.ui.family import PlaneViews, Stroke
from learnscope.ui.views import axes
from learnscope.ui.views.camera import Camera
from learnscope.ui.views.projection import Projection
from learnscope.workbench.context import Context
from learnscope.workbench.playback.frame import Side


def _layers(
    canvas: Canvas, context: Context, at: int, camera: Camera, view: Projection, side: Side
) -> Iterator[None]:
    model = side.model
    assert isinstance(model, LinearModel)
    boundary.draw_regions(canvas, camera, view, model)
    axes.draw_grid(canvas, camera, (view.x, view.y))
    boundary.draw_trail(canvas, camera, view, side)
    yield
    if context.state(LinearView).geometry:
        geometry.draw_margin(canvas, camera, view, separation_of(side, context.background, at))
    boundary.draw_learned(canvas, camera, view, model)
    if isinstance(side.explanation, LinearStep):
        _ring(canvas, camera, view, side, side.explanation.inputs)
    if context.state(LinearView).geometry:
        geometry.draw_vectors(canvas, camera, view, side, model)


def _ring(canvas: Canvas, camera: Camera, view: Projection, side: Side, inputs: Floats) -> None:
    row_id = 0.0
    if not view.is_numeric and len(side.points.ids) <= 5_000:  # find where it was spread to
        same = np.flatnonzero((side.points.inputs == inputs).all(axis=1))
        row_id = float(side.points.ids[same[0]]) if len(same) else 0.0
    x, y = (float(at[0]) for at in view.locate(inputs[None], row_id))
    if camera.contains(x, y):
        canvas.disc(camera.to_screen(x, y), 13, None, theme.ACCENT)


def _legend(context: Context, side: Side, view: Projection) -> Iterator[Stroke]:
    if view.x.categories is not None:
        return
    yield Stroke("learned", theme.LEARNED, 3)
    if "train_plain_accuracy" in side.scores:
        yield Stroke("plain rule", theme.mix(theme.LEARNED, 0.65), 1.5, dashed=True)
    if context.state(LinearView).geometry and side.training_rows and not view.is_slice:
        yield Stroke("widest margin", theme.MARGIN, 1.5, dashed=True)


def _headline(canvas: Canvas, context: Context, rect: Rect, side: Side, view: Projection) -> None:
    draw_equation(canvas, rect, learned_text(side, view, context.player.playing), 15)


def updates_made(side: Side) -> str:
    assert isinstance(side.model, LinearModel)
    return counted(side.model.updates, "update")


PLANE = PlaneViews(
    layers=_layers,
    legend=_legend,
    marks_right=True,
    true_angles=lambda context: context.state(LinearView).geometry,
    headline=_headline,
    progress=updates_made,
)
