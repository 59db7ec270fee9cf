"""The perceptron: state around the compiled loop."""

from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from learnscope.base.arrays import Floats
from learnscope.data.prepared import Part
from learnscope.data.source import Rows, Source, all_rows
from learnscope.models.learner import Code, Learner, LearnerEvent, Snapshot, Stop, Until
from learnscope.models.linear import loop, rules
from learnscope.models.linear.activations import SIGN
from learnscope.models.linear.apply_rule import PerceptronRule
from learnscope.models.linear.kernels.run_ahead import Never, all_right, quickest_way
from learnscope.models.linear.kernels.scoring import count_wrong
from learnscope.models.linear.kernels.vector import padded_zeros
from learnscope.models.linear.records import Average, LinearModel, LinearStep, Pocket
from learnscope.models.linear.settings import (
    ACTIVATIONS,
    DeltaSettings,
    LinearSettings,
    LinearTraining,
)
from learnscope.models.linear.starting_weights import starting_weights, typed_weights
from learnscope.models.linear.state import TALLY, WEIGHT_LIMIT, WORKING, Options, State, Weights
from learnscope.models.schedules import SCHEDULES
from learnscope.models.weights_event import TypeWeights

CHECKED_ROWS = 2_000
"""Up to this many training rows are checked after every update; more, once a pass."""


