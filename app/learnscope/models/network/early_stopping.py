"""Early stopping: finding how many passes to train for, without looking at the test rows.

Training error goes on falling long after a network has begun to learn its rows by heart. Only rows
that it never learns from can show when. But a small table has none to spare, and a few rows judge
badly. So copies of the network go ahead, each with a different fifth of the training rows held out:

    after each pass, measure the copies' error on their held-out rows
    remember the pass where it was lowest
    give up when that pass is far enough behind

The network itself then makes that many passes over all its training rows.
"""

import math
from collections.abc import Callable

import numpy as np

from learnscope.base.words import counted
from learnscope.data.fold import Fold, deal
from learnscope.data.prepared import Part
from learnscope.data.source import Rows, Source
from learnscope.models.learner import Forecast, Learner, Stop, Until, sample_limit
from learnscope.models.network.model import NetworkModel
from learnscope.models.network.settings import NetworkSettings, NetworkTraining

FOLDS = 5
ENOUGH_HELD_OUT = 500
"""No more copies are trained than it takes to hold out this many rows between them."""
MOST_HELD_OUT = 5_000
"""A table that is much larger holds out less than a fifth."""
LEAST_STEPS = 150
"""Before this a network has hardly left its random start, and a low error is luck."""
LEAST_GAIN = 0.0005
"""An error must fall by this much to count as lower."""
NEARLY = 1.02
"""Among several classes, accuracy still rises while the error is within this of its lowest."""
PATIENCE_PASSES = 20
PATIENCE_SAMPLES = 100_000
"""Wait for the shorter of these, and half as long again as it took to reach the lowest error."""
BUDGET = 10**9
BUDGET_PASSES = 100
"""A large network gives up after this many multiplications, or passes if that is longer."""


def squared_error(model: NetworkModel, rows: Rows) -> float:
    """How far the outputs are from their targets, summed over the rows.

    Cross-entropy would let one confident mistake outweigh many new right answers, and stop early.
    """
    outputs = model.unit_values(rows.inputs[rows.chosen], model.shape.units(-1))
    targets = model.encoder.encode_targets(rows.labels[rows.chosen])
    if len(outputs) == 1:
        return float(np.sum((outputs[0] - targets) ** 2))
    one_hot = np.arange(len(outputs))[:, None] == targets
    return float(np.sum((outputs - one_hot) ** 2)) / 2  # a mistake shows in two outputs


class EarlyStopping:
    """The search for the best pass, which goes on a pass at a time."""

    def __init__(
        self,
        new_network: Callable[[Source], Learner[NetworkSettings, NetworkTraining]],
        training: NetworkTraining,
        source: Source,
        seed: int,
    ) -> None:
        rows = source.scored(0)[Part.TRAIN]
        count = len(rows.chosen)
        held_out = deal(rows, max(min(FOLDS, count), count // MOST_HELD_OUT), seed)
        needed = math.ceil(ENOUGH_HELD_OUT / len(held_out[0]))
        shuffled = training.order == "shuffled"
        self._folds = [Fold(source, some, seed, shuffled) for some in held_out[:needed]]
        self._copies = [new_network(fold) for fold in self._folds]

        affordable = max(BUDGET // (self._copies[0].model().cost * count), BUDGET_PASSES)
        self._most_passes = min(sample_limit(count) // count, affordable)
        self._patience = min(PATIENCE_PASSES, math.ceil(PATIENCE_SAMPLES / count))
        steps_in_pass = math.ceil(count / training.batch_size)
        self._least_passes = min(math.ceil(LEAST_STEPS / steps_in_pass), self._most_passes)

        self._passes = 0
        self._lowest_error = math.inf
        self._lowest_pass = self._least_passes
        self._has_several_classes = len(source.classes) > 2
        self._diverged = False
        self.best_pass = self._least_passes
        """So far. It can only move later."""

    def take_pass(self) -> None:
        self._passes += 1
        for copy, fold in zip(self._copies, self._folds, strict=True):
            _, stop = copy.advance(copy.steps_within(fold.epoch), Until.LIMIT)
            if stop is Stop.DIVERGED:  # the network itself goes on, to show what goes wrong
                self._diverged = True
                self.best_pass = self._most_passes
                return
        if self._passes < self._least_passes:
            return
        error = self._held_out_error()
        if error < self._lowest_error - LEAST_GAIN:
            self._lowest_error = error
            self._lowest_pass = self._passes
            self.best_pass = self._passes
        elif self._has_several_classes and error <= NEARLY * self._lowest_error:
            self.best_pass = self._passes

    def _held_out_error(self) -> float:
        total = 0.0
        for copy, fold in zip(self._copies, self._folds, strict=True):
            model = copy.model()
            assert isinstance(model, NetworkModel)
            total += squared_error(model, fold.held_out)
        return total / sum(len(fold.held_out.chosen) for fold in self._folds)

    def forecast(self) -> Forecast | None:
        """None until the search is over."""
        if self._diverged:
            finding = "A trial on part of the training rows diverged."
        elif self._lowest_pass == self._passes == self._most_passes:
            finding = "That is the limit, though held-out training rows were still improving."
        elif self._passes >= min(1.5 * self._lowest_pass + self._patience, self._most_passes):
            finding = "In a trial, more did not help on held-out training rows."
        else:
            return None
        return Forecast(self.best_pass, finding)


def remark_on(forecast: Forecast, passes: float) -> str | None:
    """What to tell someone whose network has made this many passes."""
    best = counted(forecast.passes, "epoch")
    if passes == forecast.passes:
        return f"Stopped after {best}. {forecast.reason} It can still be trained further."
    if passes > forecast.passes:
        return f"It may be overfitting: the plan was {best}. {forecast.reason}"
    return None
