"""A tree's nodes as plain bytes, and the checks on bytes that come from a file."""

import numpy as np
from numpy.typing import NDArray

from learnscope.base.arrays import Bytes
from learnscope.data.dataset import Column
from learnscope.models.trees.nodes import LEAF, MAJORITY, MISSING, NODE, UPPER, Nodes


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
    a = unpacked(mine).copy()
    b = unpacked(theirs)
    near = np.allclose(a["threshold"], b["threshold"], 1e-12, 0, equal_nan=True)
    a["threshold"] = b["threshold"]
    return near and a.tobytes() == b.tobytes()


def is_a_tree(array: NDArray[np.generic], columns: tuple[Column, ...], classes: int) -> bool:
    """Whether packed nodes from a file form a tree, grown breadth first, over these columns."""
    if array.dtype != np.uint8 or array.shape[1:] != (NODE.itemsize,) or not len(array):
        return False
    nodes = unpacked(array)
    features = nodes["feature"]
    values = nodes["value"]
    split = np.flatnonzero(features != LEAF)
    counts = nodes["child_count"][split].astype(np.int64)
    if not (
        ((features >= LEAF) & (features < len(columns))).all()
        and ((nodes["drawn"] >= 0) & (nodes["drawn"] <= len(columns))).all()
        and ((nodes["gaps"] >= MAJORITY) & (nodes["gaps"] <= UPPER)).all()
        and not nodes["child_count"][features == LEAF].any()
        and (counts >= 2).all()
        and counts.sum() == len(nodes) - 1
        and np.array_equal(nodes["first_child"][split], 1 + counts.cumsum() - counts)
        and (nodes["first_child"][split] > split).all()
        and np.array_equal(nodes["parent"], np.append(-1, np.repeat(split, counts)))
    ):
        return False
    is_number = np.array([column.categories is None for column in columns])
    widths = np.array([2 if c.categories is None else c.width for c in columns])
    parents = nodes["parent"][1:]
    branches = nodes["branch"][1:]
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
