"""ID3, breadth first, with thresholds on numbers as in C4.5.

    for each node, oldest first:
        if its rows all agree, or it is at the depth limit: it stays a leaf
        find the feature with the best score: its gain, or its gain ratio
        if no feature can split the rows: it stays a leaf
        give it a child for each branch, with the rows that take that branch

A split with no gain is still made, since it may open the way to a good one, as in XOR.

`table` holds the training rows, and `work` the tree so far. `at` is the number of a node. Each node
tries `m` features, which a forest draws at random by its `key`. `split_on` scores one feature by
the gain of `impurity.py`, and says which branch should take missing values (`gaps`).
"""

import math

import numpy as np

from learnscope.base.compiler import inlined, kernel
from learnscope.models.trees.kernels.running_sums import count_rows
from learnscope.models.trees.kernels.search import (
    NO_FEATURE,
    NO_SPLIT,
    TIE,
    Split,
    split_on,
    threshold_of,
)
from learnscope.models.trees.kernels.shuffling import next_feature
from learnscope.models.trees.kernels.splitting import split
from learnscope.models.trees.kernels.table import Table
from learnscope.models.trees.kernels.workspace import Workspace


@kernel
def grow(table: Table, work: Workspace, splits: int, m: int, key: np.uint64) -> None:
    """Split the nodes, oldest first, until the tree has this many splits or is finished."""
    progress = work.progress
    while progress["splits"] < splits and progress["next_node"] < progress["nodes"]:
        at = progress["next_node"]
        progress["next_node"] += 1
        node = work.nodes[at]
        if node["impurity"] == 0 or node["depth"] >= table.max_depth:
            continue
        best, features_tried = best_split(table, work, at, m, key)
        if best.feature != NO_FEATURE:
            split(table, work, at, best.feature, threshold_of(table, best), best.gaps)
            node["drawn"] = features_tried


@inlined
def best_split(table: Table, work: Workspace, at: int, m: int, key: np.uint64) -> tuple[Split, int]:
    """The best split on any of m features, and how many were tried. The first wins a tie.

    A single tree tries all the features, in order. A forest's tree has a random `key`, with which
    it draws m of them, and more if none of those can split the node.
    """
    _, node_sum = count_rows(table, work, at)  # the one sum that its impurity needs
    tolerance = TIE * work.nodes[at]["impurity"]  # scores this close differ only by rounding
    best = NO_SPLIT
    best_score = -math.inf
    tried = 0
    while tried < len(work.features) and (tried < m or best.feature == NO_FEATURE):
        feature = next_feature(work.features, tried, key, at)
        candidate = split_on(table, work, at, node_sum, feature)
        if candidate.score > best_score + tolerance:
            best = candidate
            best_score = candidate.score
        tried += 1
    return best, tried
