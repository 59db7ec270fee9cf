"""A tree at one moment, for predicting, drawing and reading."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from learnscope.base.arrays import Bytes, Flags, Floats, Ids, Index, Reals, Targets
from learnscope.data.dataset import Column
from learnscope.models.trees.examples import Examples
from learnscope.models.trees.kernels.routes import Routes, descend, routes_of
from learnscope.models.trees.kernels.table import as_rows
from learnscope.models.trees.nodes import (
    LEAF,
    MISSING,
    Extent,
    Nodes,
    add_downwards,
    add_upwards,
    missing_child,
    trace_back,
)
from learnscope.models.trees.wording import branch_label, rules

DEEP = 100
"""A tree that asks a row more questions than this, on average, is mostly one long chain."""


class Path(NamedTuple):
    nodes: list[int]
    """From the root to the node that answers."""
    stopped: bool
    """Whether it ended above the leaves, at a node with no branch for the row's category."""
    missing: list[int]
    """The nodes that asked for a value which the row lacks."""


class _Field:
    """One field of every node, as an array."""

    def __init__(self, source: str = "skeleton") -> None:
        self._source = source

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, tree: Tree, owner: type) -> NDArray[Any]:
        nodes: Nodes = getattr(tree, self._source)
        return nodes[self._name]


