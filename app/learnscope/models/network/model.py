"""What a small network believes."""

from dataclasses import dataclass

import numpy as np

from learnscope.base.arrays import Floats, Targets
from learnscope.data.encoder import Encoder
from learnscope.models.model import Model
from learnscope.models.network.kernels.batches import MICRO_BATCH
from learnscope.models.network.kernels.evaluation import evaluate
from learnscope.models.network.kernels.small_layout import SmallWorkspace
from learnscope.models.network.shape import OUTPUT, SUM, Shape, penalised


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
        neurons = sum(self.shape.sizes[1:])
        return len(self.weights) + 10 * neurons  # an activation costs about ten multiplications

    @property
    def is_weight(self) -> Floats:
        return penalised(self.shape)

    def unit_values(self, inputs: Floats, units: slice, quantity: int = OUTPUT) -> Floats:
        """What some units do with these rows: (units, rows)."""
        found = np.empty((units.stop - units.start, len(inputs)))
        network = SmallWorkspace.of(self.shape, self.weights, MICRO_BATCH)
        rows = np.arange(len(inputs), dtype=np.uint32)
        evaluate(network, inputs, rows, quantity, units.start, found)
        return found

    def scores(self, inputs: Floats) -> Floats:
        outputs = self.unit_values(inputs, self.shape.units(-1)).T
        if outputs.shape[1] == 1:  # one output, for the second of two classes
            outputs = np.hstack([1 - outputs, outputs])
        return outputs[:, : self.classes]

    def predict(self, inputs: Floats) -> Targets:
        sums = self.unit_values(inputs, self.shape.units(-1), SUM)
        if self.classes == 0:
            return self.encoder.decode_targets(sums[0])
        if self.classes == 2:  # one output, for the second class
            return np.asarray(sums[0] >= 0, np.int32)
        return np.asarray(sums.argmax(axis=0), np.int32)
