"""The points. Red and hollow always means wrong; a point's shape is its class.

Right ones are green, or have their class's colour on a coloured map. Measurements are shaded.
"""

from functools import lru_cache

import numpy as np
import pygame

from learnscope.base.arrays import Floats, Ids
from learnscope.data.source import Points
from learnscope.ui import sprites, theme
from learnscope.ui.canvas import Canvas
from learnscope.ui.family import family_of
from learnscope.ui.views.camera import Bounds, Camera
from learnscope.ui.views.fast_drawing import claim_pixels
from learnscope.ui.views.projection import Projection
from learnscope.ui.views.shading import signed_colour
from learnscope.workbench.playback.frame import Side

MOST_SPRITES = 3_000
SHADES = 8
"""On each side of the middle."""


def dot_sprite(side: Side, view: Projection, look: int, size: int) -> pygame.Surface:
    """`look` is 4 × the class or shade, + 2 if wrong, + 1 if held out."""
    label = look // 4
    wrong = bool(look & 2)
    held_out = bool(look & 1)
    if view.is_curve:
        return sprites.marker(1, size, theme.INK, False, held_out)
    if not side.classes:
        return sprites.disc(
            size * 4 // 5,
            signed_colour(label / SHADES - 1),
            theme.CARD if held_out else theme.MUTED,
            size / 12,
        )
    colour = theme.RIGHT if family_of(side).plane.marks_right else theme.class_colour(label)
    return sprites.marker(label, size, theme.WRONG if wrong else colour, wrong, held_out)


def _shades(view: Projection, labels: Floats) -> Ids:
    return np.asarray(np.rint((np.clip(view.levels(labels), -1, 1) + 1) * SHADES), np.int64)


def draw_dots(canvas: Canvas, camera: Camera, view: Projection, side: Side) -> None:
    xs, ys = view.place(side.points)
    if len(xs) > MOST_SPRITES:
        _draw_as_pixels(canvas, camera, view, side)
    else:
        draw_markers(canvas, camera, view, side, np.arange(len(xs)), xs, ys)


def draw_markers(
    canvas: Canvas, camera: Camera, view: Projection, side: Side, rows: Ids, xs: Floats, ys: Floats
) -> None:
    """Some of a side's points, at these places."""
    count = 500 if side.experiment.data.streams else max(len(rows), 1)  # steady as a stream fills
    size = canvas.px(
        np.clip(0.55 * (camera.rect.w * camera.rect.h / count) ** 0.5, 7, 12 if count > 16 else 20)
    )
    x, y = camera.to_screen(xs, ys)
    rect = camera.rect.inflate(20, 20)
    shown = np.flatnonzero((x > rect.left) & (x < rect.right) & (y > rect.top) & (y < rect.bottom))
    labels = side.points.labels[rows[shown]]
    held_out = side.points.parts[rows[shown]] > 0
    if side.classes:
        looks = (labels * 4 + (labels != side.predicted[rows[shown]]) * 2 + held_out).tolist()
    else:
        looks = (_shades(view, labels) * 4 + held_out).tolist()
    pictures = {look: dot_sprite(side, view, look, size) for look in set(looks)}
    half = next((picture.width / 2 for picture in pictures.values()), 0)
    # Paired only as they are drawn: thousands of live tuples would set off the garbage collector.
    corners = zip(
        *np.rint(np.array([x[shown], y[shown]]) * canvas.scale - half).astype(int).tolist(),
        strict=True,
    )
    canvas.surface.fblits(zip(map(pictures.__getitem__, looks), corners, strict=True))


@lru_cache(2)
def _owners(
    view: Projection, points: Points, bounds: Bounds, shape: tuple[int, int], scale: float
) -> Ids:
    xs, ys = view.place(points)
    owners = np.full(shape, len(xs))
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
    layer = pygame.image.frombuffer(pixels.data, area.size, "P")
    layer.set_palette([*palette, theme.CARD])
    layer.set_colorkey(len(palette))  # pixels that no point has claimed
    canvas.surface.blit(layer, area)