class Perceptron(Learner[LinearSettings, LinearTraining]):
    learns_from_mistakes_only: ClassVar[bool] = True
    """If so, it can run ahead over right guesses, and is done once it makes no others."""
    _checked_after: int | None
    """After how many updates `_settled` last looked. None if its answer no longer holds."""

    def __init__(
        self, model: LinearSettings, training: LinearTraining, source: Source, seed: int
    ) -> None:
        start = starting_weights(model, source, seed)
        neurons, terms = start.shape
        self._padded = padded_zeros(len(Weights._fields), neurons, terms)
        tally_bytes = np.zeros(TALLY.itemsize, np.uint8)
        self._tally: np.void = tally_bytes.view(TALLY)[0]
        self._state = State(
            weights=Weights(*self._padded),
            proposed=padded_zeros(2, neurons, terms),
            applied=np.zeros(1, np.int64),
            x=padded_zeros(terms),
            working=np.zeros(neurons, WORKING),
            tally=self._tally,
        )
        # The same memory, without the padding, and as a snapshot lays it out.
        self._arrays: dict[str, NDArray[Any]] = {
            "weights": self._padded[:, :, :terms],
            "working": self._state.working.view(np.float64).reshape(neurons, -1),
            "sample": self._state.x[: terms - 1],
            "tally": tally_bytes,
        }
        self._weights = Weights(*self._arrays["weights"])
        self._no_rows = all_rows(np.empty((0, terms - 1)), np.empty(0, np.int32))
        self._way_ahead: object = Never()
        if self.learns_from_mistakes_only:
            self._way_ahead = quickest_way(neurons, terms - 1)
        self._schedule = training.schedule
        self.configure(model, training, source)
        self._start_from(start)

    def _rule(self) -> object:
        """The record by which the loop chooses this learner's step."""
        return PerceptronRule()

    def code(self) -> Code:
        return rules.perceptron, rules.update

    def configure(self, model: LinearSettings, training: LinearTraining, source: Source) -> None:
        if training.schedule != self._schedule:
            self._schedule = training.schedule
            self._tally["schedule_from"] = self.steps
        activation = SIGN
        if isinstance(model, DeltaSettings):
            activation = ACTIVATIONS.index(model.activation)
        self._options = Options(
            rate=float(training.learning_rate),
            schedule=SCHEDULES.index(training.schedule),
            period=training.period,
            activation=activation,
            forget=training.update == "=",
            bias_input=float(model.bias),
            way_ahead=self._way_ahead,
        )
        self._source = source
        self._checked_after = None
        self._has_bias = model.bias
        self._small = source.epoch is not None and source.epoch <= CHECKED_ROWS
        self._goal = self._no_rows
        if self._small:
            self._goal = source.scored(0, CHECKED_ROWS).get(Part.TRAIN, self._no_rows)

    def apply(self, event: LearnerEvent) -> None:
        assert isinstance(event, TypeWeights)
        self._start_from(typed_weights(event.weights, self._source, self._has_bias))

    def _start_from(self, weights: Floats) -> None:
        self._weights.live[:] = weights
        self._checked_after = None
        self._tally["explained"] = False  # the last step no longer leads to these weights

    @property
    def steps(self) -> int:
        return int(self._tally["steps"])

    @property
    def done(self) -> bool:
        if not self.learns_from_mistakes_only:  # it may go on improving a line that is all right
            return False
        return (self._small or self._at_end_of_pass()) and self._settled()

    def _at_end_of_pass(self) -> bool:
        return bool(self._source.epoch and self.steps % self._source.epoch == 0)

    def _settled(self) -> bool:
        """Whether no training row would cause another update."""
        if not self._source.epoch:
            return False
        updates = int(self._tally["updates"])
        if updates != self._checked_after:
            rows = self._source.scored(0)[Part.TRAIN]
            self._all_right = all_right(self._state.weights.live, rows, self._options.bias_input)
            self._checked_after = updates
        return self._all_right

    def advance(self, steps: int, until: Until) -> tuple[int, Stop]:
        start = self.steps
        now = start
        source = self._source
        watching = until >= Until.DONE and self.learns_from_mistakes_only
        while True:
            if watching and self.done:
                return now - start, Stop.DONE
            if now - start == steps:
                return steps, Stop.LIMIT
            if not source.ready(now):
                return now - start, Stop.WAITING
            count = start + steps - now
            if watching and source.epoch and (not self._small or self._settled()):
                count = min(count, source.epoch - now % source.epoch)  # `done` may change there
            inputs, labels, order = source.upcoming(now)
            samples = Rows(inputs, labels, order[:count])
            goal = self._goal if watching else self._no_rows
            to_mistake = until == Until.MISTAKE
            reason = loop.train(self._rule(), self._state, self._options, samples, goal, to_mistake)
            now = self.steps
            if reason == loop.DIVERGED:
                return now - start, Stop.DIVERGED
            if reason == loop.MISTAKE:
                return now - start, Stop.MISTAKE

    def _predicting(self, weights: Weights, tally: np.void) -> Floats:
        """The weights that this learner answers with."""
        return weights.live

    def model(self, snapshot: Snapshot | None = None) -> LinearModel:
        weights = self._weights
        tally = self._tally
        if snapshot is not None:
            weights = Weights(*np.asarray(snapshot["weights"], np.float64))
            tally = snapshot["tally"].view(TALLY)[0]
        both = np.array([self._predicting(weights, tally), weights.live])
        both[:, :, -1] *= self._options.bias_input
        return LinearModel(
            weights=both[0],
            live=both[1],
            classes=len(self._source.classes),
            updates=int(tally["updates"]),
            last_update=int(tally["last_update"]),
        )

    def _accuracy(self, weights: Floats, rows: Rows) -> float:
        if len(self._source.classes) == 1:
            return 1.0
        count = len(rows.chosen)
        return (count - count_wrong(weights, rows, self._options.bias_input, count)) / count

    def measure(self, rows: Rows) -> dict[str, float]:
        weights = self._predicting(self._state.weights, self._tally)
        return {"accuracy": self._accuracy(weights, rows)}

    def _kept(self) -> Pocket | Average | None:
        return None

    def explain(self) -> LinearStep | None:
        tally = dict(zip(TALLY.names or (), self._tally.item(), strict=True))
        if not tally["explained"]:
            return None
        weights = Weights(*self._arrays["weights"].copy())
        sums, targets, outputs, slopes = self._arrays["working"].T.copy()
        after = weights.live
        corrected = tally["corrected"]
        return LinearStep(
            step=tally["steps"],
            names=self._source.encoder.names,
            classes=self._source.classes,
            inputs=self._arrays["sample"].copy(),
            label=tally["label"],
            bias=bool(tally["bias_input"]),
            activation=(*ACTIVATIONS, "sign")[tally["activation"]],
            rate=tally["rate"],
            forget=bool(tally["forget"]),
            before=weights.before if corrected else after,
            sums=sums,
            targets=targets,
            outputs=outputs,
            slopes=slopes,
            change=weights.change if corrected else np.zeros(after.shape),
            after=after,
            kept=self._kept(),
        )

    def summary(self) -> dict[str, object]:
        model = self.model()
        raw = self._source.encoder.weights_to_raw(model.weights)
        rows = (raw if self._has_bias else raw[:, :-1]).tolist()
        weights = {"weights": rows[0]} if len(rows) == 1 else {"class_weights": rows}
        return {"inputs": list(self._source.encoder.names), **weights, "updates": model.updates}

    def snapshot(self) -> Snapshot:
        return {name: array.copy() for name, array in self._arrays.items()}

    def restore(self, snapshot: Snapshot) -> None:
        # A step that diverged may have left NaN in the padding.
        self._padded[:] = 0
        self._checked_after = None
        for name, array in self._arrays.items():
            array[:] = snapshot[name]

    def accepts(self, snapshot: Snapshot) -> bool:
        if not super().accepts(snapshot):
            return False
        tally = snapshot["tally"].view(TALLY)[0]
        named = 0 <= tally["label"] < len(self._source.classes) and 0 <= tally["activation"] <= SIGN
        live = Weights(*np.asarray(snapshot["weights"], np.float64)).live
        return bool(named and (np.abs(live) <= WEIGHT_LIMIT).all())
