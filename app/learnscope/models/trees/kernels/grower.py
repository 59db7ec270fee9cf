"""One growing tree: the Python side of the compiled ID3."""

import numpy as np

from learnscope.base.arrays import Bytes, Ids
from learnscope.models.trees import id3
from learnscope.models.trees.examples import Examples
from learnscope.models.trees.kernels import splitting
from learnscope.models.trees.kernels.shuffling import IN_ORDER
from learnscope.models.trees.kernels.sorting import sort_rows
from learnscope.models.trees.kernels.workspace import BYTES_PER_ROW, Workspace
from learnscope.models.trees.nodes import LEAF, Nodes, make_leaves

SORTING_COST = 6
"""Sorting a node's rows by one feature costs about as much as keeping this many in order."""


def _is_presorted(examples: Examples, features_per_node: int) -> bool:
    """Pixels sort in one pass, and their orders would be eight times their size."""
    pixels = examples.rows.inputs.dtype == np.uint8
    return not pixels and len(examples.columns) <= SORTING_COST * features_per_node


def bytes_to_grow(examples: Examples, features_per_node: int) -> int:
    """At most what a tree takes while it grows."""
    orders = len(examples.columns) if _is_presorted(examples, features_per_node) else 1
    return len(examples) * (BYTES_PER_ROW + 8 * orders)


class Grower:
    """Grows from some training rows. `features_per_node` and `key` are as in `id3`."""

    def __init__(
        self,
        examples: Examples,
        weights: Bytes,
        features_per_node: int | None = None,
        key: np.uint64 = IN_ORDER,
        rows: Ids | None = None,
    ) -> None:
        self.table = examples.table
        features = len(examples.columns)
        self._features_per_node = features_per_node or features
        self._key = key
        self._rows = np.asarray(np.flatnonzero(weights) if rows is None else rows, np.int64)
        # Given rows are to be looked at or partitioned, rather than grown from.
        presorted = rows is None and _is_presorted(examples, self._features_per_node)
        self.work = Workspace.of(
            self._rows, weights, features, examples.classes, presorted=presorted
        )
        self.start_again()

    def start_again(self) -> None:
        """Go back to a single leaf."""
        work = self.work
        for name in ("nodes", "splits", "next_node"):
            work.progress[name] = 0
        work.spans[0] = (0, len(self._rows))
        work.rows[:] = self._rows
        if work.presorted:
            for feature, keys in enumerate(work.orders):
                sort_rows(self.table.ranks, feature, self._rows, keys, work.spare, work.places)
        splitting.add_leaf(self.table, work, -1, 0)

    @property
    def nodes(self) -> Nodes:
        """Those made so far. They change as it grows."""
        return self.work.nodes[: self.work.progress["nodes"]]

    def rows_at(self, node: int) -> Ids:
        span = self.work.spans[node]
        return self.work.rows[span["start"] : span["end"]]

    def grow(self, splits: int | None = None) -> None:
        """To this many splits in all, or to the end."""
        most = len(self._rows) if splits is None else min(splits, len(self._rows))
        if self.work.progress["splits"] < most:
            id3.grow(self.table, self.work, most, self._features_per_node, self._key)

    def split(self, node: int, feature: int, threshold: float, gaps: int) -> bool:
        """Make a given split, if it can be made. Leaves that come before it stay leaves."""
        if not self.work.progress["next_node"] <= node < self.work.progress["nodes"]:
            return False
        return splitting.split(self.table, self.work, node, feature, threshold, gaps)

    def repeat_splits(self, nodes: Nodes) -> None:
        splitting.repeat_splits(self.table, self.work, nodes)

    def began_as(self, nodes: Nodes) -> bool:
        """Whether it has been this tree."""
        end = nodes["parent"][-1] + 1  # just after the last node that was split
        return len(nodes) <= len(self.nodes) and self.nodes[:end].tobytes() == nodes[:end].tobytes()

    def after(self, splits: int) -> tuple[Nodes, int | None]:
        """The tree as it is after this many splits, and the node that is split next."""
        self.grow(splits + 1)  # only a search can tell which node is the next that can be split
        done = np.flatnonzero(self.nodes["feature"] != LEAF)
        if len(done) <= splits:
            return self.nodes.copy(), None
        following = int(done[splits])
        nodes = self.nodes[: self.nodes["first_child"][following]].copy()
        make_leaves(nodes, slice(following, None))
        return nodes, following
