"""A linear model on the plane: its layers, its legend and its equation."""

from collections.abc import Iterator

from learnscope.base.words import counted
from learnscope.models.linear.records import LinearModel, LinearStep
from learnscope.ui import theme
from learnscope.ui.drawing.canvas import Canvas
from learnscope.ui.drawing.geometry import Rect
from learnscope.ui.families.linear import boundary, geometry
from learnscope.ui.families.linear.arrows import draw_arrows
from learnscope.ui.families.linear.remarks import separation_of
from learnscope.ui.families.linear.sample import (
    draw_sample,
    draw_typed,
    explain_mark,
    place_of_sample,
)
from learnscope.ui.families.linear.summary import draw_equation, equation_for
from learnscope.ui.families.linear.view_state import LinearView
from learnscope.ui.family import PlaneViews, Stroke
from learnscope.ui.layout import cut_bottom
from learnscope.ui.views import axes
from learnscope.ui.views.camera import Camera
from learnscope.ui.views.projection import Projection
from learnscope.ui.views.tags import Tags
from learnscope.workbench.context import Context
from learnscope.workbench.playback.frame import Side

FLOATING_TOOLS = 36
"""The height of the buttons that can lie over the bottom of a plot."""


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
    tags = Tags(canvas, camera.rect)
    if context.display.view or context.display.tool == "draw":
        tags.keep_clear(cut_bottom(camera.rect.copy(), FLOATING_TOOLS))
    boundary.draw_learned(canvas, tags, camera, view, model)
    step = side.explanation if isinstance(side.explanation, LinearStep) else None
    place = place_of_sample(camera, view, side, step) if step else None
    if step and place:
        draw_sample(canvas, tags, camera, side, step, place)
    if context.state(LinearView).geometry:
        draw_arrows(canvas, tags, camera, view, side)
    if step and place and not context.player.playing:
        explain_mark(tags, side, step, place)
    typed = context.state(LinearView).typed
    if context.display.dialog == "by_hand":
        draw_typed(canvas, tags, camera, view, typed, place)


def _legend(context: Context, side: Side, view: Projection) -> Iterator[Stroke]:
    if view.x.categories is not None:
        return
    yield Stroke("learned", theme.LEARNED, 3)
    if "train_plain_accuracy" in side.scores:
        yield Stroke("plain rule", theme.mix(theme.LEARNED, 0.65), 1.5, dashed=True)
    if context.state(LinearView).geometry and side.training_rows and not view.is_slice:
        yield Stroke("widest margin", theme.MARGIN, 1.5, dashed=True)


def _headline(canvas: Canvas, context: Context, rect: Rect, side: Side, view: Projection) -> None:
    draw_equation(canvas, rect, equation_for(canvas, context, rect, side, view), 15)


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
    wanders=lambda side: side.experiment.values.get("training.update") == "=",
)
