"""The last step of a network for images, in summary: it has too many numbers to keep them all."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from learnscope.base.arrays import Bytes, Floats, Labels, Reals, Singles
from learnscope.models.explanation import Working
from learnscope.models.learner import Snapshot
from learnscope.models.network.hyperparameters import Hyperparameters
from learnscope.models.network.kernels.batches import Batch
from learnscope.models.network.kernels.operations import Workspace
from learnscope.models.network.kernels.stages import BEFORE, GRADIENT, WEIGHTS
from learnscope.models.network.layout import EXPLAINED, Counts, StepRecorder
from learnscope.models.network.optimisers import FORMULAS, OPTIMISERS
from learnscope.models.network.shape import OUTPUT, Shape, layer_names


class LayerStep(NamedTuple):
    gradient_size: float
    """The length of the biases' gradient, which is the batch's mean δ."""
    neuron: float
    input: float
    """With `neuron`, the weight that had the steepest gradient. The next three are about it."""
    before: float
    gradient: float
    after: float


@dataclass(frozen=True, eq=False)
class ImageStep:
    """One step of the first network."""

    step: int
    shape: Shape
    position: int
    """Images seen, these included."""
    batch_size: int
    rate: float
    optimiser: str
    images: Bytes
    """Some of the batch, as the network was given them."""
    labels: Labels
    outputs: Singles
    layers: tuple[LayerStep, ...]

    def rows(self, detail: bool = True) -> Iterator[Working]:
        yield Working("step", "", self.step)
        yield Working("samples", "", self.position)
        yield Working("batch", "", self.batch_size)
        yield Working("rate", "", self.rate)
        layers = dict(zip(layer_names(self.shape), self.layers, strict=True))
        for name, layer in layers.items():
            yield Working(f"gradient {name}", "√(Σ (batch mean of δ)²)", layer.gradient_size)
        if not detail:
            return
        for name, layer in layers.items():
            weight = f"{name} steepest weight"
            gradient_formula = "batch mean of δ × input, + any penalty's slope"
            yield Working(f"{weight} before", "", layer.before)
            yield Working(f"{weight} gradient", gradient_formula, layer.gradient)
            yield Working(weight, FORMULAS[self.optimiser], layer.after)


class TakenWith(NamedTuple):
    """A snapshot holds them in this order."""

    rate: float = 0
    optimiser: float = 0
    images_kept: float = 0


class SummaryRecorder(StepRecorder):
    """Keeps a few images with their outputs, and each layer's steepest weight."""

    def __init__(self, shape: Shape, state: Reals, columns: int, key: np.uint64) -> None:
        self._state = state
        self._images = np.zeros((EXPLAINED, shape.sizes[0]), np.uint8)
        self._labels = np.zeros(EXPLAINED, np.int32)
        self._outputs = np.zeros((EXPLAINED, shape.sizes[-1]), np.float32)
        self._layers = np.zeros((len(shape.layers) - 1, len(LayerStep._fields)))
        self._taken_with = TakenWith()
        self._pending: tuple[Workspace, Floats, TakenWith] | None = None

    def record(
        self, network: Workspace, settings: Hyperparameters, batch: Batch, rate: float
    ) -> None:
        self._pending = None
        if len(batch.rows):
            held = (len(batch.rows) - 1) % len(network.flat) + 1  # the last micro-batch
            labels = batch.labels[batch.rows[-held:][:EXPLAINED]]
            self._pending = (network, labels, TakenWith(rate, settings.optimiser, len(labels)))

    def _summarise(self) -> None:
        """Only when it is asked for, since it reads every weight."""
        if self._pending is None:
            return
        network, labels, self._taken_with = self._pending
        self._pending = None
        shape = network.shape
        count = len(labels)
        activations = network.flat[:count, OUTPUT]
        for array in (self._images, self._labels, self._outputs):
            array.fill(0)
        self._images[:count] = np.rint(255 * activations[:, shape.units(0)])
        self._labels[:count] = labels
        self._outputs[:count] = activations[:, shape.units(-1)]
        self._layers[:] = [self._steepest(shape, layer) for layer in range(1, len(shape.layers))]

    def _steepest(self, shape: Shape, layer: int) -> LayerStep:
        gradient = shape.matrix(self._state[GRADIENT], layer)
        sizes = np.abs(gradient[:, :-1])
        neuron = int(sizes.max(axis=1).argmax())
        source = int(sizes[neuron].argmax())
        return LayerStep(
            gradient_size=np.sqrt(np.square(gradient[:, -1], dtype=np.float64).sum()),
            neuron=neuron,
            input=source,
            before=shape.matrix(self._state[BEFORE], layer)[neuron, source],
            gradient=gradient[neuron, source],
            after=shape.matrix(self._state[WEIGHTS], layer)[neuron, source],
        )

    def explain(self, shape: Shape, counts: Counts) -> ImageStep:
        self._summarise()
        kept = int(self._taken_with.images_kept)
        return ImageStep(
            step=counts.steps,
            shape=shape,
            position=counts.position,
            batch_size=counts.last_batch,
            rate=self._taken_with.rate,
            optimiser=OPTIMISERS[int(self._taken_with.optimiser)],
            images=self._images[:kept].copy(),
            labels=self._labels[:kept].copy(),
            outputs=self._outputs[:kept].copy(),
            layers=tuple(map(LayerStep._make, self._layers.tolist())),
        )

    def arrays(self) -> Snapshot:
        self._summarise()
        return {
            "images": self._images,
            "labels": self._labels,
            "outputs": self._outputs,
            "layers": self._layers,
            "taken_with": np.array(self._taken_with, np.float64),
        }

    def restore(self, snapshot: Snapshot) -> None:
        self._pending = None
        self._images[:] = snapshot["images"]
        self._labels[:] = snapshot["labels"]
        self._outputs[:] = snapshot["outputs"]
        self._layers[:] = snapshot["layers"]
        self._taken_with = TakenWith(*snapshot["taken_with"].tolist())

    def accepts(self, snapshot: Snapshot, counts: Counts) -> bool:
        taken_with = TakenWith(*snapshot["taken_with"].tolist())
        fewest = 1 if counts.last_batch else 0
        has_images = taken_with.images_kept in range(fewest, EXPLAINED + 1)
        return has_images and taken_with.optimiser in range(len(OPTIMISERS))
