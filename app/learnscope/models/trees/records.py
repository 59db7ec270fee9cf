"""What trees and forests show of themselves. Immutable, so any thread may read them."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from learnscope.base.arrays import Bytes, Floats, Targets
from learnscope.data.dataset import Dataset
from learnscope.models.explanation import Working
from learnscope.models.model import Model
from learnscope.models.trees import bagging
from learnscope.models.trees.examination import Branch, Candidate, Examination
from learnscope.models.trees.examples import Examples
from learnscope.models.trees.structure import Path, Tree, shares
from learnscope.models.trees.voting import Ballot

__all__ = [
    "Branch",
    "Candidate",
    "Examination",
    "ForestModel",
    "ForestStep",
    "Path",
    "Tree",
    "TreeModel",
    "TreeStep",
]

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


@dataclass(frozen=True)
class TreeStep:
    step: int
    node: int
    action: str
    """"split" or "prune"."""
    feature: int
    """What the node asks about, or did until it was pruned."""
    threshold: float
    name: str
    """The feature's."""
    size: int
    impurity: float
    gain: float
    missing: str | None
    """The branch for a row that lacks the feature, if there is one."""
    chosen_by_user: bool = False
    errors_before: float | None = None
    """Validation rows that were wrong; for regression, the sum of their squared errors."""
    errors_after: float | None = None

    def rows(self) -> Iterator[Working]:
        yield Working("step", "", self.step)
        yield Working("action", "", self.action)
        yield Working("node", "", self.node)
        yield Working("rows", "", self.size)
        yield Working("impurity", "", self.impurity)
        yield Working("feature", "", self.name)
        yield Working("threshold", "", self.threshold if math.isfinite(self.threshold) else "")
        yield Working("gain", "impurity − the branches' mean impurity", self.gain)
        yield Working("chosen_by_user", "", int(self.chosen_by_user))
        yield Working("errors_before", "", "" if self.errors_before is None else self.errors_before)
        yield Working("errors_after", "", "" if self.errors_after is None else self.errors_after)
        # In ASCII, so that plain data gives a plain trace.
        yield Working("missing", "", (self.missing or "").replace("≤", "<="))


@dataclass(frozen=True, eq=False)
class ForestModel(Model):
    trees: tuple[Tree, ...]
    examples: Examples = field(repr=False)
    seed: int

    @property
    def cost(self) -> int:
        return 4 * sum(tree.cost for tree in self.trees) + 1

    def predict(self, inputs: Floats) -> Targets:
        """A block of rows at a time, since each row has a count for every class."""
        blocks = np.array_split(inputs, len(inputs) * self.examples.classes // MOST_COUNTS + 1)
        ballots = (Ballot(self.examples, block).catch_up(self.trees) for block in blocks)
        return np.concatenate([ballot.winners() for ballot in ballots])

    def scores(self, inputs: Floats) -> Floats:
        return _row_shares(self.votes(inputs))

    def votes(self, inputs: Floats) -> Targets:
        """(rows, classes) counts; for regression, (rows, 1) means."""
        return Ballot(self.examples, inputs).catch_up(self.trees).votes()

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
        return bagging.bootstrap(self.seed, index, len(self.examples))

    def drawn_features(self, index: int, node: int) -> tuple[int, ...]:
        return bagging.drawn_features(self.seed, index, self.trees[index], node)


@dataclass(frozen=True, eq=False)
class ForestStep:
    step: int
    tree: Tree
    """The one just grown: number `step` − 1 in the forest."""
    distinct: int
    """How many training rows it drew at least once."""
    left_out: int

    def rows(self) -> Iterator[Working]:
        yield Working("step", "", self.step)
        yield Working("distinct_rows", "", self.distinct)
        yield Working("left_out_rows", "training rows − distinct rows", self.left_out)
        for name, count in self.tree.outline().items():
            yield Working(name, "", count)
