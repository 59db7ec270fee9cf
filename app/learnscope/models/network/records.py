"""Immutable records of a network: what it believes, and what its last step was."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from learnscope.base.arrays import Floats, Targets
from learnscope.data.encoder import Encoder
from learnscope.models.explanation import Working
from learnscope.models.model import Model
from learnscope.models.network.building import penalised
from learnscope.models.network.evaluation import evaluate
from learnscope.models.network.narrow import Batch
from learnscope.models.network.passes import find_deltas
from learnscope.models.network.plan import Plan
from learnscope.models.network.shape import FIRST_WEIGHT, OUTPUT, SIZE, SUM, Shape

ROOM = 128
"""Samples evaluated together: enough to fill the processor's lanes, few enough for its cache."""


@dataclass(frozen=True, eq=False)
class NetworkModel(Model):
    shape: Shape
    weights: Floats
    names: tuple[str, ...]
    """Of the inputs."""
    classes: int
    """0 for regression."""
    encoder: Encoder

    @property
    def cost(self) -> int:
        return len(self.weights) + 10 * sum(self.shape.sizes[1:])

    @property
    def is_weight(self) -> Floats:
        return penalised(self.shape)

    def look(self, inputs: Floats, units: slice, sheet: int = OUTPUT) -> Floats:
        """What some units do with these rows: (units, rows)."""
        found = np.empty((units.stop - units.start, len(inputs)))
        batch = Batch.of(self.shape, ROOM)
        rows = np.arange(len(inputs), dtype=np.uint32)
        evaluate(self.shape, self.weights, batch, inputs, rows, sheet, units.start, found)
        return found

    def scores(self, inputs: Floats) -> Floats:
        outputs = self.look(inputs, self.shape.units(-1)).T
        if outputs.shape[1] == 1:  # one output, for the second of two classes
            outputs = np.hstack([1 - outputs, outputs])
        return outputs[:, : self.classes]

    def predict(self, inputs: Floats) -> Targets:
        sums = self.look(inputs, self.shape.units(-1), SUM)
        if self.classes == 0:
            return self.encoder.decode_targets(sums[0])
        guesses = sums.argmax(axis=0) if len(sums) > 1 else (sums[0] >= 0) & (self.classes == 2)
        return np.asarray(guesses, np.int32)


@dataclass(frozen=True, eq=False)
class NetworkStep:
    """One step. The arrays of weights are flat, as `Shape.matrix` expects."""

    step: int
    shape: Shape
    batch_size: int
    rate: float
    optimiser: str
    dropout: float
    penalties: tuple[float, float]
    samples: Floats
    """The batch's first few rows."""
    labels: Floats
    key: np.uint64
    position: int
    before: Floats
    gradient: Floats
    """The batch's mean, with any penalty added."""
    after: Floats

    @cached_property
    def work(self) -> Floats:
        """Every z, a, g′ and δ for `samples`, from the very function that trained on them."""
        batch = Batch.of(self.shape, len(self.samples))
        plan = Plan(dropout=self.dropout)
        rows = (self.samples, self.labels, np.arange(len(self.samples), dtype=np.uint32))
        find_deltas(self.shape, plan, self.before, batch, *rows, self.key, self.position)
        return batch.work

    def rows(self) -> Iterator[Working]:
        yield Working("step", "", self.step)
        yield Working("samples", "", self.position + self.batch_size)
        yield Working("batch", "", self.batch_size)
        yield Working("rate", "", self.rate)
        for name, size in gradient_sizes(self.shape, self.gradient).items():
            yield Working(name.replace("_", " "), "root mean square over the layer", size)
        if len(self.after) > 500:
            return
        for layer in range(1, len(self.shape.layers)):
            for (j, i), w in np.ndenumerate(self.shape.matrix(self.after, layer)):
                source = "bias" if i == self.shape.sizes[layer - 1] else f"from {i + 1}"
                yield Working(f"layer {layer} neuron {j + 1} {source}", "", w)


def gradient_sizes(shape: Shape, gradient: Floats) -> dict[str, float]:
    """The root mean square in each layer, so that large and small layers compare fairly."""
    starts = shape.layers[1:, FIRST_WEIGHT]
    counts = shape.layers[1:, SIZE] * (shape.layers[:-1, SIZE] + 1)
    sizes = np.sqrt(np.add.reduceat(gradient * gradient, starts) / counts).tolist()
    return {f"gradient_{layer}": size for layer, size in enumerate(sizes, 1)}
