"""Bagging, with random features at each node: Breiman's random forest.

    for each tree:
        draw n of the n training rows, with replacement               the bootstrap
        grow a tree on them, each node choosing among m of the d features, drawn at random

    prediction = the class with the most votes, or the mean of the trees' answers

A row escapes all n draws with chance (1 − 1/n)ⁿ ≈ 1/e ≈ 37%. It is then *out of bag* for that
tree, and can test it as a new row would.
"""

from collections.abc import Sequence

import numpy as np

from learnscope.base.arrays import Bytes, Floats, Ids, Index, Targets
from learnscope.data.randomness import Purpose, random_for
from learnscope.models.scoring import scores_of
from learnscope.models.trees.examples import Examples
from learnscope.models.trees.kernels.grower import Grower
from learnscope.models.trees.kernels.shuffling import feature_key
from learnscope.models.trees.kernels.table import as_rows
from learnscope.models.trees.structure import Tree


def grow_tree(examples: Examples, m: int, seed: int, index: int) -> Tree:
    """One tree of the forest. It needs nothing of the others, so several can grow at once."""
    times_drawn = bootstrap(len(examples), seed, index)
    grower = Grower(examples, times_drawn, m, feature_key(seed, index))
    grower.grow()  # by ID3
    return Tree(grower.nodes, examples, lambda: times_drawn)


def bootstrap(n: int, seed: int, index: int) -> Bytes:
    """Draw n of n rows, with replacement. Gives how many times each row came up."""
    random = random_for(seed, Purpose.BOOTSTRAP, index)
    draws = random.integers(max(n, 1), size=n)
    return np.bincount(draws, minlength=n).astype(np.uint8)


def features_per_node(d: int, chosen: int | None, *, regression: bool) -> int:
    """m = √d for classes, and d / 3 for regression, unless another number was chosen."""
    if chosen is not None:
        return min(chosen, d)
    m = d / 3 if regression else d**0.5
    return max(round(m), 1)


class Votes:
    """What the trees so far have said of some rows: all of `inputs`, or the `chosen` ones."""

    def __init__(self, examples: Examples, inputs: Floats, chosen: Index | None = None) -> None:
        self.examples = examples
        self.inputs = as_rows(inputs)
        self.chosen = np.arange(len(inputs), dtype=np.uint32) if chosen is None else chosen
        rows = len(self.chosen)
        self.counts = np.zeros((rows, examples.classes), np.int16)
        self.sums = np.zeros(0 if examples.classes else rows)
        self.voters = np.zeros(rows, np.int32)
        """How many trees have voted on each row."""
        self.trees = 0

    def add(self, tree: Tree, rows: Ids) -> None:
        """The tree gives each of these rows one vote, for the class that it predicts."""
        answers = tree.predict(self.inputs, self.chosen[rows])
        if self.examples.classes:
            cells = rows * self.examples.classes + answers  # counts[row, answer], as one index
            self.counts.ravel()[cells] += 1
        else:
            self.sums[rows] += answers
        self.voters[rows] += 1
        self.trees += 1

    def winners(self) -> Targets:
        """The class with the most votes, the earlier on a tie. In regression, the mean answer."""
        if self.examples.classes:
            return np.asarray(self.counts.argmax(axis=1), np.int32)
        return np.asarray(self.sums / np.maximum(self.voters, 1))


def vote(votes: Votes, trees: Sequence[Tree]) -> None:
    """Every tree votes on every row. Trees that have already voted are not asked again."""
    every_row = np.arange(len(votes.chosen))
    for tree in trees[votes.trees :]:
        votes.add(tree, every_row)


def predict(votes: Votes, trees: Sequence[Tree]) -> Targets:
    if not trees and len(votes.examples):
        return np.full(len(votes.chosen), votes.examples.baseline)
    vote(votes, trees)
    return votes.winners()


def out_of_bag_scores(votes: Votes, trees: Sequence[Tree]) -> dict[str, float]:
    """Score the training rows, letting each tree vote only on those that it never drew."""
    for tree in trees[votes.trees :]:
        times_drawn = tree.weights
        left_out = np.flatnonzero(times_drawn == 0)
        votes.add(tree, left_out)
    has_votes = votes.voters > 0
    if not has_votes.any():
        return {}
    return scores_of(votes.winners()[has_votes], votes.examples.labels[has_votes])
