"""What any kind of classifier thinks of some rows, class by class."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from learnscope.base.arrays import Floats, Labels, Reals
from learnscope.models.learner import Model
from learnscope.models.linear.records import LinearModel
from learnscope.models.network.images.records import ImageModel
from learnscope.models.network.records import NetworkModel
from learnscope.models.trees.records import ForestModel, TreeModel


class Opinion(NamedTuple):
    guesses: Labels
    scores: Floats
    """(rows, classes)."""
    are_shares: bool = True
    """From 0 to 1. A linear learner has only its sums."""


def _of_image_network(model: ImageModel, inputs: Reals) -> Opinion:
    return Opinion(*model.verdict(inputs)[:2])


def _of_network(model: NetworkModel, inputs: Reals) -> Opinion:
    outputs = model.look(inputs, model.shape.units(-1)).T
    both = np.hstack([1 - outputs, outputs]) if outputs.shape[1] == 1 else outputs
    return Opinion(model.predict(inputs), both)


def _of_linear(model: LinearModel, inputs: Reals) -> Opinion:
    sums = np.einsum("ij,kj->ik", inputs, model.weights[:, :-1]) + model.weights[:, -1]
    both = np.hstack([-sums, sums]) if sums.shape[1] == 1 else sums
    return Opinion(model.predict(inputs), both, are_shares=False)


def _shares(counts: Reals) -> Floats:
    return np.asarray(counts / np.maximum(counts.sum(axis=1, keepdims=True), 1))


def _of_tree(model: TreeModel, inputs: Reals) -> Opinion:
    return Opinion(model.predict(inputs), _shares(model.tree.counts[model.tree.leaf_of(inputs)]))


def _of_forest(model: ForestModel, inputs: Reals) -> Opinion:
    return Opinion(model.predict(inputs), _shares(model.votes(inputs)))


_READERS: dict[type[Model], Callable[[Any, Reals], Opinion]] = {
    ImageModel: _of_image_network,
    NetworkModel: _of_network,
    LinearModel: _of_linear,
    TreeModel: _of_tree,
    ForestModel: _of_forest,
}


def opinion(model: Model, inputs: Reals) -> Opinion:
    return _READERS[type(model)](model, inputs)
