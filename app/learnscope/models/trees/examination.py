"""Why a node was split as it was: the search again, on its rows, keeping all that it finds."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from learnscope.base.arrays import Floats, Ids, Index
from learnscope.models.trees.grower import Grower
from learnscope.models.trees.impurity import count_up
from learnscope.models.trees.nodes import LEAF
from learnscope.models.trees.search import judge, midpoint
from learnscope.models.trees.structure import Tree
from learnscope.models.trees.wording import branch_label
from learnscope.models.trees.workspace import ROW_BITS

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


class Search(NamedTuple):
    score: float
    gain: float
    split_information: float
    threshold: float


class Examination:
    """Each question gets a stump of its own: a small tree whose root has the node's rows."""

    def __init__(self, tree: Tree, node: int) -> None:
        self._examples, self._weights = tree.examples, tree.weights
        self._members = tree.rows_at(node)
        self.rows: Index = self._examples.rows.chosen[self._members]
        """Places in the source's inputs."""
        self.counts = self._count(self._members)
        self.impurity = float(tree.impurity[node])

    def _count(self, rows: Ids) -> Ids:
        if not (classes := self._examples.classes):
            return np.zeros(0, np.int64)
        return np.bincount(self._examples.labels[rows], self._weights[rows], classes).astype(int)

    def _stump(self) -> Grower:
        return Grower(self._examples, self._weights, rows=self._members)

    def _values(self, rows: Ids | list[int], feature: int) -> Floats:
        inputs, _, chosen = self._examples.rows
        return np.asarray(inputs[chosen[rows], feature], np.float64)

    def _search(self, stump: Grower, features: Iterable[int]) -> list[Search]:
        table, work, found = stump.table, stump.work, []
        _, total = count_up(table, work, self._members, float(stump.nodes["value"][0]))
        for feature in features:
            score, gain, information, *sides = judge(table, work, 0, total, feature)
            has_threshold = not (math.isnan(score) or table.is_category[feature])
            threshold = midpoint(*self._values(sides, feature)) if has_threshold else math.nan
            found.append(Search(score, gain, information, threshold))
        return found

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
        """Those of any split, such as the user's. There are none if all rows go one way."""
        return self._branches(self._stump(), feature, threshold)

    def search(self, feature: int) -> Search:
        return self._search(self._stump(), [feature])[0]

    def searches(self) -> list[Search]:
        """One for each feature, without the cost of counting its branches."""
        return self._search(self._stump(), range(len(self._examples.columns)))

    @cached_property
    def candidates(self) -> list[Candidate]:
        stump = self._stump()
        return [
            Candidate(
                feature,
                *found,
                [] if math.isnan(found.score) else self._branches(stump, feature, found.threshold),
            )
            for feature, found in enumerate(self.searches())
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
        stump.work.gains[:] = np.nan
        self._search(stump, [feature])
        gains = stump.work.gains
        cuts = np.flatnonzero(~np.isnan(gains))
        if len(cuts) > PROFILE_POINTS:  # keep the best of each stretch, and so the peak
            cuts = np.array([c[gains[c].argmax()] for c in np.array_split(cuts, PROFILE_POINTS)])
        rows = stump.work.orders[1] % 2**ROW_BITS
        sides = zip(*(self._values(rows[c], feature) for c in (cuts - 1, cuts)), strict=True)
        return np.array([midpoint(*pair) for pair in sides]), np.maximum(gains[cuts], 0)
