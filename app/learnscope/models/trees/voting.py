"""Adding up the answers of a forest's trees, one tree at a time."""

from collections.abc import Sequence

import numpy as np

from learnscope.base.arrays import Floats, Index, Targets
from learnscope.models.trees.examples import Examples, as_rows
from learnscope.models.trees.structure import Tree


def ballot_bytes(examples: Examples, rows: int) -> int:
    """What voting on this many rows takes, counting the arrays that come and go."""
    return rows * (2 * examples.classes + 64)


class Ballot:
    """The votes so far on some rows. Each tree is asked once, however often they are counted."""

    def __init__(self, examples: Examples, inputs: Floats, chosen: Index | None = None) -> None:
        self._examples = examples
        self.inputs = as_rows(inputs)
        self.chosen = np.arange(len(inputs), dtype=np.uint32) if chosen is None else chosen
        kind = np.int16 if examples.classes else np.float64
        self._totals: Targets = np.zeros((len(self.chosen), examples.classes or 1), kind)
        self.voters = np.zeros(len(self.chosen), np.int32)
        """How many trees have voted on each row."""
        self.trees = 0

    def add(self, tree: Tree, *, out_of_bag: bool = False) -> None:
        """Out of bag, the rows are the training rows, and a tree votes on those it never saw."""
        places = np.arange(len(self.chosen))
        if out_of_bag and tree.draw:
            places = np.flatnonzero(tree.draw() == 0)
        answers = tree.predict(self.inputs, self.chosen[places])
        totals = self._totals.reshape(-1)
        if classes := self._examples.classes:
            totals[places * classes + answers] += 1
        else:
            totals[places] += answers
        self.voters[places] += 1
        self.trees += 1

    def catch_up(self, trees: Sequence[Tree], *, out_of_bag: bool = False) -> "Ballot":
        for tree in trees[self.trees :]:
            self.add(tree, out_of_bag=out_of_bag)
        return self

    def votes(self) -> Targets:
        """(rows, classes) counts, or (rows, 1) means."""
        if self._examples.classes:
            return self._totals
        return np.asarray(self._totals / np.maximum(self.voters, 1)[:, None])

    def winners(self) -> Targets:
        """A tie goes to the earlier class. With no trees, the commonest class or the mean."""
        labels = self._examples.labels
        classes = self._examples.classes
        if not self.trees and len(labels):
            usual = np.bincount(labels).argmax() if classes else labels.mean()
            return np.full(len(self.chosen), usual, labels.dtype)
        return self.votes().argmax(axis=1).astype(np.int32) if classes else self.votes()[:, 0]
