"""The loss as a landscape over two weights, with every other weight held where it is."""

import numpy as np

from learnscope.base.arrays import Floats
from learnscope.models.network.evaluation import score
from learnscope.models.network.narrow import Batch
from learnscope.models.network.records import ROOM, NetworkModel


def landscape(
    model: NetworkModel,
    inputs: Floats,
    targets: Floats,
    pair: tuple[int, int],
    places: tuple[Floats, Floats],
) -> Floats:
    """The mean loss on these rows with the pair of weights set to each place in turn."""
    weights = model.weights.copy()
    rows = np.arange(len(targets), dtype=np.uint32)
    batch = Batch.of(model.shape, min(len(rows), ROOM))
    losses = []
    for weights[pair[0]], weights[pair[1]] in zip(*places, strict=True):
        losses.append(score(model.shape, weights, batch, inputs, targets, rows)[0])
    return np.asarray(np.array(losses) / len(rows))
