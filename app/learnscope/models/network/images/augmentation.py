"""Varying training images, so that a network cannot learn them by heart."""

import math
from typing import Literal, NamedTuple, get_args

import numpy as np

from learnscope.base.arrays import Singles
from learnscope.base.compiler import inlined, spliced
from learnscope.models.network.hyperparameters import Hyperparameters
from learnscope.models.network.kernels.batches import Batch
from learnscope.models.network.kernels.image_layout import ImageWorkspace
from learnscope.models.network.kernels.random_draws import uniform
from learnscope.models.network.shape import HEIGHT, OUTPUT, SUM, WIDTH

Augmentation = Literal["none", "shifts", "warps"]
AUGMENTATIONS: tuple[Augmentation, ...] = get_args(Augmentation)
NONE, SHIFTS, WARPS = range(3)

SHIFT_X = (0, 1, -1, 0, 0)
SHIFT_Y = (0, 0, 0, 1, -1)

# The most that a warp does each way: an angle, two shares and a distance in pixels.
TURN = math.radians(12)
STRETCH = 0.12
SHEAR = 0.15
SLIDE = 2.0

# Which of a sample's random numbers decides what.
ANGLE_DRAW, SHEAR_DRAW, WIDTH_DRAW, HEIGHT_DRAW, ACROSS_DRAW, DOWN_DRAW, SHIFT_DRAW = range(7)


class Affine(NamedTuple):
    """(x, y) goes to (xx x + xy y + x0, yx x + yy y + y0), about the middle of the image."""

    xx: float
    xy: float
    x0: float
    yx: float
    yy: float
    y0: float


@inlined
def _pixel(image: Singles, height: int, width: int, y: int, x: int) -> float:
    return image[np.uint64(y * width + x)] if 0 <= y < height and 0 <= x < width else 0.0


@spliced
def _resample(into: Singles, image: Singles, height: int, width: int, move: Affine) -> None:
    """Each pixel takes its value from where an affine map sends it, between four old pixels."""
    middle_x = (width - 1) / 2
    middle_y = (height - 1) / 2
    for row in range(height):
        for column in range(width):
            x = move.xx * (column - middle_x) + move.xy * (row - middle_y) + middle_x + move.x0
            y = move.yx * (column - middle_x) + move.yy * (row - middle_y) + middle_y + move.y0
            left = math.floor(x)
            top = math.floor(y)
            value = 0.0
            for down, share in ((0, 1 - (y - top)), (1, y - top)):
                a = _pixel(image, height, width, top + down, left)
                b = _pixel(image, height, width, top + down, left + 1)
                value += share * (a + (x - left) * (b - a))
            into[np.uint64(row * width + column)] = value


@inlined
def _within(most: float, key: np.uint64, position: int, draw: int) -> float:
    return most * (2 * uniform(key, position, draw) - 1)


@inlined
def augment_images(network: ImageWorkspace, settings: Hyperparameters, batch: Batch) -> None:
    if settings.augmentation == NONE:
        return
    height = network.shape.grids[0, HEIGHT]
    width = network.shape.grids[0, WIDTH]
    key = ~batch.key  # or dropout would use the same numbers
    for s in range(len(batch.rows)):
        inputs = network.flat[s, OUTPUT]
        original = network.flat[s, SUM]  # the inputs have no sums, so there is room here
        position = batch.position + s
        for i in range(height * width):
            original[i] = inputs[i]
        if settings.augmentation == SHIFTS:  # any five passes show an image once in each place
            first_place = int(5 * uniform(key, int(np.int64(batch.rows[s])), SHIFT_DRAW))
            place = (first_place + position // settings.epoch) % 5
            move = Affine(1.0, 0.0, float(SHIFT_X[place]), 0.0, 1.0, float(SHIFT_Y[place]))
        else:
            angle = _within(TURN, key, position, ANGLE_DRAW)
            shear = _within(SHEAR, key, position, SHEAR_DRAW)
            x_scale = 1 + _within(STRETCH, key, position, WIDTH_DRAW)
            y_scale = 1 + _within(STRETCH, key, position, HEIGHT_DRAW)
            move = Affine(
                xx=x_scale * math.cos(angle),
                xy=x_scale * (shear - math.sin(angle)),
                x0=_within(SLIDE, key, position, ACROSS_DRAW),
                yx=y_scale * math.sin(angle),
                yy=y_scale * math.cos(angle),
                y0=_within(SLIDE, key, position, DOWN_DRAW),
            )
        _resample(inputs, original, height, width, move)
