"""A tree as one array of nodes.

The root is node 0. A node's children lie side by side, and always after their parent.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from learnscope.base.arrays import Ids
from learnscope.base.compiler import kernel

LEAF = -1
"""The `feature` of a node that asks no question."""
MISSING = -1
"""The `branch` of rows whose category is missing. It comes after the other branches."""

MAJORITY, LOWER, UPPER = range(3)
"""A split's `gaps`: missing numbers take the branch with more rows, the `≤` one, or the `>` one."""
ALONE = math.inf
"""The threshold that every known number is below, which leaves the missing ones a branch alone."""

_WHOLE = ("feature", "first_child", "child_count", "parent", "branch", "depth", "size")
_SMALL = ("drawn", "gaps")
_REAL = ("threshold", "value", "impurity", "gain")
NODE = np.dtype(
    [(name, "<i4") for name in _WHOLE]
    + [(name, "<i2") for name in _SMALL]
    + [(name, "<f8") for name in _REAL]
)
"""`drawn` is how many features were tried for the node's split.

Up to format 3 it was four bytes long. Its upper half, always 0, now reads as `gaps` = MAJORITY,
which is where those trees sent missing numbers.
"""

Nodes = NDArray[np.void]


class Extent(NamedTuple):
    """The values of one feature that reach a node: above `low`, and up to `high`."""

    low: float = -math.inf
    high: float = math.inf
    or_missing: bool = True


def make_leaves(nodes: Nodes, which: slice | Ids) -> None:
    """Take away the questions of these nodes."""
    nodes["feature"][which] = LEAF
    nodes["threshold"][which] = np.nan
    for name in ("first_child", "child_count", "drawn", "gaps", "gain"):
        nodes[name][which] = 0


@kernel
def missing_child(nodes: Nodes, at: int) -> int:
    """Where a split sends a row that lacks its feature: `at` itself if the row stops there."""
    node = nodes[at]
    first: int = node["first_child"]
    last: int = first + node["child_count"] - 1
    if math.isnan(node["threshold"]):
        return last if nodes[last]["branch"] == MISSING else at
    if node["gaps"] == MAJORITY:
        return last if nodes[last]["size"] > nodes[first]["size"] else first
    return last if node["gaps"] == UPPER else first


@kernel
def trace_back(nodes: Nodes, at: int, lineage: Ids) -> None:
    """Fill in the nodes from the root down to this one."""
    for depth in range(len(lineage) - 1, -1, -1):
        lineage[depth] = at
        at = nodes[at]["parent"]


@kernel
def add_upwards(nodes: Nodes, amounts: Ids) -> None:
    """Give each node's row of amounts the sum over all the nodes below it."""
    for at in range(len(nodes) - 1, 0, -1):
        for column in range(amounts.shape[1]):
            amounts[nodes[at]["parent"], column] += amounts[at, column]


@kernel
def add_downwards(nodes: Nodes, amounts: Ids) -> None:
    """Give each node's amount the sum over all the nodes above it."""
    for at in range(1, len(nodes)):
        amounts[at] += amounts[nodes[at]["parent"]]
