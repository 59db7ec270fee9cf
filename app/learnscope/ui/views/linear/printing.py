"""A linear model in print: numbers that, worked by hand, give the model's own predictions."""

from functools import lru_cache

import numpy as np

from learnscope.base.arrays import Floats
from learnscope.base.words import counted
from learnscope.data.source import Points
from learnscope.models.linear.records import LinearModel
from learnscope.ui.views.projection import Projection
from learnscope.workbench.frame import Side
from learnscope.workbench.rounding import in_own_units, spell_weights
from learnscope.workbench.wording import brief, equation, fixed

CHECKED_WHILE_PLAYING = 2000
"""Rows. Checking a million on every frame would slow the window."""


def learned_text(side: Side, view: Projection, playing: bool) -> str:
    assert isinstance(side.model, LinearModel)
    return _rule(side.model, view, side.points, _rows_to_check(side, playing))


def weight_texts(side: Side, view: Projection, playing: bool) -> list[str]:
    """Of the first output, in the data's own units, with the bias last."""
    assert isinstance(side.model, LinearModel)
    return _weights(side.model, view, side.points, _rows_to_check(side, playing))


def _rows_to_check(side: Side, playing: bool) -> range:
    count = len(side.points.ids)
    if side.experiment.data.streams:  # its points come and go, and the digits would too
        return range(0)
    return range(0, count, count // CHECKED_WHILE_PLAYING + 1 if playing else 1)


@lru_cache(2)
def _rule(model: LinearModel, view: Projection, points: Points, rows: range) -> str:
    return rule_text(model, view, points.inputs[: rows.stop : rows.step])


def rule_text(model: LinearModel, view: Projection, inputs: Floats) -> str:
    if model.classes < 2:
        return "Only one class"
    if len(model.weights) > 1:
        return f"Largest of {len(model.weights)} sums wins"
    lines = view.lines(model.weights)
    if not lines:
        return f"Sign of a sum of {counted(len(view.encoder.names), 'input')}"
    left, bottom, right, top = view.home
    aspect, places = (top - bottom) / (right - left), np.column_stack(view.locate(inputs))
    return equation(*lines[0], view.x.name, view.y.name, view.digits, aspect=aspect, points=places)


@lru_cache(2)
def _weights(model: LinearModel, view: Projection, points: Points, rows: range) -> list[str]:
    weights = view.encoder.weights_to_raw(model.weights)[0].tolist()
    if not rows:
        return [fixed(weight, 3) for weight in weights]
    values = in_own_units(points.inputs[: rows.stop : rows.step], view.encoder)
    if view.is_generated:  # whose weights are all of one size, and line up best by their decimals
        return spell_weights(weights, values, fixed, 3)
    return spell_weights(weights, values, brief, view.digits)
