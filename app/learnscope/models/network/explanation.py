"""The last step of a small network, with every number in it."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from learnscope.base.arrays import Floats, Reals
from learnscope.base.threads import new_counters
from learnscope.models.explanation import Working
from learnscope.models.learner import Snapshot
from learnscope.models.network.activations import ACTIVATIONS
from learnscope.models.network.gradient_descent import Ages, train
from learnscope.models.network.hyperparameters import Hyperparameters
from learnscope.models.network.kernels.batches import Batch
from learnscope.models.network.kernels.operations import Workspace
from learnscope.models.network.kernels.small_layout import SmallWorkspace
from learnscope.models.network.kernels.stages import BEFORE, GRADIENT, STATE_ROWS, WEIGHTS, Threads
from learnscope.models.network.layout import EXPLAINED, Counts, StepRecorder
from learnscope.models.network.optimisers import FORMULAS, OPTIMISERS
from learnscope.models.network.shape import (
    DELTA,
    FIRST_WEIGHT,
    OUTPUT,
    SIZE,
    SOFTMAX,
    SQUARED_LINEAR,
    SQUARED_SIGMOID,
    SUM,
    Shape,
)

MOST_WEIGHTS_LISTED = 500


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
        count = len(self.samples)
        state = np.zeros((STATE_ROWS, len(self.before)))
        state[WEIGHTS] = self.before
        network = SmallWorkspace.of(self.shape, state[WEIGHTS], count)
        settings = Hyperparameters(count, epoch=self.position + count, dropout=self.dropout)
        rows = np.arange(count, dtype=np.uint32)
        batch = Batch(self.samples, self.labels, rows, self.key, self.position)
        no_penalties = np.zeros(len(self.before))
        alone = Threads(1, count, new_counters())
        train(network, settings, state, no_penalties, batch, Ages(0, 0), 1, alone)
        return network.work

    def rows(self, detail: bool = True) -> Iterator[Working]:
        yield Working("step", "", self.step)
        yield Working("samples", "", self.position + self.batch_size)
        yield Working("batch", "", self.batch_size)
        yield Working("rate", "", self.rate)
        for name, size in gradient_sizes(self.shape, self.gradient).items():
            yield Working(name.replace("_", " "), "√(mean of (∂L/∂w)² over the layer)", size)
        if len(self.after) > MOST_WEIGHTS_LISTED:
            return
        names = _weight_names(tuple(self.shape.sizes))
        formula = FORMULAS[self.optimiser]
        for name, weight in zip(names, self.after.tolist(), strict=True):
            yield Working(name, formula, weight)
        if detail:
            yield from self._first_sample()

    def _first_sample(self) -> Iterator[Working]:
        """The way of the batch's first sample, forward and back."""
        work = self.work[:, :, 0]
        for i, value in enumerate(work[OUTPUT, self.shape.units(0)].tolist(), 1):
            yield Working(f"first sample input {i}", "", value)
        yield Working("first sample target", "", float(self.labels[0]))
        for layer in range(1, len(self.shape.layers)):
            output_formula, delta_formula = self._formulas(layer)
            neurons = work[[SUM, OUTPUT, DELTA], self.shape.units(layer)].T.tolist()
            for j, (z, a, delta) in enumerate(neurons, 1):
                name = f"layer {layer} neuron {j}"
                yield Working(f"{name} sum", "Σ weight × input + bias", z)
                yield Working(f"{name} output", output_formula, a)
                yield Working(f"{name} δ", delta_formula, delta)

    def _formulas(self, layer: int) -> tuple[str, str]:
        """For a neuron's output and its δ."""
        shape = self.shape
        if layer < len(shape.layers) - 1:
            g = ACTIVATIONS[shape.activation]
            keep = " × dropout's factor" if self.dropout else ""
            return f"{g}(sum){keep}", f"{g}′(sum) × Σ weight × δ of the next layer{keep}"
        if shape.head == SQUARED_LINEAR:
            return "sum", "output − target"
        if shape.head == SQUARED_SIGMOID:
            return "sigmoid(sum)", "(output − target) × output × (1 − output)"
        if shape.head == SOFTMAX:
            return "softmax(sum)", "output − (1 for the target class, else 0)"
        return "sigmoid(sum)", "output − target"