class Tree:
    """Immutable. `draw` gives how many times each training row counts, if not once."""

    def __init__(
        self, nodes: Nodes, examples: Examples, draw: Callable[[], Bytes] | None = None
    ) -> None:
        self._nodes = nodes
        self.examples = examples
        self.draw = draw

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
    size = _Field("nodes")
    impurity = _Field("nodes")
    gain = _Field("nodes")

    def __len__(self) -> int:
        return len(self.nodes)

    @property
    def nodes(self) -> Nodes:
        return self._nodes

    @property
    def skeleton(self) -> Nodes:
        """The nodes, of which only the shape and the questions may be read. It is always quick."""
        return self.nodes

    def whole(self) -> Tree:
        """This tree, with all its counts at hand. For one of a forest's, that takes a while."""
        return self

    @cached_property
    def routes(self) -> Routes:
        return routes_of(self.nodes)

    @property
    def _values(self) -> Targets:
        return self.nodes["value"]

    @property
    def value(self) -> Targets:
        """Each node's majority class, or mean."""
        return self._answers(self._values)

    def _answers(self, values: Targets) -> Targets:
        return values.astype(np.int32) if self.examples.classes else values

    def children(self, node: int) -> range:
        first = int(self.first_child[node])
        return range(first, first + int(self.child_count[node]))

    def lineage(self, node: int) -> Ids:
        """From the root down to this node."""
        nodes = np.empty(self.depth[node] + 1, np.int64)
        trace_back(self.skeleton, int(node), nodes)
        return nodes

    def extents(self, node: int) -> dict[int, Extent]:
        """What reaches a node, of each feature that is asked about on the way to it."""
        lineage = self.lineage(node)
        questions = self.routes.questions[self.first_child[lineage[:-1]] // 2]
        branches = self.branch[lineage[1:]]
        extents = {}
        for feature in np.unique(questions["feature"]).tolist():
            about = questions["feature"] == feature
            asked = questions[about]
            taken = branches[about]
            if self.examples.columns[feature].categories is None:
                extents[feature] = Extent(
                    low=asked["threshold"][taken == 1].max(initial=-np.inf),
                    high=asked["threshold"][taken == 0].min(initial=np.inf),
                    or_missing=bool((asked["missing_branch"] == taken).all()),
                )
            else:
                extents[feature] = Extent(taken[0] - 0.5, taken[0] + 0.5, taken[0] == MISSING)
        return extents

    def reachable(self) -> Flags:
        """False for the nodes below one that was pruned."""
        if self.child_count.sum() == len(self) - 1:  # nothing has been pruned
            return np.ones(len(self), bool)
        cuts_above = np.append(0, self.feature[self.parent[1:]] == LEAF).astype(np.int64)
        add_downwards(self.skeleton, cuts_above)
        return np.asarray(cuts_above == 0)

    @cached_property
    def weights(self) -> Bytes:
        """How many times each training row counts."""
        return self.draw() if self.draw else np.ones(len(self.examples), np.uint8)

    @cached_property
    def _training_ends(self) -> Ids:
        return self.leaf_of(self.examples.rows.inputs, self.examples.rows.chosen)

    @cached_property
    def counts(self) -> Ids:
        """(nodes, classes). With many of both that is large: `counts_at` gives one node's."""
        counts = np.zeros((len(self), self.examples.classes), np.int64)
        if self.examples.classes:
            np.add.at(counts, (self._training_ends, self.examples.labels), self.weights)
        add_upwards(self.nodes, counts)
        return counts

    def count(self, rows: Ids) -> Ids:
        """How many of these training rows are in each class."""
        classes = self.examples.classes
        if not classes:
            return np.zeros(0, np.int64)
        return np.bincount(self.examples.labels[rows], self.weights[rows], classes).astype(np.int64)

    def counts_at(self, node: int) -> Ids:
        return self.count(self._rows_reaching(node))

    @cached_property
    def _grouped(self) -> tuple[Ids, Ids, Ids]:
        """The training rows, with each node's side by side; and where those start and end."""
        sizes = np.bincount(self._training_ends, minlength=len(self)).astype(np.int64)
        add_upwards(self.nodes, sizes.reshape(-1, 1))
        before = sizes.cumsum() - sizes
        starts = before - before[np.searchsorted(self.parent, self.parent)]  # among its siblings
        add_downwards(self.nodes, starts)
        return np.argsort(starts[self._training_ends]), starts, starts + sizes

    def _rows_reaching(self, node: int) -> Ids:
        if self.cost <= DEEP:
            order, starts, ends = self._grouped
            return order[starts[node] : ends[node]]
        # Sending every row to the bottom would take as long as growing the tree did.
        inputs, _, chosen = self.examples.rows
        rows = np.arange(len(chosen))
        for feature, (low, high, or_missing) in self.extents(node).items():
            values = inputs[chosen[rows], feature]
            rows = rows[np.where(np.isnan(values), or_missing, (low < values) & (values <= high))]
        return rows

    def rows_at(self, node: int) -> Ids:
        """The training rows that count and that reach a node, in order."""
        rows = np.sort(self._rows_reaching(node))
        return rows[self.weights[rows] > 0]

    def leaf_of(self, inputs: Reals, chosen: Index | None = None) -> Ids:
        """The node that answers for each row, or each chosen row."""
        inputs = as_rows(inputs)
        if inputs.shape[1:] != (len(self.examples.columns),):
            raise ValueError(f"The tree needs rows of {len(self.examples.columns)} values.")
        chosen = np.arange(len(inputs), dtype=np.uint32) if chosen is None else chosen
        ends = np.empty(len(chosen), np.int64)
        descend(self.routes, inputs, chosen, ends)
        return ends

    def predict(self, inputs: Reals, chosen: Index | None = None) -> Targets:
        return self._answers(self._values[self.leaf_of(inputs, chosen)])

    def path(self, row: Floats) -> Path:
        """Traced back from where the prediction ends, so that the two cannot disagree."""
        nodes = self.lineage(self.leaf_of(np.reshape(row, (1, -1)))[0])
        asking = nodes[self.feature[nodes] != LEAF]
        missing = asking[np.isnan(row[self.feature[asking]])]
        return Path(nodes.tolist(), len(asking) == len(nodes), missing.tolist())

    def missing_child(self, node: int) -> int:
        """Where a split sends a row that lacks its feature: the node itself if the row stops."""
        return missing_child(self.skeleton, int(node))

    def branch_label(self, node: int, columns: Sequence[Column]) -> str:
        """What the branch that leads to a node is called. Empty for the root."""
        return branch_label(self.skeleton, node, columns)

    def rules(self, columns: Sequence[Column], classes: Sequence[str], label: str) -> Iterator[str]:
        """One if/then line for each leaf."""
        return rules(self.nodes, columns, classes, label, self.examples.has_gaps)

    @cached_property
    def cost(self) -> int:
        """How many questions a training row is asked, on average, plus one."""
        return max(int(self.size.sum(dtype=np.int64) / max(self.size[0], 1)), 1)

    @cached_property
    def importance(self) -> Floats:
        """Each feature's share of all the impurity that the splits remove."""
        split = (self.feature != LEAF) & self.reachable()
        removed = (self.gain * self.size)[split]
        return shares(np.bincount(self.feature[split], removed, len(self.examples.columns)))

    def outline(self) -> dict[str, int]:
        reached = self.reachable()
        return {
            "nodes": int(np.count_nonzero(reached)),
            "leaves": int(np.count_nonzero(reached & (self.feature == LEAF))),
            "depth": int(self.depth[reached].max()),
        }


def shares(amounts: Targets) -> Floats:
    """Scaled to add up to 1, unless all are 0."""
    return np.asarray(amounts / (amounts.sum() or 1), np.float64)
