"""The points: green and filled where the model is right, red and hollow where it is wrong."""

import numpy as np
import pygame

from learnscope.base.arrays import Floats
from learnscope.ui import sprites, theme
from learnscope.ui.canvas import Canvas
from learnscope.ui.views.camera import Camera
from learnscope.ui.views.pixels import EMPTY, scatter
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


def draw_dots(canvas: Canvas, camera: Camera, side: Side, xs: Floats, ys: Floats) -> None:
    if len(xs) > MOST_SPRITES:
        _draw_as_pixels(canvas, camera, side, xs, ys)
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


def _draw_as_pixels(canvas: Canvas, camera: Camera, side: Side, xs: Floats, ys: Floats) -> None:
    area = canvas.pixels(camera.rect)
    image = np.full((area.h, area.w), EMPTY, np.uint8)
    size = int(np.clip(0.5 * np.sqrt(area.w * area.h / len(xs)), 1, 4 * canvas.scale + 1))
    bounds = (float(camera.left), float(camera.bottom), float(camera.right), float(camera.top))
    scatter(image, xs, ys, side.points.labels, side.predicted, bounds, size)
    layer = pygame.image.frombuffer(image.data, area.size, "P")
    # With no room for hollow shapes, lightness is the second cue.
    layer.set_palette([theme.CARD, theme.mix(theme.RIGHT, 0.7), theme.WRONG])
    layer.set_colorkey(EMPTY)
    canvas.surface.blit(layer, area)
