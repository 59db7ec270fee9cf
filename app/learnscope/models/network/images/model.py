"""What networks for images believe, and how several of them vote."""

from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np

from learnscope.base.arrays import Bytes, Floats, Index, Labels, Reals, Singles
from learnscope.base.threads import thread_count, thread_pool
from learnscope.models.model import Model
from learnscope.models.network.kernels.evaluation import evaluate, outputs_and_losses
from learnscope.models.network.kernels.image_layout import ImageWorkspace
from learnscope.models.network.kernels.layers import Layer
from learnscope.models.network.shape import QUANTITIES, SUM, Shape

TOGETHER = 8
"""Images that go forward together: few enough for their units to stay in the cache."""
IMAGES_WORTH_A_THREAD = 64
MULTIPLICATIONS_A_CALL = 20_000_000
"""A few milliseconds' worth, since a page can draw only between two calls of a kernel."""


class Vote(NamedTuple):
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
    """The weights of each voting network, from `image_layout.copy_of`."""

    @property
    def cost(self) -> int:
        return self.shape.multiplications * len(self.members)

    def vote(self, images: Reals, rows: Index | None = None, labels: Labels | None = None) -> Vote:
        """The class with most votes wins; of those that tie, the one with the largest output."""
        pixels = as_pixels(images)
        if pixels.shape[1:] != (self.shape.sizes[0],):
            raise ValueError(f"The network needs rows of {self.shape.sizes[0]} pixels.")
        if rows is None:
            rows = np.arange(len(pixels), dtype=np.uint32)
        targets = np.zeros(len(rows)) if labels is None else labels[rows].astype(np.float64)
        classes = self.shape.sizes[-1]
        output = Layer(*np.zeros((QUANTITIES, classes, len(rows))))
        losses = np.zeros(len(rows))
        votes = np.zeros((classes, len(rows)))
        mean_outputs = np.zeros((classes, len(rows)))
        mean_losses = np.zeros(len(rows))
        for weights in self.members:
            output.z[:] = self._sums(weights, pixels, rows)
            outputs_and_losses(self.shape.head, output, targets, losses)
            votes[output.z.argmax(axis=0), np.arange(len(rows))] += 1
            mean_outputs += output.a / len(self.members)
            mean_losses += losses / len(self.members)
        winners = (votes + mean_outputs / 2).argmax(axis=0)  # half an output is less than a vote
        return Vote(winners.astype(np.int32), mean_outputs.T, mean_losses)

    def _sums(self, weights: Singles, images: Bytes, rows: Index) -> Floats:
        """One network's last z, as (classes, rows)."""
        threads = min(len(rows) // IMAGES_WORTH_A_THREAD + 1, thread_count())
        mine, *others = np.array_split(rows, threads)
        sums_of = partial(self._sums_on_one_thread, weights, images)
        theirs = thread_pool().map(sums_of, others)
        sums: Floats = np.nan_to_num(np.hstack([sums_of(mine), *theirs]))
        return sums

    def _sums_on_one_thread(self, weights: Singles, images: Bytes, rows: Index) -> Floats:
        network = ImageWorkspace.of(self.shape, weights, TOGETHER)
        first_output = self.shape.units(-1).start
        sums = np.empty((self.shape.sizes[-1], len(rows)))
        at_once = TOGETHER * (MULTIPLICATIONS_A_CALL // (TOGETHER * self.shape.multiplications) + 1)
        for start in range(0, len(rows), at_once):
            some = rows[start : start + at_once]
            found = np.empty((len(sums), len(some)))
            evaluate(network, images, some, SUM, first_output, found)
            sums[:, start : start + at_once] = found
        return sums

    def scores(self, inputs: Reals) -> Floats:
        return self.vote(inputs).outputs

    def predict(self, inputs: Reals) -> Labels:
        return self.vote(inputs).guesses

    def unit_values(self, image: Bytes) -> Singles:
        """The first network's (quantities, units) for one image."""
        network = ImageWorkspace.of(self.shape, self.members[0], 1)
        pixels = as_pixels(image.reshape(1, self.shape.sizes[0]))
        no_units = np.empty((0, 1))
        evaluate(network, pixels, np.zeros(1, np.uint32), SUM, 0, no_units)
        quantities: Singles = network.flat[0]
        return quantities
