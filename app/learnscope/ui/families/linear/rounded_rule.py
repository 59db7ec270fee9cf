"""A linear model in print: numbers that, worked by hand, give the model's own predictions."""

from functools import lru_cache

import numpy as np

from learnscope.base.arrays import Floats
from learnscope.base.words import counted
from learnscope.data.source import Points
from learnscope.models.linear.records import LinearModel
from learnscope.ui.views.projection import Projection
from learnscope.workbench.playback.frame import Side
from learnscope.workbench.text.rounding import in_own_units, spell_weights
from learnscope.workbench.text.wording import brief, equation, fixed

SAMPLE = 2000
"""Rows. Checking a million on every frame would slow the window."""


def learned_text(side: Side, view: Projection, playing: bool, x: str, y: str) -> str:
    """`x` and `y` are what to call the axes."""
    model = side.model
    assert isinstance(model, LinearModel)
    if model.classes < 2:
        return "Only one class"
    if len(model.weights) > 1:
        return f"Largest of {len(model.weights)} sums wins"
    lines = view.lines(model.weights)
    if not lines:
        return f"Sign of a sum of {counted(len(view.encoder.names), 'input')}"
    left, bottom, right, top = view.home
    aspect = (top - bottom) / (right - left)
    places = np.column_stack(view.locate(_inputs_to_check(side, playing)))
    return equation(*lines[0], x, y, view.digits, aspect=aspect, points=places)


def weight_texts(side: Side, view: Projection, playing: bool) -> list[str]:
    """Of the first output, in the data's own units, with the bias last."""
    assert isinstance(side.model, LinearModel)
    weights = view.encoder.weights_to_raw(side.model.weights)[0].tolist()
    rows = in_own_units(_inputs_to_check(side, playing), view.encoder)
    if view.is_generated:  # whose weights are all of one size, and line up best by their decimals
        return spell_weights(weights, rows, fixed, 3)
    return spell_weights(weights, rows, brief, view.digits)


def _inputs_to_check(side: Side, playing: bool) -> Floats:
    """Every row, or of many a sample and, once paused, those that rounding would move first."""
    assert isinstance(side.model, LinearModel)
    inputs = side.points.inputs
    if side.experiment.data.streams:  # its points come and go, and the digits would too
        return inputs[:0]
    if len(inputs) <= SAMPLE:
        return inputs
    sample = inputs[:: len(inputs) // SAMPLE + 1]
    if playing or len(side.model.weights) > 1:
        return sample
    return np.vstack([sample, _nearest_the_boundary(side.model, side.points)])


@lru_cache(2)
def _nearest_the_boundary(model: LinearModel, points: Points) -> Floats:
    sums = points.inputs @ model.weights[0, :-1] + model.weights[0, -1]
    return points.inputs[np.argpartition(np.abs(sums), SAMPLE)[:SAMPLE]]
