"""The memory in which one tree grows.

The rows of each node lie side by side, and a split shuffles them into the spans of its children.
A row is held as a *key*: its rank in some feature above its own number, so that sorting keys sorts
rows by that feature.
"""

from typing import NamedTuple

import numpy as np

from learnscope.base.arrays import Bytes, Floats, Ids, Index
from learnscope.base.compiler import inlined
from learnscope.models.trees.nodes import NODE, Nodes

ROW_BITS = 32
NODES, SPLITS, NEXT = range(3)
"""Entries of `progress`: how many nodes and splits there are, and the first node not yet tried."""
BYTES_PER_ROW = 2 * (NODE.itemsize + 16) + 48
"""Of a workspace, apart from its orders: two nodes with their spans, and the smaller arrays."""


@inlined
def row_of(key: int) -> int:
    return key & ((1 << ROW_BITS) - 1)


@inlined
def rank_of(key: int) -> int:
    return key >> ROW_BITS


class Workspace(NamedTuple):
    nodes: Nodes
    spans: Ids
    """(nodes, 2): where each node's rows start and end."""
    progress: Ids
    weights: Bytes
    """How many times each training row counts."""
    orders: Ids
    """Order 0 has each node's rows by number, and the others have them by some feature."""
    presorted: bool
    """Whether order 1 + f is kept for each feature f. If not, order 1 is sorted as needed."""
    features: Ids
    """The features, in the order in which the present node tries them."""
    counts: Index
    """The present node's rows of each class."""
    moved: Index
    """Those of them that are in the branch being counted."""
    gains: Floats
    """The last search's gain for a cut before each of the sorted rows: in row 0 with missing
    numbers below the cut, and in row 1 with them above."""
    branch_of: Index
    """Which branch of the present split each training row takes."""
    spare: Ids
    places: Ids

    @classmethod
    def of(
        cls, rows: Ids, weights: Bytes, features: int, classes: int, *, presorted: bool
    ) -> "Workspace":
        most = max(2 * len(rows), 1)  # every leaf has a row, and every split at least two branches
        orders = np.empty((1 + features if presorted else 2, len(rows)), np.int64)
        orders[0] = rows
        return cls(
            nodes=np.empty(most, NODE),
            spans=np.empty((most, 2), np.int64),
            progress=np.zeros(3, np.int64),
            weights=weights,
            orders=orders,
            presorted=presorted,
            features=np.arange(features, dtype=np.int64),
            counts=np.zeros(classes, np.uint32),
            moved=np.zeros(classes, np.uint32),
            gains=np.empty((2, len(rows))),
            branch_of=np.empty(len(weights), np.uint32),
            spare=np.empty(len(rows), np.int64),
            places=np.empty(max(len(rows), 256), np.int64),
        )
