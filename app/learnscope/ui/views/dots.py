"""The points: green and filled where the model is right, red and hollow where it is wrong."""

from functools import lru_cache

import numpy as np
import pygame

from learnscope.base.arrays import Ids
from learnscope.data.source import Points
from learnscope.ui import sprites, theme
from learnscope.ui.canvas import Canvas
from learnscope.ui.views.camera import Bounds, Camera
from learnscope.ui.views.pixels import claim_pixels
from learnscope.ui.views.projection import Projection
from learnscope.workbench.frame import Side

MOST_SPRITES = 3_000


def dot_size(count: int, camera: Camera) -> float:
    """Smaller as the plot gets more crowded."""
    return float(
        np.clip(
            0.5 * np.sqrt(camera.rect.w * camera.rect.h / max(count, 1)),
            7,
            12 if count > 16 else 20,
        )
    )


def draw_dots(canvas: Canvas, camera: Camera, view: Projection, side: Side) -> None:
    xs, ys = view.place(side.points)
    if len(xs) > MOST_SPRITES:
        _draw_as_pixels(canvas, camera, view, side)
        return
    # A stream keeps one size while it fills up.
    size = canvas.px(dot_size(500 if side.experiment.data.streams else len(xs), camera))
    x, y = camera.to_screen(xs, ys)
    rect = camera.rect.inflate(20, 20)
    shown = np.flatnonzero((x > rect.left) & (x < rect.right) & (y > rect.top) & (y < rect.bottom))
    labels, wrong = side.points.labels[shown], side.points.labels[shown] != side.predicted[shown]
    looks = (labels * 4 + wrong * 2 + (side.points.parts[shown] > 0)).tolist()
    pictures = {
        look: sprites.verdict_marker(look // 4, size, bool(look & 2), bool(look & 1))
        for look in set(looks)
    }
    corners = np.rint(np.column_stack([x[shown], y[shown]]) * canvas.scale - size / 2).tolist()
    canvas.surface.fblits(list(zip(map(pictures.__getitem__, looks), corners, strict=True)))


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
    bounds = (float(camera.left), float(camera.bottom), float(camera.right), float(camera.top))
    owners = _owners(view, side.points, bounds, (area.h, area.w), canvas.scale)
    colours = np.append((side.points.labels != side.predicted).view(np.uint8), np.uint8(2))
    layer = pygame.image.frombuffer(colours.take(owners, mode="clip").data, area.size, "P")
    # With no room for hollow shapes, lightness is the second cue.
    layer.set_palette([theme.mix(theme.RIGHT, 0.7), theme.WRONG, theme.CARD])
    layer.set_colorkey(2)  # pixels that no point has claimed
    canvas.surface.blit(layer, area)
