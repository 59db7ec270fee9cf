"""The memory in which one tree grows.

The rows of each node lie side by side, and a split shuffles them into the spans of its children.
A row is held as a *key*: its rank in some feature above its own number, so that sorting keys sorts
rows by that feature.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from learnscope.base.arrays import Bytes, Floats, Ids, Index
from learnscope.base.compiler import inlined
from learnscope.models.trees.nodes import NODE, Nodes

ROW_BITS = 32
SPAN = np.dtype([("start", np.int64), ("end", np.int64)])
"""Where a node's rows lie."""
Spans = NDArray[np.void]
PROGRESS = np.dtype([("nodes", np.int64), ("splits", np.int64), ("next_node", np.int64)])
"""How many nodes and splits there are, and the first node not yet tried."""
BYTES_PER_ROW = 2 * (NODE.itemsize + SPAN.itemsize) + 56
"""Of a workspace, apart from its orders: two nodes with their spans, and the smaller arrays."""


@inlined
def row_of(key: int) -> int:
    return key & ((1 << ROW_BITS) - 1)


@inlined
def rank_of(key: int) -> int:
    return key >> ROW_BITS


class Workspace(NamedTuple):
    nodes: Nodes
    spans: Spans
    progress: np.void
    weights: Bytes
    """How many times each training row counts."""
    rows: Ids
    """Each node's rows, in order of their numbers."""
    orders: Ids
    """The same rows as keys, in order of some feature."""
    presorted: bool
    """Whether an order is kept for each feature. If not, there is one, sorted as needed."""
    features: Ids
    """The features, in the order in which the present node tries them."""
    counts: Index
    """The present node's rows of each class."""
    moved: Index
    """Those of them that are in the branch being counted."""
    gains_with_gaps_below: Floats
    gains_with_gaps_above: Floats
    """Those two hold the last search's gain for a cut before each of the sorted rows."""
    branch_of: Index
    """Which branch of the present split each training row takes."""
    spare: Ids
    places: Ids
    """Those two are scratch space for sorting and partitioning."""

    @classmethod
    def of(
        cls, rows: Ids, weights: Bytes, features: int, classes: int, *, presorted: bool
    ) -> "Workspace":
        most = max(2 * len(rows), 1)  # every leaf has a row, and every split at least two branches
        return cls(
            nodes=np.empty(most, NODE),
            spans=np.empty(most, SPAN),
            progress=np.zeros(1, PROGRESS)[0],
            weights=weights,
            rows=np.array(rows, np.int64),
            orders=np.empty((features if presorted else 1, len(rows)), np.int64),
            presorted=presorted,
            features=np.arange(features, dtype=np.int64),
            counts=np.zeros(classes, np.uint32),
            moved=np.zeros(classes, np.uint32),
            gains_with_gaps_below=np.empty(len(rows)),
            gains_with_gaps_above=np.empty(len(rows)),
            branch_of=np.empty(len(weights), np.uint32),
            spare=np.empty(len(rows), np.int64),
            places=np.empty(max(len(rows), 256), np.int64),
        )
