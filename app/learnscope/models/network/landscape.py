"""The loss as a landscape over two weights, with every other weight held where it is."""

import numpy as np

from learnscope.base.arrays import Floats
from learnscope.models.network.kernels.batches import MICRO_BATCH
from learnscope.models.network.kernels.evaluation import score
from learnscope.models.network.kernels.small_layout import SmallWorkspace
from learnscope.models.network.model import NetworkModel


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
    network = SmallWorkspace.of(model.shape, weights, min(len(rows), MICRO_BATCH))
    losses = []
    for x, y in zip(*places, strict=True):
        weights[pair[0]] = x
        weights[pair[1]] = y
        loss, _ = score(network, inputs, targets, rows)
        losses.append(loss)
    return np.asarray(np.array(losses) / len(rows))
