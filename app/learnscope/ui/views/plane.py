"""The plane: points, regions and lines for one run, in layers from back to front."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np
from pygame import FRect, Vector2

from learnscope.base.arrays import Floats
from learnscope.models.linear.records import LinearModel, LinearStep
from learnscope.models.network.model import NetworkModel
from learnscope.models.trees.model import ForestModel, TreeModel
from learnscope.ui import sprites, theme
from learnscope.ui.canvas import Canvas
from learnscope.ui.families.linear import boundary, geometry
from learnscope.ui.families.network.answers import draw_answers, draw_fit
from learnscope.ui.families.trees.regions import tree_layers
from learnscope.ui.views import axes
from learnscope.ui.views.camera import Bounds, Camera
from learnscope.ui.views.dots import draw_dots
from learnscope.ui.views.plane_input import ERASE_RADIUS, PlaneInput, target_line
from learnscope.ui.views.projection import Projection
from learnscope.ui.widgets.gui import Gui
from learnscope.workbench.app_state import AppState
from learnscope.workbench.playback.frame import Frame, Side
from learnscope.workbench.text.remarks import separation_of

WANDERING_ZOOM = 3.0


@dataclass
class _Framing:
    subject: object
    zoom: float


def bounds_for(gui: Gui, app: AppState, frame: Frame, view: Projection) -> Bounds:
    """Where the user has put the view; else the data, from further off while a line wanders."""
    wandering = any(side.experiment.values.get("training.update") == "=" for side in frame.sides)
    wanted = WANDERING_ZOOM if wandering else 1.0
    subject = (frame.side.experiment.data.source, view.x, view.y)
    framing = gui.remember("framing", lambda: _Framing(subject, wanted))
    if framing.subject != subject:
        framing.subject = subject
        app.view = None
    if abs(framing.zoom - wanted) > 0.01:
        framing.zoom += 0.18 * (wanted - framing.zoom)
        gui.redraw_in(0)
    else:
        framing.zoom = wanted
    left, bottom, right, top = view.home
    dx = (right - left) * (framing.zoom - 1) / 2
    dy = (top - bottom) * (framing.zoom - 1) / 2
    return app.view or (left - dx, bottom - dy, right + dx, top + dy)


def _linear_layers(
    canvas: Canvas, app: AppState, at: int, camera: Camera, view: Projection, side: Side
) -> Iterator[None]:
    model = side.model
    assert isinstance(model, LinearModel)
    boundary.draw_regions(canvas, camera, view, model)
    axes.draw_grid(canvas, camera, (view.x, view.y))
    boundary.draw_trail(canvas, camera, view, side)
    yield
    if app.geometry:
        geometry.draw_margin(canvas, camera, view, separation_of(side, app.background, at))
    boundary.draw_learned(canvas, camera, view, model)
    if isinstance(side.explanation, LinearStep):
        _ring(canvas, camera, view, side, side.explanation.inputs)
    if app.geometry:
        geometry.draw_vectors(canvas, camera, view, side, model)


def _network_layers(
    canvas: Canvas, app: AppState, at: int, camera: Camera, view: Projection, side: Side
) -> Iterator[None]:
    assert isinstance(side.model, NetworkModel)
    draw_answers(canvas, app, f"plane:{at}", camera, view, side.model)
    if view.is_curve:
        axes.draw_grid(canvas, camera, (view.x, view.y))
    yield
    draw_fit(canvas, camera, view, side.model)


LAYERS: dict[type, Callable[..., Iterator[None]]] = {
    LinearModel: _linear_layers,
    NetworkModel: _network_layers,
    TreeModel: tree_layers,
    ForestModel: tree_layers,
}
"""For each kind of model: what goes under the points, then after its `yield` what goes over."""


def draw_plane(
    gui: Gui, app: AppState, at: int, camera: Camera, view: Projection, side: Side
) -> None:
    canvas = gui.canvas
    id = f"plane:{at}"
    handler = PlaneInput(app, side, view, camera, gui.remember("crosshair", Vector2))
    hovered = gui.add(handler.control(id))
    with canvas.clipped(camera.rect):
        for _ in LAYERS[type(side.model)](canvas, app, at, camera, view, side):
            draw_dots(canvas, camera, view, side)
            target = target_line(side, view)
            if target and (ends := camera.segment(target)):
                grabbable = (
                    hovered and app.tool == "move" and handler.along_target(gui.mouse) is not None
                )
                canvas.line(*ends, theme.INK, 3 if grabbable else 2)
                for along in (0.12, 0.5, 0.88) if grabbable else ():
                    handle = Vector2(ends[0]).lerp(ends[1], along)
                    canvas.disc((handle.x, handle.y), 6, theme.CARD, theme.INK)
        if gui.focus == id:
            x, y = handler.crosshair + camera.rect.center
            canvas.fill(FRect(x - 12, y - 1, 24, 2), theme.ACCENT)
            canvas.fill(FRect(x - 1, y - 12, 2, 24), theme.ACCENT)
        if hovered and app.tool == "erase":
            canvas.disc(gui.mouse, ERASE_RADIUS, None, theme.MUTED, 1.5)
        elif hovered and app.tool == "draw":
            brush = sprites.marker(
                app.brush % len(side.classes) if side.classes else 1,
                canvas.px(14),
                theme.MUTED,
                False,
                False,
            )
            canvas.sprite(brush, gui.mouse)


def _ring(canvas: Canvas, camera: Camera, view: Projection, side: Side, inputs: Floats) -> None:
    row_id = 0.0
    if not view.is_numeric and len(side.points.ids) <= 5_000:  # find where it was spread to
        same = np.flatnonzero((side.points.inputs == inputs).all(axis=1))
        row_id = float(side.points.ids[same[0]]) if len(same) else 0.0
    x, y = (float(at[0]) for at in view.locate(inputs[None], row_id))
    if camera.contains(x, y):
        canvas.disc(camera.to_screen(x, y), 13, None, theme.ACCENT)
