"""Which inputs and neurons matter most to a network: sensitivity analysis.

    sensitivity of a unit = root mean square of ∂(answer)/∂a  ×  standard deviation of a

That is how far the answer moves when the unit's output a changes by a typical amount. The answer
is the output's sum or, among several classes, the winner's lead over the runner-up.
"""

from dataclasses import dataclass, field
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from learnscope.base.arrays import Floats, Ids
from learnscope.data.prepared import Part
from learnscope.models.network import activations
from learnscope.models.network.model import NetworkModel
from learnscope.models.network.shape import OUTPUT, SLOPE, SUM
from learnscope.runs.events import Dated
from learnscope.runs.start import Start
from learnscope.workbench.context import Context
from learnscope.workbench.playback.frame import Side
from learnscope.workbench.view_state import ViewState

FIRST_MILESTONE = 8
EFFORT = 3e6
"""Multiplications for one pass over the rows that are measured."""
SECONDS_BETWEEN_CHANGES = 1.5


def sensitivities(model: NetworkModel, rows: Floats) -> list[Floats]:
    """For each layer but the last, a number for each unit."""
    shape = model.shape
    last = len(shape.layers) - 1
    if not len(rows):
        return [np.zeros(size) for size in shape.sizes[:last]]
    every_unit = slice(0, shape.units(last).stop)
    outputs = model.unit_values(rows, every_unit, OUTPUT)
    slopes = model.unit_values(rows, every_unit, SLOPE)
    if shape.activation == activations.STEP:  # it has no slope, so go by the weights alone
        slopes[:] = 1

    found = []
    by_sum = _answer_by_sum(model.unit_values(rows, shape.units(last), SUM))
    for layer in range(last - 1, -1, -1):
        units = shape.units(layer)
        by_output = shape.matrix(model.weights, layer + 1)[:, :-1].T @ by_sum
        found.append(np.sqrt((by_output**2).mean(axis=1)) * outputs[units].std(axis=1))
        by_sum = by_output * slopes[units]
    return [np.nan_to_num(values) for values in reversed(found)]


def _answer_by_sum(sums: Floats) -> Floats:
    """∂(answer)/∂z, for each output and row."""
    if len(sums) == 1:
        return np.ones_like(sums)
    ranked = np.argsort(sums, axis=0)
    rows = np.arange(sums.shape[1])
    slopes = np.zeros_like(sums)
    slopes[ranked[-1], rows] = 1
    slopes[ranked[-2], rows] = -1
    return slopes


class Ranking(NamedTuple):
    step: int
    """At which it was measured."""
    layers: list[Floats]

    def strongest(self, layer: int, count: int) -> Ids:
        """The most sensitive first."""
        return np.argsort(-self.layers[layer], kind="stable")[:count]


@dataclass
class _Rankings(ViewState):
    """A long run drops its early checkpoints, so what was measured on them is kept here."""

    by_run: WeakKeyDictionary[Start, list[tuple[int, list[Dated], Ranking]]] = field(
        default_factory=WeakKeyDictionary
    )


def ranking_of(context: Context, side: Side) -> Ranking:
    """Measured each time the steps double. So it holds still, and a rewind finds it as it was."""
    milestone = 0 if side.step < FIRST_MILESTONE else 1 << (side.step.bit_length() - 1)
    seconds = SECONDS_BETWEEN_CHANGES if context.player.playing else 0
    held = context.background.paced("ranking", milestone, seconds)
    known = context.state(_Rankings).by_run.setdefault(side.start, [])
    for wanted in (held, milestone):
        for step, events, ranking in known:
            if step == wanted and step <= milestone and events == _events_before(side, step):
                return ranking
    ranking = _measure(side, milestone)
    known.append((milestone, _events_before(side, milestone), ranking))
    return ranking


def _events_before(side: Side, step: int) -> list[Dated]:
    return [event for event in side.events if event[0] < step]


def _measure(side: Side, milestone: int) -> Ranking:
    step = side.step
    model = side.model
    for kept in side.checkpoints:
        if kept.step == milestone:
            step = milestone
            model = side.model_in(kept.snapshot)
    assert isinstance(model, NetworkModel)
    if side.training_rows:
        inputs, _, chosen = side.training_rows
    else:  # a stream
        inputs = side.points.inputs
        chosen = np.flatnonzero(side.points.parts == Part.TRAIN).astype(np.uint32)
    most = int(np.clip(EFFORT / model.cost, 50, 500))
    return Ranking(step, sensitivities(model, inputs[chosen[:: len(chosen) // most + 1]]))
