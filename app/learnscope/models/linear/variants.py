"""The perceptron's relatives. Each takes its own branch of the one loop."""

import numpy as np

from learnscope.base.arrays import Floats
from learnscope.data.prepared import Part
from learnscope.data.source import Rows, Source
from learnscope.models.linear import state as s
from learnscope.models.linear.learner import JUDGING_ROWS, Perceptron
from learnscope.models.linear.memory import average, offer_to_pocket
from learnscope.models.linear.records import Average, Pocket
from learnscope.models.linear.scoring import count_wrong, squared_error
from learnscope.models.linear.settings import LinearSettings, LinearTraining


class DeltaRule(Perceptron):
    variant = s.DELTA

    @property
    def done(self) -> bool:
        """Never: even a right guess has some error left."""
        return False

    def measure(self, rows: Rows) -> dict[str, float]:
        loss = squared_error(self._live, *rows, self._bias, int(self._options["activation"]))
        return super().measure(rows) | {"loss": loss}


class PocketPerceptron(Perceptron):
    variant = s.POCKET

    def configure(self, model: LinearSettings, training: LinearTraining, source: Source) -> None:
        super().configure(model, training, source)
        # The rows may have changed, so the pocket must earn its place again.
        judged = (*self._judge, self._bias, self._wide)
        self._tally["kept_wrong"] = count_wrong(self._weights[s.KEPT], *judged, JUDGING_ROWS)
        if count_wrong(self._live, *judged, JUDGING_ROWS) < self._tally["kept_wrong"]:
            offer_to_pocket(self._weights, self._tallies, *judged)

    def _start_from(self, weights: Floats) -> None:
        super()._start_from(weights)
        self._tally["kept_wrong"] = len(self._judge.chosen) + 1  # so anything is an improvement
        offer_to_pocket(self._weights, self._tallies, *self._judge, self._bias, self._wide)

    def _predicting(self, weights: Floats, tally: np.void) -> Floats:
        best: Floats = weights[s.KEPT]
        return best

    def _kept(self) -> Pocket:
        since = int(self._tally["kept_at"])
        wrong = int(self._tally["kept_wrong"])
        return Pocket(self._weights[s.KEPT].copy(), since, wrong, len(self._judge.chosen))


class AveragedPerceptron(Perceptron):
    variant = s.AVERAGE

    def _start_from(self, weights: Floats) -> None:
        super()._start_from(weights)
        self._weights[s.KEPT] = 0
        self._tally["kept_at"] = self._tally["average_from"] = self.steps

    def _predicting(self, weights: Floats, tally: np.void) -> Floats:
        return average(weights, tally)

    @property
    def done(self) -> bool:
        """The mean lags behind the live weights, and must get every row right too."""
        return (
            self._at_end_of_pass()
            and self._settled()
            and self.measure(self._source.scored(0)[Part.TRAIN])["accuracy"] == 1
        )

    def _kept(self) -> Average:
        mean = average(self._weights, self._tally).copy()
        return Average(mean, self.steps - int(self._tally["average_from"]))
