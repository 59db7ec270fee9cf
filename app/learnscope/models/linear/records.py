"""Immutable records of a linear learner: what it believes, and what its last step was."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from learnscope.base.arrays import Floats, Labels
from learnscope.models.linear.scoring import classify, wide_flag


@dataclass(frozen=True, eq=False)
class LinearModel:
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

    def working(self) -> dict[str, object]:
        """`columns`, with the weights that the sample met and their change."""
        row, names = self.columns(), (*self.names, "(bias)")
        for k in range(len(self.after)):
            suffix = f" for {self.classes[k]}" if len(self.after) > 1 else ""
            for word, numbers in (("old weight", self.before[k]), ("change", self.change[k])):
                row |= {f"{word} {n}{suffix}": x for n, x in zip(names, numbers, strict=True)}
        return row

    def columns(self) -> dict[str, object]:
        row: dict[str, object] = {"step": self.step}
        row |= {f"input {name}": x for name, x in zip(self.names, self.inputs, strict=True)}
        row |= {"label": self.classes[self.label], "rate": self.rate}
        weights = [f"weight {name}" for name in (*self.names, "(bias)")]
        for k, after in enumerate(self.after):
            output = "guess" if self.activation == "sign" else "output"
            numbers = {"sum": self.sums[k], output: self.outputs[k], "error": self.errors[k]}
            numbers |= dict(zip(weights, after, strict=True))
            suffix = f" for {self.classes[k]}" if len(self.after) > 1 else ""
            row |= {name + suffix: number for name, number in numbers.items()}
        return row