@lru_cache(maxsize=8)
def _weight_names(sizes: tuple[int, ...]) -> list[str]:
    """In the order of the flat weights."""
    names = []
    for layer in range(1, len(sizes)):
        sources = [f"from {i + 1}" for i in range(sizes[layer - 1])] + ["bias"]
        for j in range(sizes[layer]):
            names += [f"layer {layer} neuron {j + 1} {source}" for source in sources]
    return names


def gradient_sizes(shape: Shape, gradient: Floats) -> dict[str, float]:
    """The root mean square in each layer, so that large and small layers compare fairly."""
    starts = shape.layers[1:, FIRST_WEIGHT].astype(np.intp)
    counts = shape.layers[1:, SIZE] * (shape.layers[:-1, SIZE] + 1)
    sizes = np.sqrt(np.add.reduceat(gradient * gradient, starts) / counts).tolist()
    return {f"gradient_{layer}": size for layer, size in enumerate(sizes, 1)}


class TakenWith(NamedTuple):
    """The live settings of the last step. A snapshot holds them in this order."""

    rate: float = 0
    optimiser: float = 0
    activation: float = 0
    dropout: float = 0
    l1: float = 0
    l2: float = 0


class SampleRecorder(StepRecorder):
    """Keeps the batch's first samples, from which all the rest can be worked out again."""

    def __init__(self, shape: Shape, state: Reals, columns: int, key: np.uint64) -> None:
        self._state = state
        self._key = key
        self._samples = np.zeros((EXPLAINED, columns + 1))  # each with its label last
        self._taken_with = TakenWith()

    def record(
        self, network: Workspace, settings: Hyperparameters, batch: Batch, rate: float
    ) -> None:
        rows = batch.rows[:EXPLAINED]
        self._samples[len(rows) :] = 0
        self._samples[: len(rows), :-1] = batch.inputs[rows]
        self._samples[: len(rows), -1] = batch.labels[rows]
        activation = network.shape.activation
        self._taken_with = TakenWith(
            rate, settings.optimiser, activation, settings.dropout, settings.l1, settings.l2
        )

    def explain(self, shape: Shape, counts: Counts) -> NetworkStep:
        taken_with = self._taken_with
        samples = self._samples[: counts.last_batch]
        state = self._state[: GRADIENT + 1].copy()
        return NetworkStep(
            step=counts.steps,
            shape=shape._replace(activation=int(taken_with.activation)),
            batch_size=counts.last_batch,
            rate=taken_with.rate,
            optimiser=OPTIMISERS[int(taken_with.optimiser)],
            dropout=taken_with.dropout,
            penalties=(taken_with.l1, taken_with.l2),
            samples=samples[:, :-1].copy(),
            labels=samples[:, -1].copy(),
            key=self._key,
            position=counts.position - counts.last_batch,
            before=state[BEFORE],
            gradient=state[GRADIENT],
            after=state[WEIGHTS],
        )

    def arrays(self) -> Snapshot:
        return {"samples": self._samples, "taken_with": np.array(self._taken_with, np.float64)}

    def restore(self, snapshot: Snapshot) -> None:
        self._samples[:] = snapshot["samples"]
        self._taken_with = TakenWith(*snapshot["taken_with"].tolist())

    def accepts(self, snapshot: Snapshot, counts: Counts) -> bool:
        taken_with = TakenWith(*snapshot["taken_with"].tolist())
        return (
            taken_with.optimiser in range(len(OPTIMISERS))
            and taken_with.activation in range(len(ACTIVATIONS))
            and 0 <= taken_with.dropout < 1
        )
