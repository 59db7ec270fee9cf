"""A tree at one moment, for predicting, drawing and reading."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from learnscope.base.arrays import Bytes, Flags, Floats, Ids, Index, Reals, Targets
from learnscope.data.dataset import Column
from learnscope.models.trees.examples import Examples, as_rows
from learnscope.models.trees.nodes import LEAF, Nodes, descend
from learnscope.models.trees.wording import branch_label, rules


class Path(NamedTuple):
    nodes: list[int]
    """From the root to the node that answers."""
    stopped: bool
    """Whether it ended above the leaves, at a node with no branch for the row's category."""
    missing: list[int]
    """The nodes that asked for a value which the row lacks."""


class _Field:
    """One field of every node, as an array."""

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, tree: Tree, owner: type) -> NDArray[Any]:
        return tree.nodes[self._name]


@dataclass(frozen=True, eq=False)
class Tree:
    nodes: Nodes
    examples: Examples = field(repr=False)
    draw: Callable[[], Bytes] | None = None
    """Gives how many times each training row counts, if not once."""

    feature = _Field()
    """−1 for a leaf."""
    threshold = _Field()
    """NaN unless the feature is a number."""
    first_child = _Field()
    child_count = _Field()
    parent = _Field()
    branch = _Field()
    """A category (−1 if missing); or 0 for `≤` and 1 for `>`."""
    depth = _Field()
    size = _Field()
    impurity = _Field()
    gain = _Field()

    def __len__(self) -> int:
        return len(self.nodes)

    @property
    def value(self) -> Targets:
        """Each node's majority class, or mean."""
        return self._answers(self.nodes["value"])

    def _answers(self, values: Floats) -> Targets:
        return values.astype(np.int32) if self.examples.classes else values

    def children(self, node: int) -> range:
        first = int(self.first_child[node])
        return range(first, first + int(self.child_count[node]))

    def _levels(self) -> list[slice]:
        """The nodes of each depth below the root. Breadth first, they lie side by side."""
        starts = (np.flatnonzero(np.diff(self.depth)) + 1).tolist()
        return [slice(*ends) for ends in zip(starts, [*starts[1:], len(self)], strict=False)]

    def reachable(self) -> Flags:
        """False for the nodes below one that was pruned."""
        reached = np.append(True, self.feature[self.parent[1:]] != LEAF)
        for level in self._levels() if not reached.all() else ():
            reached[level] &= reached[self.parent[level]]
        return reached

    def _add_upwards(self, amounts: Ids) -> Ids:
        """Give each node the sum over all the nodes below it."""
        for level in reversed(self._levels()):
            np.add.at(amounts, self.parent[level], amounts[level].copy())
        return amounts

    @cached_property
    def weights(self) -> Bytes:
        """How many times each training row counts."""
        return self.draw() if self.draw else np.ones(len(self.examples), np.uint8)

    @cached_property
    def _training_ends(self) -> Ids:
        return self.leaf_of(self.examples.rows.inputs, self.examples.rows.chosen)

    @cached_property
    def counts(self) -> Ids:
        """(nodes, classes). Counted when first wanted, since most trees are never looked at."""
        counts = np.zeros((len(self), self.examples.classes), np.int64)
        if self.examples.classes:
            np.add.at(counts, (self._training_ends, self.examples.labels), self.weights)
        return self._add_upwards(counts)

    @cached_property
    def _grouped(self) -> tuple[Ids, Ids, Ids]:
        """The training rows, with each node's side by side; and where those start and end."""
        sizes = self._add_upwards(np.bincount(self._training_ends, minlength=len(self)))
        before = sizes.cumsum() - sizes
        starts = before - before[np.searchsorted(self.parent, self.parent)]  # among its siblings
        for level in self._levels():
            starts[level] += starts[self.parent[level]]
        return np.argsort(starts[self._training_ends]), starts, starts + sizes

    def rows_at(self, node: int) -> Ids:
        """The training rows that count and that reach a node, in order."""
        order, starts, ends = self._grouped
        rows = np.sort(order[starts[node] : ends[node]])
        return rows[self.weights[rows] > 0]

    def leaf_of(self, inputs: Reals, chosen: Index | None = None) -> Ids:
        """The node that answers for each row, or each chosen row."""
        inputs = as_rows(inputs)
        if inputs.shape[1:] != (len(self.examples.columns),):
            raise ValueError(f"The tree needs rows of {len(self.examples.columns)} values.")
        chosen = np.arange(len(inputs), dtype=np.uint32) if chosen is None else chosen
        ends = np.empty(len(chosen), np.int64)
        descend(self.nodes, inputs, chosen, ends)
        return ends

    def predict(self, inputs: Reals, chosen: Index | None = None) -> Targets:
        return self._answers(self.nodes["value"][self.leaf_of(inputs, chosen)])

    def path(self, row: Floats) -> Path:
        """Traced back from where the prediction ends, so that the two cannot disagree."""
        nodes = [int(self.leaf_of(np.reshape(row, (1, -1)))[0])]
        while nodes[-1]:
            nodes.append(int(self.parent[nodes[-1]]))
        nodes.reverse()
        asking = [node for node in nodes if self.feature[node] != LEAF]
        missing = [node for node in asking if math.isnan(row[self.feature[node]])]
        return Path(nodes, len(asking) == len(nodes), missing)

    def branch_label(self, node: int, columns: Sequence[Column]) -> str:
        """What the branch that leads to a node is called. Empty for the root."""
        return branch_label(self.nodes, node, columns)

    def rules(self, columns: Sequence[Column], classes: Sequence[str], label: str) -> Iterator[str]:
        """One if/then line for each leaf."""
        inputs, _, chosen = self.examples.rows
        has_gaps = np.asarray(np.isnan(inputs)[chosen].any(axis=0))
        return rules(self.nodes, columns, classes, label, has_gaps)

    @cached_property
    def cost(self) -> int:
        """How many questions a training row is asked, on average, plus one."""
        return max(int(self.size.sum() / max(self.size[0], 1)), 1)

    @cached_property
    def importance(self) -> Floats:
        """Each feature's share of all the impurity that the splits remove."""
        split = (self.feature != LEAF) & self.reachable()
        removed = (self.gain * self.size)[split]
        return shares(np.bincount(self.feature[split], removed, len(self.examples.columns)))

    def outline(self) -> dict[str, int]:
        reached = self.reachable()
        return {
            "nodes": int(reached.sum()),
            "leaves": int((reached & (self.feature == LEAF)).sum()),
            "depth": int(self.depth[reached].max()),
        }


def shares(amounts: Targets) -> Floats:
    """Scaled to add up to 1, unless all are 0."""
    return np.asarray(amounts / (amounts.sum() or 1), np.float64)
