"""Immutable records of a linear learner: what it believes, and what its last step was."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from learnscope.base.arrays import Floats, Labels
from learnscope.models.explanation import Working
from learnscope.models.linear.scoring import classify, wide_flag
from learnscope.models.model import Model


@dataclass(frozen=True, eq=False)
class LinearModel(Model):
    scores_are_shares = False

    weights: Floats
    """(outputs, inputs + 1), on encoded inputs: the ones that predict. A bias that is off is 0."""
    live: Floats
    """The ones being trained. They differ for the pocket and the average."""
    classes: int
    updates: int
    last_update: int

    @property
    def cost(self) -> int:
        return self.weights.size

    def predict(self, inputs: Floats) -> Labels:
        classes = np.zeros(len(inputs), np.int32)
        if self.classes > 1:
            classify(self.weights, inputs, classes, wide_flag(self.weights))
        return classes

    def scores(self, inputs: Floats) -> Floats:
        """The weighted sums. Of two classes, one sum is for the second and against the first."""
        sums: Floats = np.einsum("ij,kj->ik", inputs, self.weights[:, :-1]) + self.weights[:, -1]
        if len(self.weights) == 1:
            sums = np.hstack([-sums, sums])
        return sums[:, : self.classes]


class Pocket(NamedTuple):
    weights: Floats
    since: int
    wrong: int
    judged: int


class Average(NamedTuple):
    weights: Floats
    steps: int


class LinearStep(NamedTuple):
    """Numbers that the training loop wrote down. Each array has a row or entry for each output."""

    step: int
    names: tuple[str, ...]
    classes: tuple[str, ...]
    inputs: Floats
    label: int
    bias: bool
    activation: str
    """`sign` for the perceptrons."""
    rate: float
    forget: bool
    before: Floats
    sums: Floats
    targets: Floats
    outputs: Floats
    slopes: Floats
    change: Floats
    after: Floats
    kept: Pocket | Average | None
    rule: str = ""
    """The name of the student's own function, if that made the change."""

    @property
    def errors(self) -> Floats:
        return self.targets - self.outputs

    @property
    def mistake(self) -> bool:
        """Whether some output was on the wrong side of zero."""
        return bool(((self.sums >= 0) != (self.targets > 0)).any())

    @property
    def terms(self) -> list[tuple[str, float]]:
        """The name and value of each input, the bias input last if there is one."""
        bias = [("bias", 1.0)] if self.bias else []
        return [*zip(self.names, self.inputs.tolist(), strict=True), *bias]

    def rows(self) -> Iterator[Working]:
        yield Working("step", "", self.step)
        for name, x in zip(self.names, self.inputs.tolist(), strict=True):
            yield Working(f"input {name}", "", x)
        yield Working("label", "", self.classes[self.label])
        yield Working("rate", "", self.rate)
        for k in range(len(self.after)):
            suffix = f" for {self.classes[k]}" if len(self.after) > 1 else ""
            for row in self._rows_of_output(k):
                yield row._replace(name=row.name + suffix)

    def _rows_of_output(self, k: int) -> Iterator[Working]:
        names = (*self.names, "(bias)")
        for name, old in zip(names, self.before[k].tolist(), strict=True):
            yield Working(f"old weight {name}", "", old, traced=False)
        yield Working("sum", "Σ old weight × input", self.sums[k])
        yield Working("target", "", self.targets[k], traced=False)
        if self.activation == "sign":
            yield Working("guess", "+1 if sum ≥ 0, else −1", self.outputs[k])
            yield Working("error", "target − guess", self.errors[k])
            rule = self.rule or "error × input × rate"
        else:
            yield Working("output", f"{self.activation}(sum)", self.outputs[k])
            yield Working("slope", f"{self.activation}′(sum)", self.slopes[k], traced=False)
            yield Working("error", "target − output", self.errors[k])
            rule = "error × slope × input × rate"
        for name, change in zip(names, self.change[k].tolist(), strict=True):
            yield Working(f"change {name}", rule, change, traced=False)
        update = "change" if self.forget and self.errors[k] else "old weight + change"
        for name, new in zip(names, self.after[k].tolist(), strict=True):
            yield Working(f"weight {name}", update, new)
