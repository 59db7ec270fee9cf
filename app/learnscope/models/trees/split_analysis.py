"""Why a node was split as it was: the search again, on its rows, keeping all that it finds."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from learnscope.base.arrays import Floats, Ids, Index
from learnscope.models.trees.impurity import GAIN_RATIO, split_information
from learnscope.models.trees.kernels.grower import Grower
from learnscope.models.trees.kernels.running_sums import count_rows
from learnscope.models.trees.kernels.search import TIE, midpoint, split_on, threshold_of
from learnscope.models.trees.kernels.workspace import ROW_BITS
from learnscope.models.trees.nodes import LEAF, LOWER, MAJORITY, UPPER, missing_child
from learnscope.models.trees.structure import Tree

PROFILE_POINTS = 400


@dataclass(frozen=True, eq=False)
class Branch:
    label: str
    size: int
    impurity: float
    counts: Ids
    has_gaps: bool
    """Whether some of its rows lack the feature."""


@dataclass(frozen=True, eq=False)
class Candidate:
    """A feature's best split. If it has none, the numbers are NaN and there are no branches."""

    feature: int
    score: float
    gain: float
    split_information: float
    threshold: float
    branches: list[Branch]


class Search(NamedTuple):
    score: float
    gain: float
    split_information: float
    threshold: float
    gaps: int


class SplitAnalysis:
    """Each question gets a stump of its own: a small tree whose root has the node's rows."""

    def __init__(self, tree: Tree, node: int) -> None:
        self.tree = tree.whole()
        self.node = node
        self._examples = tree.examples
        self._weights = self.tree.weights
        self._members = self.tree.rows_at(node)
        self.rows: Index = self._examples.rows.chosen[self._members]
        """Places in the source's inputs."""
        self.counts = self.tree.count(self._members)
        self.impurity = float(self.tree.impurity[node])

    def _stump(self) -> Grower:
        return Grower(self._examples, self._weights, rows=self._members)

    def _values(self, rows: Ids, feature: int) -> Floats:
        inputs, _, chosen = self._examples.rows
        return np.asarray(inputs[chosen[rows], feature], np.float64)

    def _search(self, stump: Grower, features: Iterable[int]) -> list[Search]:
        table = stump.table
        work = stump.work
        found = []
        _, node_sum = count_rows(table, work, 0)
        for feature in features:
            split = split_on(table, work, 0, node_sum, feature)
            threshold = threshold_of(table, split)
            found.append(
                Search(split.score, split.gain, split.split_information, threshold, split.gaps)
            )
        return found

    def _branches(self, tree: Tree, node: int, rows_at: Callable[[int], Ids]) -> list[Branch]:
        branches = []
        for child in tree.children(node):
            rows = rows_at(child)
            branches.append(
                Branch(
                    tree.branch_label(child, self._examples.columns),
                    int(tree.size[child]),
                    float(tree.impurity[child]),
                    self.tree.count(rows),
                    bool(np.isnan(self._values(rows, tree.feature[node])).any()),
                )
            )
        return branches

    def _candidate(self, stump: Grower, feature: int, found: Search) -> Candidate:
        branches = []
        if not math.isnan(found.score):
            stump.split(0, feature, found.threshold, found.gaps)
            branches = self._branches(Tree(stump.nodes, self._examples), 0, stump.rows_at)
            stump.start_again()
        return Candidate(
            feature, found.score, found.gain, found.split_information, found.threshold, branches
        )

    @cached_property
    def made(self) -> Candidate | None:
        """The split that the node has, which is not the best one if the user chose it."""
        tree = self.tree
        node = self.node
        if tree.feature[node] == LEAF:
            return None
        gain = float(tree.gain[node])
        information = split_information(tree.size[tree.children(node)])
        score = gain / information if self._examples.criterion == GAIN_RATIO else gain
        branches = self._branches(tree, node, tree.rows_at)
        threshold = float(tree.threshold[node])
        return Candidate(int(tree.feature[node]), score, gain, information, threshold, branches)

    def gaps_for(self, feature: int, threshold: float) -> int | None:
        """Where missing numbers go in any split, such as the user's. None if it cannot be made."""
        is_number = self._examples.columns[feature].categories is None
        if is_number and not threshold > -math.inf:
            return None
        # The larger branch is tried first, so that it wins a tie.
        ways = (MAJORITY, LOWER, UPPER) if self._examples.gaps_by_gain else (MAJORITY,)
        stump = self._stump()
        best = None
        best_gain = -math.inf
        for gaps in ways:
            if not stump.split(0, feature, threshold, gaps):
                continue
            nodes = stump.nodes
            is_allowed = nodes["size"].min() >= self._examples.settings.min_leaf
            if is_allowed and nodes["gain"][0] > best_gain + TIE * self.impurity:
                best = gaps
                best_gain = float(nodes["gain"][0])
                if self._examples.gaps_by_gain:
                    best = LOWER if missing_child(nodes, 0) == 1 else UPPER
            stump.start_again()
        return best

    def search(self, feature: int) -> Search:
        return self._search(self._stump(), [feature])[0]

    def searches(self) -> list[Search]:
        """One for each feature, without the cost of counting its branches."""
        return self._search(self._stump(), range(len(self._examples.columns)))

    @cached_property
    def candidates(self) -> list[Candidate]:
        stump = self._stump()
        return [
            self._candidate(stump, feature, found) for feature, found in enumerate(self.searches())
        ]

    @cached_property
    def best(self) -> int | None:
        """The feature that ID3 picks, if the node is mixed and any can split it."""
        stump = self._stump()
        stump.grow(1)
        feature = int(stump.nodes["feature"][0])
        return None if feature == LEAF else feature

    def profile(self, feature: int) -> tuple[Floats, Floats]:
        """The thresholds that a number could be cut at, and the gain of each."""
        stump = self._stump()
        work = stump.work
        work.gains_with_gaps_below[:] = np.nan
        work.gains_with_gaps_above[:] = np.nan
        self._search(stump, [feature])
        gains = np.fmax(work.gains_with_gaps_below, work.gains_with_gaps_above)
        known = np.count_nonzero(~np.isnan(self._values(self._members, feature)))
        cuts = np.flatnonzero(~np.isnan(gains[:known]))
        if len(cuts) > PROFILE_POINTS:  # keep the best of each stretch, and so the peak
            cuts = np.array([c[gains[c].argmax()] for c in np.array_split(cuts, PROFILE_POINTS)])
        rows = work.orders[0] % 2**ROW_BITS
        below = self._values(rows[cuts - 1], feature)
        above = self._values(rows[cuts], feature)
        thresholds = np.array(list(map(midpoint, below, above)))
        return thresholds, np.maximum(gains[cuts], 0)
