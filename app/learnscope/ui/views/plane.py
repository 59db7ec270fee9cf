"""The plane: points, regions and lines for one run, in layers from back to front."""

import math
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from learnscope.base.arrays import Floats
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

WANDERING_ZOOM = math.sqrt(2)
"""Each side of the view over that of the data, which then keeps half of the view's area."""


@dataclass
class _Framing:
    subject: object
    backed_off: float
    """From 0 at the usual view to 1 at the wider one, so that it can glide between them."""


def bounds_for(gui: Gui, context: Context, frame: Frame, view: Projection) -> Bounds:
    """Where the user has put the view; else the data, from further off while a line wanders."""
    wanted = float(any(family_of(side).plane.wanders(side) for side in frame.sides))
    subject = (frame.side.experiment.data.source, view.x, view.y)
    framing = gui.remember("framing", lambda: _Framing(subject, wanted))
    if framing.subject != subject:
        framing.subject = subject
        context.display.view = None
    if abs(framing.backed_off - wanted) > 0.01:
        framing.backed_off += 0.18 * (wanted - framing.backed_off)
        gui.redraw_in(0)
    else:
        framing.backed_off = wanted
    if context.display.view or not framing.backed_off:
        return context.display.view or view.home
    home = np.array(view.home)
    wider = _wider_view(view, frame.side.start.prepared)
    left, bottom, right, top = (home + framing.backed_off * (wider - home)).tolist()
    return left, bottom, right, top


@lru_cache(2)
def _wider_view(view: Projection, prepared: Prepared) -> Floats:
    """Left, bottom, right and top. The usual view has a margin already, which counts towards it."""
    edges = np.array(view.home, float)
    for axis, column in enumerate((view.x, view.y)):
        if column.categories is not None:  # there is nothing beyond the last category
            continue
        low, high = edges[axis::2]
        cells = prepared.dataset.values[:, view.indices[axis]]
        cells = cells[~np.isnan(cells)]
        data_width = np.ptp(cells) if len(cells) else high - low
        extra = max(WANDERING_ZOOM * data_width - (high - low), 0)
        edges[axis::2] = low - extra / 2, high + extra / 2
    return edges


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
