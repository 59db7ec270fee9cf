"""The points. Red and hollow always means wrong; a point's shape is its class.

Right ones are green, or have their class's colour on a coloured map. Measurements are shaded.
"""

from functools import lru_cache

import numpy as np

from learnscope.base.arrays import Floats, Ids
from learnscope.data.catalogue import STREAM_WINDOW
from learnscope.data.source import Points
from learnscope.ui import theme
from learnscope.ui.drawing import shapes
from learnscope.ui.drawing.canvas import Canvas
from learnscope.ui.drawing.renderer import Symbol
from learnscope.ui.family import family_of
from learnscope.ui.views.camera import Bounds, Camera
from learnscope.ui.views.fast_drawing import claim_pixels
from learnscope.ui.views.projection import Projection
from learnscope.ui.views.shading import signed_colour
from learnscope.workbench.playback.frame import Side

MOST_SYMBOLS = 3_000
SHADES = 8
"""On each side of the middle."""


def dot_symbol(side: Side, view: Projection, look: int) -> Symbol:
    """`look` is 4 × the class or shade, + 2 if wrong, + 1 if held out."""
    label = look // 4
    wrong = bool(look & 2)
    held_out = bool(look & 1)
    if view.is_curve:
        return shapes.mark(1, theme.INK, faded=held_out)
    if not side.classes:
        edge = theme.CARD if held_out else theme.MUTED
        return Symbol(shapes.circle(7.2), signed_colour(label / SHADES - 1), edge, 1.6)
    colour = theme.RIGHT if family_of(side).plane.marks_right else theme.class_colour(label)
    return shapes.mark(label, theme.WRONG if wrong else colour, hollow=wrong, faded=held_out)


def _shades(view: Projection, labels: Floats) -> Ids:
    return np.asarray(np.rint((np.clip(view.levels(labels), -1, 1) + 1) * SHADES), np.int64)


def draw_dots(canvas: Canvas, camera: Camera, view: Projection, side: Side) -> None:
    xs, ys = view.place(side.points)
    if len(xs) > MOST_SYMBOLS:
        _draw_as_pixels(canvas, camera, view, side)
    else:
        draw_markers(canvas, camera, view, side, np.arange(len(xs)), xs, ys)


def dot_size(camera: Camera, side: Side, count: int) -> float:
    """Smaller in a crowd, but not so small that many classes' shapes look alike."""
    if side.experiment.data.streams:  # steady as it fills
        count = STREAM_WINDOW
    smallest = 10 if len(side.classes) > len(theme.CLASSES) else 7
    largest = 12 if count > 16 else 20
    room = (camera.rect.w * camera.rect.h / max(count, 1)) ** 0.5
    return min(max(0.55 * room, smallest), largest)


def draw_markers(
    canvas: Canvas, camera: Camera, view: Projection, side: Side, rows: Ids, xs: Floats, ys: Floats
) -> None:
    """Some of a side's points, at these places."""
    size = dot_size(camera, side, len(rows))
    x, y = camera.to_screen(xs, ys)
    rect = camera.rect.inflate(20, 20)
    shown = np.flatnonzero((x > rect.left) & (x < rect.right) & (y > rect.top) & (y < rect.bottom))
    labels = side.points.labels[rows[shown]]
    held_out = side.points.parts[rows[shown]] > 0
    if side.classes:
        looks = (labels * 4 + (labels != side.predicted[rows[shown]]) * 2 + held_out).tolist()
    else:
        looks = (_shades(view, labels) * 4 + held_out).tolist()
    symbols = {look: dot_symbol(side, view, look) for look in set(looks)}
    canvas.symbols(symbols, looks, x[shown], y[shown], size)


@lru_cache(2)
def _owners(
    view: Projection, points: Points, bounds: Bounds, shape: tuple[int, int], scale: float
) -> Ids:
    xs, ys = view.place(points)
    owners = np.full(shape, len(xs), np.int64)
    size = int(np.clip(0.5 * np.sqrt(owners.size / len(xs)), 1, 4 * scale + 1))
    claim_pixels(owners, xs, ys, bounds, size)
    return owners


def _draw_as_pixels(canvas: Canvas, camera: Camera, view: Projection, side: Side) -> None:
    area = canvas.pixels(camera.rect)
    labels = side.points.labels
    owners = _owners(view, side.points, camera.bounds, (area.h, area.w), canvas.scale)
    if side.classes:  # with no room for hollow shapes, lightness is the second cue
        codes = (labels != side.predicted).view(np.uint8)
        palette = [theme.mix(theme.RIGHT, 0.7), theme.WRONG]
    else:
        codes = _shades(view, labels).astype(np.uint8)
        palette = [
            theme.MUTED if view.is_curve else signed_colour(at / SHADES - 1)
            for at in range(2 * SHADES + 1)
        ]
    pixels = np.append(codes, np.uint8(len(palette))).take(owners, mode="clip")
    canvas.layer(camera.rect, pixels, palette)
