"""The plane: points, regions and lines for one run, in layers from back to front."""

import math
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from learnscope.data.prepared import Prepared
from learnscope.ui import theme
from learnscope.ui.drawing import shapes
from learnscope.ui.drawing.geometry import Rect, Vector
from learnscope.ui.family import family_of
from learnscope.ui.views.camera import Bounds, Camera
from learnscope.ui.views.dots import draw_dots
from learnscope.ui.views.model_map import map_layers
from learnscope.ui.views.plane_input import ERASE_RADIUS, Crosshair, PlaneInput, target_line
from learnscope.ui.views.projection import Projection
from learnscope.ui.views.region_marks import draw_region_marks
from learnscope.ui.widgets.gui import Gui
from learnscope.workbench.context import Context
from learnscope.workbench.playback.frame import Frame, Side

DATA_SHARE = 0.5
"""Of a plot's area: the least that backing off leaves to the data."""


@dataclass
class _Framing:
    subject: object
    backed_off: float
    """From 0 at the usual view to 1 at the wider one, so that it can glide between them."""


def _framing(gui: Gui, frame: Frame) -> _Framing:
    return gui.remember("framing", lambda: _Framing(None, float(wanders(frame))))


def wanders(frame: Frame) -> bool:
    return any(family_of(side).plane.wanders(side) for side in frame.sides)


def bounds_for(gui: Gui, context: Context, frame: Frame, view: Projection) -> Bounds:
    """Where the user has put the view, or else around the data."""
    framing = _framing(gui, frame)
    subject = (frame.side.experiment.data.source, view.x, view.y)
    if framing.subject not in (None, subject):
        context.display.view = None
    framing.subject = subject
    return context.display.view or view.home


def backed_off(gui: Gui, context: Context, frame: Frame, view: Projection, usual: Camera) -> Bounds:
    """The `usual` view, from further off while a boundary wanders beyond the data."""
    framing = _framing(gui, frame)
    wanted = float(wanders(frame))
    if abs(framing.backed_off - wanted) > 0.01:
        framing.backed_off += 0.18 * (wanted - framing.backed_off)
        gui.redraw_in(0)
    else:
        framing.backed_off = wanted
    has_two_numbers = view.is_numeric and not view.is_curve
    if context.display.view or not framing.backed_off or not has_two_numbers:
        return usual.bounds
    width, height = _data_size(view, frame.side.start.prepared)
    share = width / (usual.right - usual.left) * height / (usual.top - usual.bottom)
    furthest = math.sqrt(max(share / DATA_SHARE, 1))
    return usual.zoomed(usual.rect.center, 1 + framing.backed_off * (furthest - 1))


@lru_cache(2)
def _data_size(view: Projection, prepared: Prepared) -> tuple[float, float]:
    """The width and height of the box around the rows. A stream fills the usual view."""
    cells = prepared.dataset.values[:, view.indices]
    cells = cells[~np.isnan(cells).any(axis=1)]
    if not len(cells):
        left, bottom, right, top = view.home
        return right - left, top - bottom
    width, height = np.ptp(cells, axis=0).tolist()
    return width, height


def draw_plane(
    gui: Gui, context: Context, at: int, camera: Camera, view: Projection, side: Side
) -> None:
    canvas = gui.canvas
    id = f"plane:{at}"
    handler = PlaneInput(context, side, view, camera, gui.remember("crosshair", Crosshair))
    hovered = gui.add(handler.control(id))
    with canvas.clipped(camera.rect):
        layers = family_of(side).plane.layers or map_layers
        for _ in layers(canvas, context, at, camera, view, side):
            draw_dots(canvas, camera, view, side)
            target = target_line(side, view)
            if target and (ends := camera.segment(target)):
                grabbable = (
                    hovered
                    and context.display.tool == "move"
                    and handler.along_target(gui.mouse) is not None
                )
                canvas.line(*ends, theme.INK, 3 if grabbable else 2)
                if grabbable:
                    for along in (0.12, 0.5, 0.88):
                        handle = Vector(*ends[0]).lerp(ends[1], along)
                        canvas.disc(handle, 6, theme.CARD, theme.INK)
        draw_region_marks(canvas, context, at, camera, view, side)
        if gui.focus == id:
            x, y = handler.crosshair.offset + camera.rect.center
            canvas.fill(Rect(x - 12, y - 1, 24, 2), theme.ACCENT)
            canvas.fill(Rect(x - 1, y - 12, 2, 24), theme.ACCENT)
        if hovered and context.display.tool == "erase":
            canvas.disc(gui.mouse, ERASE_RADIUS, None, theme.MUTED, 1.5)
        elif hovered and context.display.tool == "draw":
            label = context.display.brush % len(side.classes) if side.classes else 1
            canvas.symbol(shapes.mark(label, theme.MUTED), gui.mouse, 14)
