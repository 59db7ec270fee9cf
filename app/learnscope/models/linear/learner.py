"""The perceptron: state around the compiled loop."""

from typing import ClassVar

import numpy as np

from learnscope.base.arrays import Floats
from learnscope.data.prepared import Part
from learnscope.data.source import Rows, Source, all_rows
from learnscope.models.learner import Learner, LearnerEvent, Snapshot, Stop, Until
from learnscope.models.linear import state as s
from learnscope.models.linear.loop import train
from learnscope.models.linear.records import Average, LinearModel, LinearStep, Pocket
from learnscope.models.linear.rules import SIGN
from learnscope.models.linear.scoring import count_wrong, never_corrected, wide_flag
from learnscope.models.linear.settings import (
    ACTIVATIONS,
    DeltaSettings,
    LinearSettings,
    LinearTraining,
)
from learnscope.models.linear.start import starting_weights, typed_weights
from learnscope.models.schedules import SCHEDULES
from learnscope.models.typed_weights import TypeWeights

JUDGING_ROWS = 2_000
"""Up to this many training rows are checked after every update; more, once a pass."""


class Perceptron(Learner[LinearSettings, LinearTraining]):
    variant: ClassVar[int | None] = None
    _rule_address: int | None = None

    def __init__(
        self, model: LinearSettings, training: LinearTraining, source: Source, seed: int
    ) -> None:
        start = starting_weights(model, source, seed)
        self._weights = np.zeros((s.SHEETS, *start.shape))
        self._working = np.zeros((len(start), s.COLUMNS))
        self._sample = np.zeros(start.shape[1] - 1)
        self._tallies = np.zeros(1, s.TALLY)
        self._all_options = np.zeros(1, s.OPTIONS)
        self._tally, self._options = self._tallies[0], self._all_options[0]
        self._live = self._weights[s.LIVE]
        self._wide = wide_flag(start)
        self.configure(model, training, source)
        self._start_from(start)

    def configure(self, model: LinearSettings, training: LinearTraining, source: Source) -> None:
        schedule = SCHEDULES.index(training.schedule)
        if schedule != self._options["schedule"]:
            self._tally["schedule_from"] = self.steps
        self._source = source
        self._bias = float(model.bias)
        self._all_options[0] = (
            training.learning_rate,
            schedule,
            training.period,
            ACTIVATIONS.index(model.activation) if isinstance(model, DeltaSettings) else SIGN,
            training.update == "=",
            self._bias,
        )
        self._small = source.epoch is not None and source.epoch <= JUDGING_ROWS
        self._judge = all_rows(np.empty((0, len(self._sample))), np.empty(0, np.int32))
        if self._small or self.variant == s.POCKET:
            self._judge = source.scored(0, JUDGING_ROWS).get(Part.TRAIN, self._judge)

    def apply(self, event: LearnerEvent) -> None:
        assert isinstance(event, TypeWeights)
        self._start_from(typed_weights(event.weights, self._source, bool(self._bias)))

    def _start_from(self, weights: Floats) -> None:
        self._live[:] = weights
        self._tally["explained"] = False  # the last step no longer leads to these weights

    @property
    def steps(self) -> int:
        return int(self._tally["steps"])

    @property
    def done(self) -> bool:
        return (self._small or self._at_end_of_pass()) and self._settled()

    def _at_end_of_pass(self) -> bool:
        return bool(self._source.epoch and self.steps % self._source.epoch == 0)

    def _settled(self) -> bool:
        """Whether no training row would cause another update."""
        if not self._source.epoch:
            return False
        rows = self._source.scored(0)[Part.TRAIN]
        return never_corrected(self._live, *rows, self._bias, self._wide)

    def advance(self, steps: int, until: Until) -> tuple[int, Stop]:
        now = start = self.steps
        source = self._source
        watching = until >= Until.DONE and self.variant != s.DELTA and not self._rule_address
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
            reason = train(
                *(self._weights, self._working, self._sample, self._tallies, self._all_options),
                *(inputs, labels, order[:count]),
                *self._judge,
                watching and self._small,
                until == Until.MISTAKE,
                self.variant,
                self._wide,
                self._rule_address,
            )
            now = self.steps
            if reason == s.DIVERGED:
                return now - start, Stop.DIVERGED
            if reason == s.MISTAKE:
                return now - start, Stop.MISTAKE

    def _predicting(self, weights: Floats, tally: np.void) -> Floats:
        """The weights that this learner answers with."""
        live: Floats = weights[s.LIVE]
        return live

    def model(self, snapshot: Snapshot | None = None) -> LinearModel:
        weights = self._weights
        tally = self._tally
        if snapshot is not None:
            weights = np.asarray(snapshot["weights"], np.float64)
            tally = snapshot["tally"].view(s.TALLY)[0]
        both = np.array([self._predicting(weights, tally), weights[s.LIVE]])
        both[:, :, -1] *= self._bias
        counts = int(tally["updates"]), int(tally["last_update"])
        return LinearModel(both[0], both[1], len(self._source.classes), *counts)

    def _accuracy(self, weights: Floats, rows: Rows) -> float:
        if len(self._source.classes) == 1:
            return 1.0
        count = len(rows.chosen)
        return (count - count_wrong(weights, *rows, self._bias, self._wide, count)) / count

    def measure(self, rows: Rows) -> dict[str, float]:
        scores = {"accuracy": self._accuracy(self._predicting(self._weights, self._tally), rows)}
        if self.variant in (s.POCKET, s.AVERAGE):
            scores["plain_accuracy"] = self._accuracy(self._live, rows)
        return scores

    def _kept(self) -> Pocket | Average | None:
        return None

    def explain(self) -> LinearStep | None:
        tally = dict(zip(s.TALLY.names or (), self._tally.item(), strict=True))
        if not tally["explained"]:
            return None
        weights = self._weights.copy()
        working = self._working.T.copy()
        after = weights[s.LIVE]
        corrected = tally["corrected"]
        return LinearStep(
            step=tally["steps"],
            names=self._source.encoder.names,
            classes=self._source.classes,
            inputs=self._sample.copy(),
            label=tally["label"],
            bias=bool(tally["bias_input"]),
            activation=(*ACTIVATIONS, "sign")[tally["activation"]],
            rate=tally["rate"],
            forget=bool(tally["forget"]),
            before=weights[s.BEFORE] if corrected else after,
            sums=working[s.SUM],
            targets=working[s.TARGET],
            outputs=working[s.OUTPUT],
            slopes=working[s.SLOPE],
            change=weights[s.CHANGE] if corrected else np.zeros(after.shape),
            after=after,
            kept=self._kept(),
        )

    def summary(self) -> dict[str, object]:
        model = self.model()
        raw = self._source.encoder.weights_to_raw(model.weights)
        rows = (raw if self._bias else raw[:, :-1]).tolist()
        weights = {"weights": rows[0]} if len(rows) == 1 else {"class_weights": rows}
        return {"inputs": list(self._source.encoder.names), **weights, "updates": model.updates}

    def snapshot(self) -> Snapshot:
        return {
            "weights": self._weights.copy(),
            "working": self._working.copy(),
            "sample": self._sample.copy(),
            "tally": self._tallies.view(np.uint8).copy(),
        }

    def restore(self, snapshot: Snapshot) -> None:
        self._weights[:] = snapshot["weights"]
        self._working[:] = snapshot["working"]
        self._sample[:] = snapshot["sample"]
        self._tallies[:] = snapshot["tally"].view(s.TALLY)

    def accepts(self, snapshot: Snapshot) -> bool:
        if not super().accepts(snapshot):
            return False
        tally = snapshot["tally"].view(s.TALLY)[0]
        named = 0 <= tally["label"] < len(self._source.classes) and 0 <= tally["activation"] <= SIGN
        return bool(named and (np.abs(snapshot["weights"][s.LIVE]) <= s.WEIGHT_LIMIT).all())
