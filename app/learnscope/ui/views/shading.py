"""Numbers as colours: orange for negative, white for zero, blue for positive."""

import numpy as np
import pygame

from learnscope.base.arrays import Bytes, Floats, Ids
from learnscope.ui import theme
from learnscope.ui.theme import Colour

_STEPS = 127
_RAMP = np.array(
    [theme.mix(theme.class_colour(at >= 0), abs(at) / _STEPS) for at in range(-_STEPS, _STEPS + 1)],
    np.uint8,
)
_CLASSES = np.array([theme.class_colour(label) for label in range(8)], np.float32)


def signed_colours(values: Floats, strength: float = 1.0) -> Bytes:
    """Full colour at ±1 and beyond. Adds an axis for red, green and blue."""
    steps = np.clip(np.nan_to_num(values), -1, 1) * (_STEPS * strength) + (_STEPS + 0.5)
    return _RAMP.take(steps.astype(np.intp), axis=0)


def signed_colour(value: float) -> Colour:
    return theme.mix(theme.class_colour(value >= 0), min(abs(value), 1))


def class_colours(labels: Ids, strengths: Floats) -> Bytes:
    tints = _CLASSES.take(labels.astype(np.intp) % len(_CLASSES), axis=0) - 255
    return np.asarray(
        255 + tints * np.nan_to_num(strengths)[..., None].astype(np.float32), np.uint8
    )


def as_surface(image: Bytes, size: tuple[int, int] | None = None) -> pygame.Surface:
    """From (rows, columns, 3), smoothly stretched to `size` if one is given."""
    surface = pygame.Surface((image.shape[1], image.shape[0]), depth=32)
    surface.blit(pygame.image.frombuffer(np.ascontiguousarray(image).data, surface.size, "RGB"))
    return (
        surface
        if size in (None, surface.size)
        else pygame.transform.smoothscale(surface, size or surface.size)
    )
