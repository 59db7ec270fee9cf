"""Putting images into a batch, and varying them so that a network cannot learn them by heart."""

import math
from typing import Literal, get_args

import numpy as np

from learnscope.base.arrays import Bytes, Index, Singles
from learnscope.base.compiler import inlined
from learnscope.models.network.chance import chance
from learnscope.models.network.images.batch import ImageBatch
from learnscope.models.network.plan import Plan
from learnscope.models.network.shape import HEIGHT, OUTPUT, SUM, WIDTH, Shape

Augmentation = Literal["none", "shifts", "warps"]
AUGMENTATIONS: tuple[Augmentation, ...] = get_args(Augmentation)
NONE, SHIFTS, WARPS = range(3)

SHIFT_X = (0, 1, -1, 0, 0)
SHIFT_Y = (0, 0, 0, 1, -1)
TURN, STRETCH, SHEAR, SLIDE = math.radians(12), 0.12, 0.15, 2.0
"""The most that a warp does each way: an angle, two shares and a distance in pixels."""


@inlined
def load_images(batch: ImageBatch, shape: Shape, images: Bytes, rows: Index) -> None:
    """Grey levels of 0 to 255 become inputs of 0 to 1."""
    for s in range(len(rows)):
        image = images[rows[s]]
        inputs = batch.flat[s, OUTPUT]
        for i in range(len(image)):
            inputs[i] = np.float32(image[i]) * np.float32(1 / 255)


@inlined
def _pixel(image: Singles, height: int, width: int, y: int, x: int) -> float:
    return image[np.uint64(y * width + x)] if 0 <= y < height and 0 <= x < width else 0.0


@inlined
def _resample(
    into: Singles, image: Singles, height: int, width: int, move: tuple[float, ...]
) -> None:
    """Each pixel takes its value from where an affine map sends it, between four old pixels."""
    xx, xy, x0, yx, yy, y0 = move
    middle_x = (width - 1) / 2
    middle_y = (height - 1) / 2
    for row in range(height):
        for column in range(width):
            x = xx * (column - middle_x) + xy * (row - middle_y) + middle_x + x0
            y = yx * (column - middle_x) + yy * (row - middle_y) + middle_y + y0
            left = math.floor(x)
            top = math.floor(y)
            value = 0.0
            for down, share in ((0, 1 - (y - top)), (1, y - top)):
                a = _pixel(image, height, width, top + down, left)
                b = _pixel(image, height, width, top + down, left + 1)
                value += share * (a + (x - left) * (b - a))
            into[np.uint64(row * width + column)] = value


@inlined
def _within(most: float, key: np.uint64, position: int, purpose: int) -> float:
    return most * (2 * chance(key, position, purpose) - 1)


@inlined
def vary_images(
    batch: ImageBatch, shape: Shape, plan: Plan, samples: tuple[Index, np.uint64, int]
) -> None:
    rows, key, position = samples
    height = shape.grids[0, HEIGHT]
    width = shape.grids[0, WIDTH]
    key = ~key  # or dropout would use the same numbers
    for s in range(len(rows) if plan.augmentation != NONE else 0):
        inputs = batch.flat[s, OUTPUT]
        original = batch.flat[s, SUM]
        at = position + s
        for i in range(height * width):
            original[i] = inputs[i]
        if plan.augmentation == SHIFTS:  # any five passes show an image once in each place
            which = (int(5 * chance(key, int(np.int64(rows[s])), 6)) + at // plan.epoch) % 5
            move = (1.0, 0.0, float(SHIFT_X[which]), 0.0, 1.0, float(SHIFT_Y[which]))
        else:
            angle = _within(TURN, key, at, 0)
            shear = _within(SHEAR, key, at, 1)
            wide = 1 + _within(STRETCH, key, at, 2)
            tall = 1 + _within(STRETCH, key, at, 3)
            across = _within(SLIDE, key, at, 4)
            down = _within(SLIDE, key, at, 5)
            cos = math.cos(angle)
            sin = math.sin(angle)
            move = (wide * cos, wide * (shear - sin), across, tall * sin, tall * cos, down)
        _resample(inputs, original, height, width, move)
