"""The perceptron's relatives: the delta rule, the pocket and the average."""

import numpy as np

from learnscope.base.arrays import Floats
from learnscope.data.prepared import Part
from learnscope.data.source import Rows, Source
from learnscope.models.learner import Code
from learnscope.models.linear import apply_rule, rules
from learnscope.models.linear.activations import activate
from learnscope.models.linear.kernels.scoring import count_wrong, squared_error
from learnscope.models.linear.learner import CHECKED_ROWS, Perceptron
from learnscope.models.linear.records import Average, Pocket
from learnscope.models.linear.settings import LinearSettings, LinearTraining
from learnscope.models.linear.state import Weights


class DeltaLearner(Perceptron):
    learns_from_mistakes_only = False

    def _rule(self) -> object:
        return apply_rule.DeltaRule()

    def code(self) -> Code:
        return rules.delta_rule, rules.update, activate

    def measure(self, rows: Rows) -> dict[str, float]:
        live = self._state.weights.live
        loss = squared_error(live, rows, self._options.bias_input, self._options.activation)
        return super().measure(rows) | {"loss": loss}


class _Remembering(Perceptron):
    """It predicts with other weights than those that it trains, so both are scored."""

    def measure(self, rows: Rows) -> dict[str, float]:
        plain = self._accuracy(self._state.weights.live, rows)
        return super().measure(rows) | {"plain_accuracy": plain}


class PocketPerceptron(_Remembering):
    def _rule(self) -> object:
        return apply_rule.PocketRule(self._checked)

    def code(self) -> Code:
        return rules.keep_the_best, rules.perceptron, rules.update

    def configure(self, model: LinearSettings, training: LinearTraining, source: Source) -> None:
        super().configure(model, training, source)
        self._checked = source.scored(0, CHECKED_ROWS).get(Part.TRAIN, self._no_rows)
        # The rows may have changed, so the pocket must earn its place again.
        self._tally["kept_wrong"] = self._count_wrong(self._state.weights.kept)
        if self._count_wrong(self._state.weights.live) < self._tally["kept_wrong"]:
            self._offer_to_pocket()

    def _start_from(self, weights: Floats) -> None:
        super()._start_from(weights)
        self._tally["kept_wrong"] = len(self._checked.chosen) + 1  # so anything is an improvement
        self._offer_to_pocket()

    def _count_wrong(self, weights: Floats) -> int:
        return count_wrong(weights, self._checked, self._options.bias_input, CHECKED_ROWS)

    def _offer_to_pocket(self) -> None:
        apply_rule.offer_to_pocket(self._state, self._checked, self._options.bias_input, self.steps)

    def _predicting(self, weights: Weights, tally: np.void) -> Floats:
        return weights.kept

    def _kept(self) -> Pocket:
        return Pocket(
            weights=self._weights.kept.copy(),
            since=int(self._tally["kept_at"]),
            wrong=int(self._tally["kept_wrong"]),
            checked=len(self._checked.chosen),
        )


class AveragedPerceptron(_Remembering):
    def _rule(self) -> object:
        return apply_rule.AveragedRule()

    def code(self) -> Code:
        return rules.average, rules.add_to_total, rules.perceptron, rules.update

    def _start_from(self, weights: Floats) -> None:
        super()._start_from(weights)
        self._weights.kept[:] = 0
        self._tally["kept_at"] = self.steps
        self._tally["average_from"] = self.steps

    def _predicting(self, weights: Weights, tally: np.void) -> Floats:
        averaged = int(tally["steps"] - tally["average_from"])
        if not averaged:
            return weights.live
        lasted = int(tally["steps"] - tally["kept_at"])
        return rules.average(weights.kept, weights.live, lasted, averaged)

    @property
    def done(self) -> bool:
        """The mean lags behind the live weights, and must get every row right too."""
        return (
            self._at_end_of_pass()
            and self._settled()
            and self.measure(self._source.scored(0)[Part.TRAIN])["accuracy"] == 1
        )

    def _kept(self) -> Average:
        mean = self._predicting(self._weights, self._tally).copy()
        return Average(mean, self.steps - int(self._tally["average_from"]))
