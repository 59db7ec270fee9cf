"""Immutable records of a linear learner: what it believes, and what its last step was."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from learnscope.base.arrays import Floats, Labels
from learnscope.models.explanation import Working
from learnscope.models.linear.kernels.scoring import classify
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
            classify(self.weights, inputs, classes)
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
    checked: int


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

    def rows(self, detail: bool = True) -> Iterator[Working]:
        yield Working("step", "", self.step)
        for name, x in zip(self.names, self.inputs.tolist(), strict=True):
            yield Working(f"input {name}", "", x)
        yield Working("label", "", self.classes[self.label])
        yield Working("rate", "", self.rate)
        names = (*self.names, "(bias)")
        if len(self.after) == 1:
            yield from self._rows_of_neuron(0, names, "", detail)
        else:
            for k, name in enumerate(self.classes):
                yield from self._rows_of_neuron(k, names, f" for {name}", detail)

    def _rows_of_neuron(
        self, k: int, names: tuple[str, ...], whose: str, detail: bool
    ) -> Iterator[Working]:
        target = self.targets.item(k)
        output = self.outputs.item(k)
        error = target - output
        if detail:
            for name, old in zip(names, self.before[k].tolist(), strict=True):
                yield Working(f"old weight {name}{whose}", "", old)
        yield Working(f"sum{whose}", "Σ old weight × input", self.sums.item(k))
        if detail:
            yield Working(f"target{whose}", "", target)
        if self.activation == "sign":
            yield Working(f"guess{whose}", "+1 if sum ≥ 0, else −1", output)
            yield Working(f"error{whose}", "target − guess", error)
            rule = self.rule or "error × input × rate"
        else:
            g = self.activation
            yield Working(f"output{whose}", f"{g}(sum)", output)
            if detail:
                yield Working(f"slope{whose}", f"{g}′(sum)", self.slopes.item(k))
            yield Working(f"error{whose}", "target − output", error)
            rule = "error × slope × input × rate"
        if detail:
            for name, change in zip(names, self.change[k].tolist(), strict=True):
                yield Working(f"change {name}{whose}", rule, change)
        update = "change" if self.forget and error else "old weight + change"
        for name, new in zip(names, self.after[k].tolist(), strict=True):
            yield Working(f"weight {name}{whose}", update, new)
