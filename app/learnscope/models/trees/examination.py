"""Why a node was split as it was: the search again, on its rows, keeping all that it finds."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from learnscope.base.arrays import Floats, Ids, Index
from learnscope.base.compiler import kernel
from learnscope.models.trees.examples import Examples, Table
from learnscope.models.trees.grower import Grower
from learnscope.models.trees.id3 import best_split
from learnscope.models.trees.impurity import count_up
from learnscope.models.trees.nodes import LEAF
from learnscope.models.trees.search import judge, midpoint
from learnscope.models.trees.structure import Tree
from learnscope.models.trees.wording import branch_label
from learnscope.models.trees.workspace import ROW_BITS, Workspace

PROFILE_POINTS = 400


@dataclass(frozen=True, eq=False)
class Branch:
    label: str
    size: int
    impurity: float
    counts: Ids


@dataclass(frozen=True, eq=False)
class Candidate:
    """A feature's best split. If it has none, the numbers are NaN and there are no branches."""

    feature: int
    score: float
    gain: float
    split_information: float
    threshold: float
    branches: list[Branch]


@kernel
def _judge_root(
    table: Table, work: Workspace, feature: int
) -> tuple[float, float, float, int, int]:
    _, total = count_up(table, work, work.orders[0], work.nodes[0]["value"])
    return judge(table, work, work.progress[0] - 1, total, feature)


@kernel
def _best_feature(table: Table, work: Workspace, at: int, key: np.uint64) -> int:
    return best_split(table, work, at, len(work.features), key)[0]


class Examination:
    """Each question gets a small tree of its own, whose root has the node's rows."""

    def __init__(self, tree: Tree, node: int) -> None:
        self._examples: Examples = tree.examples
        self._weights = tree.passes_through(node) * (tree.draw() if tree.draw else np.uint8(1))
        self._members = np.flatnonzero(self._weights)
        self.rows: Index = self._examples.rows.chosen[self._members]
        """Places in the source's inputs."""
        self.counts = self._count(self._members)
        self.impurity = float(tree.impurity[node])

    def _count(self, rows: Ids) -> Ids:
        if not (classes := self._examples.classes):
            return np.zeros(0, np.int64)
        return np.bincount(self._examples.labels[rows], self._weights[rows], classes).astype(int)

    def _stump(self) -> Grower:
        return Grower(self._examples, self._weights, tries=0)

    def _values(self, rows: Ids | list[int], feature: int) -> Floats:
        inputs, _, chosen = self._examples.rows
        return inputs[chosen[rows], feature]

    def _search(self, stump: Grower, feature: int) -> tuple[float, float, float, float]:
        """A feature's score, gain, split information and threshold."""
        if not len(self.rows):
            return math.nan, math.nan, math.nan, math.nan
        score, gain, information, *sides = _judge_root(stump.table, stump.work, feature)
        has_threshold = not (math.isnan(score) or stump.table.is_category[feature])
        threshold = midpoint(*self._values(sides, feature)) if has_threshold else math.nan
        return score, gain, information, threshold

    def _branches(self, stump: Grower, feature: int, threshold: float) -> list[Branch]:
        stump.split(0, feature, threshold)
        nodes = stump.nodes
        branches = [
            Branch(
                branch_label(nodes, child, self._examples.columns),
                int(nodes["size"][child]),
                float(nodes["impurity"][child]),
                self._count(stump.rows_at(child)),
            )
            for child in range(1, len(nodes))
        ]
        stump.start_again()
        return branches

    def branches(self, feature: int, threshold: float) -> list[Branch]:
        """Those of any split, such as the user's. None if all the rows would take one."""
        return self._branches(self._stump(), feature, threshold)

    def search(self, feature: int) -> tuple[float, float, float, float]:
        return self._search(self._stump(), feature)

    def gains(self) -> list[float]:
        """Each feature's, without the cost of its branches."""
        stump = self._stump()
        return [self._search(stump, feature)[1] for feature in range(len(self._examples.columns))]

    @cached_property
    def candidates(self) -> list[Candidate]:
        stump, found = self._stump(), []
        for feature in range(len(self._examples.columns)):
            score, gain, information, threshold = self._search(stump, feature)
            branches = [] if math.isnan(score) else self._branches(stump, feature, threshold)
            found.append(Candidate(feature, score, gain, information, threshold, branches))
        return found

    @cached_property
    def best(self) -> int | None:
        """The feature that ID3 picks, if the node is mixed and any can split it."""
        if self.impurity == 0 or not len(self.rows):
            return None
        stump = self._stump()
        feature = _best_feature(stump.table, stump.work, 0, np.uint64(0))
        return None if feature == LEAF else feature

    def profile(self, feature: int) -> tuple[Floats, Floats]:
        """The thresholds that a number could be cut at, and the gain of each."""
        stump = self._stump()
        stump.work.gains[:] = np.nan
        self._search(stump, feature)
        gains = stump.work.gains
        cuts = np.flatnonzero(~np.isnan(gains))
        if len(cuts) > PROFILE_POINTS:  # keep the best of each stretch, and so the peak
            cuts = np.array([c[gains[c].argmax()] for c in np.array_split(cuts, PROFILE_POINTS)])
        rows = stump.work.orders[1] % 2**ROW_BITS
        sides = zip(*(self._values(rows[c], feature) for c in (cuts - 1, cuts)), strict=True)
        return np.array([midpoint(*pair) for pair in sides]), np.maximum(gains[cuts], 0)
