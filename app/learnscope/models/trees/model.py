"""A tree or a forest at one step. Immutable, so any thread may read them."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from learnscope.base.arrays import Bytes, Floats, Targets
from learnscope.data.dataset import Dataset
from learnscope.models.model import Model
from learnscope.models.trees import bagging
from learnscope.models.trees.examples import Examples
from learnscope.models.trees.kernels.shuffling import feature_key, next_feature
from learnscope.models.trees.nodes import LEAF
from learnscope.models.trees.structure import Tree, shares

MOST_COUNTS = 2**24


@dataclass(frozen=True, eq=False)
class TreeModel(Model):
    tree: Tree
    next_node: int | None
    """The node that the next step will split."""
    pruned: int

    @property
    def cost(self) -> int:
        return 4 * self.tree.cost

    def predict(self, inputs: Floats) -> Targets:
        return self.tree.predict(inputs)

    def scores(self, inputs: Floats) -> Floats:
        """The share of each class among the training rows of the leaf."""
        return _row_shares(self.tree.counts[self.tree.leaf_of(inputs)])

    def rules(self, dataset: Dataset) -> Iterator[str]:
        return self.tree.rules(dataset.columns, dataset.classes, dataset.label)


def _row_shares(counts: Targets) -> Floats:
    return np.asarray(counts / np.maximum(counts.sum(axis=1, keepdims=True), 1))


@dataclass(frozen=True, eq=False)
class ForestModel(Model):
    trees: tuple[Tree, ...]
    examples: Examples = field(repr=False)
    features_per_node: int
    seed: int

    @property
    def cost(self) -> int:
        return 4 * sum(tree.cost for tree in self.trees) + 1

    def predict(self, inputs: Floats) -> Targets:
        """A block of rows at a time, since each row has a count for every class."""
        blocks = np.array_split(inputs, len(inputs) * self.examples.classes // MOST_COUNTS + 1)
        answers = [bagging.predict(bagging.Votes(self.examples, b), self.trees) for b in blocks]
        return np.concatenate(answers)

    def scores(self, inputs: Floats) -> Floats:
        return _row_shares(self.votes(inputs))

    def votes(self, inputs: Floats) -> Targets:
        """(rows, classes) counts; for regression, (rows, 1) means."""
        votes = bagging.Votes(self.examples, inputs)
        bagging.vote(votes, self.trees)
        return votes.counts if self.examples.classes else votes.winners()[:, None]

    def answers(self, row: Floats) -> Targets:
        """What each tree says of one row."""
        inputs = np.reshape(row, (1, -1))
        return np.array([t.predict(inputs)[0] for t in self.trees], self.examples.labels.dtype)

    @cached_property
    def importance(self) -> Floats:
        """The mean of the trees' own. All 0 until some split gains something."""
        none = np.zeros(len(self.examples.columns))
        return shares(sum((tree.importance for tree in self.trees), none))

    def draw(self, index: int) -> Bytes:
        """How many times each training row was drawn for a tree."""
        return bagging.bootstrap(len(self.examples), self.seed, index)

    def drawn_features(self, index: int, node: int) -> tuple[int, ...]:
        """Those that a node chose among, in the order drawn. None for a leaf.

        It drew the usual number, and if none of them could split it, went on until one did.
        """
        chosen = self.trees[index].feature[node]
        if chosen == LEAF:
            return ()
        features = np.arange(len(self.examples.columns))
        key = feature_key(self.seed, index)
        drawn: list[int] = []
        while len(drawn) < self.features_per_node or chosen not in drawn:
            drawn.append(next_feature(features, len(drawn), key, int(node)))
        return tuple(drawn)
