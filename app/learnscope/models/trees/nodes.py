"""A tree as one array of nodes, and how a row finds its way down it.

The root is node 0. A node's children lie side by side, and always after their parent.
"""

import math

import numpy as np
from numpy.typing import NDArray

from learnscope.base.arrays import Bytes, Floats, Ids, Index
from learnscope.base.compiler import inlined, kernel
from learnscope.data.dataset import Column

LEAF = -1
"""The `feature` of a node that asks no question."""
MISSING = -1
"""The `branch` of rows whose category is missing. It comes after the other branches."""

_WHOLE = ("feature", "first_child", "child_count", "parent", "branch", "depth", "size", "drawn")
_REAL = ("threshold", "value", "impurity", "gain")
NODE = np.dtype([(name, "<i4") for name in _WHOLE] + [(name, "<f8") for name in _REAL])
"""`drawn` is how many features were tried for the node's split."""

Nodes = NDArray[np.void]

_ABREAST = 16
"""Rows go down this many at a time, so that their waits for memory overlap."""


def make_leaves(nodes: Nodes, which: slice | Ids) -> None:
    """Take away the questions of these nodes."""
    nodes["feature"][which], nodes["threshold"][which] = LEAF, np.nan
    for name in ("first_child", "child_count", "drawn", "gain"):
        nodes[name][which] = 0


@inlined
def child_for(nodes: Nodes, at: int, value: float) -> int:
    """The child that a value leads to, or `at` itself if no branch has its category."""
    first: int = nodes[at]["first_child"]
    threshold = nodes[at]["threshold"]
    if not math.isnan(threshold):
        if math.isnan(value):  # a missing number goes with the majority
            return first + int(nodes[first + 1]["size"] > nodes[first]["size"])
        return first + int(value > threshold)
    last: int = first + nodes[at]["child_count"] - 1
    if math.isnan(value):
        return last if nodes[last]["branch"] == MISSING else at
    while first < last:  # the branches are in order of category
        middle = (first + last) // 2
        if nodes[middle]["branch"] < value:
            first = middle + 1
        else:
            last = middle
    return first if value >= 0 and nodes[first]["branch"] == value else at


@kernel
def descend(nodes: Nodes, inputs: Floats, chosen: Index, ends: Ids) -> None:
    """Find the node at which each chosen row comes to rest."""
    for start in range(0, len(chosen), _ABREAST):
        rows, places = chosen[start : start + _ABREAST], ends[start : start + _ABREAST]
        for number in range(len(rows)):
            places[number] = 0
        moving = True
        while moving:
            moving = False
            for number in range(len(rows)):
                at = places[number]
                if nodes[at]["feature"] != LEAF:
                    child = child_for(nodes, at, inputs[rows[number], nodes[at]["feature"]])
                    places[number], moving = child, moving | (child != at)


def packed(nodes: Nodes) -> Bytes:
    """The same memory as plain bytes, a row for each node, which is what a file can hold."""
    return nodes.view(np.uint8).reshape(len(nodes), NODE.itemsize)


def unpacked(array: NDArray[np.generic]) -> Nodes:
    return array.reshape(-1).view(NODE)


def same_but_for_rounding(mine: NDArray[np.generic], theirs: NDArray[np.generic]) -> bool:
    """Of two arrays in snapshots. A saved run's thresholds may differ in their last bits."""
    if mine.tobytes() == theirs.tobytes():
        return True
    if mine.dtype != np.uint8 or mine.shape != theirs.shape:
        return False
    a, b = unpacked(mine).copy(), unpacked(theirs)
    near = np.allclose(a["threshold"], b["threshold"], 1e-12, 0, equal_nan=True)
    a["threshold"] = b["threshold"]
    return near and a.tobytes() == b.tobytes()


def is_a_tree(array: NDArray[np.generic], columns: tuple[Column, ...], classes: int) -> bool:
    """Whether packed nodes from a file form a tree, grown breadth first, over these columns."""
    if array.dtype != np.uint8 or array.shape[1:] != (NODE.itemsize,) or not len(array):
        return False
    nodes = unpacked(array)
    features, values = nodes["feature"], nodes["value"]
    split = np.flatnonzero(features != LEAF)
    counts = nodes["child_count"][split].astype(np.int64)
    if not (
        ((features >= LEAF) & (features < len(columns))).all()
        and ((nodes["drawn"] >= 0) & (nodes["drawn"] <= len(columns))).all()
        and not nodes["child_count"][features == LEAF].any()
        and (counts >= 2).all()
        and counts.sum() == len(nodes) - 1
        and np.array_equal(nodes["first_child"][split], 1 + counts.cumsum() - counts)
        and (nodes["first_child"][split] > split).all()
        and np.array_equal(nodes["parent"], [-1, *np.repeat(split, counts).tolist()])
    ):
        return False
    is_number = np.array([column.categories is None for column in columns])
    widths = np.array([2 if c.categories is None else c.width for c in columns])
    parents, branches = nodes["parent"][1:], nodes["branch"][1:]
    return bool(
        np.array_equal(is_number[features[split]], ~np.isnan(nodes["threshold"][split]))
        and (counts[is_number[features[split]]] == 2).all()
        and ((branches >= MISSING) & (branches < widths[features[parents]])).all()
        and nodes["depth"][0] == 0
        and np.array_equal(nodes["depth"][1:], nodes["depth"][parents] + 1)
        and (nodes["size"][1:] > 0).all()
        and all(np.isfinite(nodes[name]).all() for name in ("value", "impurity", "gain"))
        and (not classes or np.isin(values, range(classes)).all())
    )
