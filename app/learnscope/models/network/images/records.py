"""Immutable records of a network for images: what it believes, and what its last step was."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np

from learnscope.base.arrays import Bytes, Floats, Index, Labels, Reals, Singles
from learnscope.base.threads import helpers, thread_count
from learnscope.models.explanation import Working
from learnscope.models.model import Model
from learnscope.models.network.evaluation import evaluate, judge
from learnscope.models.network.images.batch import ImageBatch
from learnscope.models.network.images.building import layer_names, multiplications
from learnscope.models.network.shape import OUTPUT, SHEETS, SUM, Shape

TOGETHER = 8
"""Images that go forward together: few enough for their units to stay in the cache."""


class Verdict(NamedTuple):
    guesses: Labels
    outputs: Floats
    """(images, classes): the mean over the voting networks."""
    losses: Floats


def as_pixels(values: Reals) -> Bytes:
    """Numbers from a table, as the whole grey levels that a network takes."""
    if values.dtype != np.uint8:
        values = np.nan_to_num(values).clip(0, 255).round()
    return np.require(values, np.uint8, ["C", "W"])


@dataclass(frozen=True, eq=False)
class ImageModel(Model):
    shape: Shape
    members: tuple[Singles, ...]
    """The weights of each voting network, from `with_slack`."""

    @property
    def cost(self) -> int:
        return multiplications(self.shape) * len(self.members)

    def _batch(self, weights: Singles, samples: int) -> ImageBatch:
        batch = ImageBatch.of(self.shape, samples)
        batch.take_kernels(self.shape, weights)
        return batch

    def _sums(self, weights: Singles, images: Bytes, rows: Index) -> Floats:
        units = self.shape.units(-1)
        sums = np.empty((units.stop - units.start, len(rows)))
        batch = self._batch(weights, TOGETHER)
        evaluate(self.shape, weights, batch, images, rows, SUM, units.start, sums)
        return sums

    def verdict(
        self, images: Reals, rows: Index | None = None, labels: Labels | None = None
    ) -> Verdict:
        """The class with most votes wins; of those that tie, the one with the largest output."""
        pixels = as_pixels(images)
        if pixels.shape[1:] != (self.shape.sizes[0],):
            raise ValueError(f"The network needs rows of {self.shape.sizes[0]} pixels.")
        rows = np.arange(len(pixels), dtype=np.uint32) if rows is None else rows
        targets = np.zeros(len(rows)) if labels is None else labels[rows].astype(np.float64)
        first, *others = np.array_split(rows, min(len(rows) // 64 + 1, thread_count()))
        work = np.zeros((SHEETS, self.shape.sizes[-1], len(rows)))
        votes, outputs = np.zeros((2, *work.shape[1:]))
        losses, loss = np.zeros((2, len(rows)))
        for weights in self.members:
            sums = partial(self._sums, weights, pixels)
            theirs = helpers().map(sums, others)
            work[SUM] = np.nan_to_num(np.hstack([sums(first), *theirs]))
            judge(self.shape.head, work, targets, loss)
            votes[work[SUM].argmax(axis=0), np.arange(len(rows))] += 1
            outputs += work[OUTPUT] / len(self.members)
            losses += loss / len(self.members)
        return Verdict((votes + outputs / 2).argmax(axis=0).astype(np.int32), outputs.T, losses)

    def scores(self, inputs: Reals) -> Floats:
        return self.verdict(inputs).outputs

    def predict(self, inputs: Reals) -> Labels:
        return self.verdict(inputs).guesses

    def look(self, image: Bytes) -> Singles:
        """The first network's (sheets, units) for one image."""
        batch = self._batch(self.members[0], 1)
        row = np.zeros(1, np.uint32)
        pixels = as_pixels(image.reshape(1, self.shape.sizes[0]))
        nothing = np.empty((0, 1))
        evaluate(self.shape, self.members[0], batch, pixels, row, SUM, 0, nothing)
        sheets: Singles = batch.flat[0]
        return sheets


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

    def rows(self) -> Iterator[Working]:
        yield Working("step", "", self.step)
        yield Working("samples", "", self.position)
        yield Working("batch", "", self.batch_size)
        yield Working("rate", "", self.rate)
        for name, layer in zip(layer_names(self.shape), self.layers, strict=True):
            yield Working(f"gradient {name}", "length of the mean δ", layer.gradient_size)
