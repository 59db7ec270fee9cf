"""Numbers as colours: brown for negative, the card's own for zero, teal for positive."""

from functools import cache

import numpy as np

from learnscope.base.arrays import Bytes, Floats, Ids
from learnscope.ui import theme
from learnscope.ui.theme import Colour

_STEPS = 127


@cache
def _ramp(paper: Colour) -> Bytes:
    steps = range(-_STEPS, _STEPS + 1)
    return np.array(
        [theme.mix(theme.sign_colour(at), abs(at) / _STEPS, paper) for at in steps], np.uint8
    )


def signed_colours(values: Floats, strength: float = 1.0) -> Bytes:
    """Full colour at ±1 and beyond. Adds an axis for red, green and blue."""
    steps = np.clip(np.nan_to_num(values), -1, 1) * (_STEPS * strength) + (_STEPS + 0.5)
    return _ramp(theme.CARD).take(steps.astype(np.intp), axis=0)


def signed_colour(value: float) -> Colour:
    return theme.mix(theme.sign_colour(value), min(abs(value), 1))


def class_colours(labels: Ids, strengths: Floats) -> Bytes:
    paper = np.array(theme.CARD, np.float32)
    colours = np.array(theme.CLASSES, np.float32)
    tints = colours.take(labels.astype(np.intp) % len(colours), axis=0) - paper
    return np.asarray(
        paper + tints * np.nan_to_num(strengths)[..., None].astype(np.float32), np.uint8
    )
