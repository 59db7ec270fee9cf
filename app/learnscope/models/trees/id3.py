"""ID3, breadth first, with thresholds on numbers as in C4.5.

    for each node, oldest first:
        if its rows all agree, or it is at the depth limit: it stays a leaf
        find the feature with the best score
        if no feature can split the rows: it stays a leaf
        give it a child for each branch, with the rows that take that branch

A split with no gain is still made, since it may open the way to a good one, as in XOR.
"""

import math

import numpy as np

from learnscope.base.arrays import Ids
from learnscope.base.compiler import inlined, kernel
from learnscope.models.random_bits import random_bits
from learnscope.models.trees.examples import Table
from learnscope.models.trees.impurity import count_up
from learnscope.models.trees.nodes import LEAF, MAJORITY
from learnscope.models.trees.search import TIE, judge, midpoint
from learnscope.models.trees.splitting import split, value_of
from learnscope.models.trees.workspace import NEXT, NODES, SPLITS, Workspace


@kernel
def draw_feature(features: Ids, turn: int, key: np.uint64, at: int) -> None:
    """One swap of a shuffle. It depends only on the key and the node, so it can be redone."""
    bits = random_bits(key, at * len(features) + turn)
    other = turn + int(np.int64(bits >> np.uint64(33))) % (len(features) - turn)
    features[turn], features[other] = features[other], features[turn]


@inlined
def best_split(
    table: Table, work: Workspace, at: int, tries: int, key: np.uint64
) -> tuple[int, float, int, int]:
    """The best of `tries` features (LEAF if none will do), its threshold and `gaps`, and how many
    were tried.

    With a key they are drawn at random, and otherwise taken in order. The first wins a tie.
    """
    node = work.nodes[at]
    features = work.features
    rows = work.orders[0, work.spans[at, 0] : work.spans[at, 1]]
    _, total = count_up(table, work, rows, node["value"])
    for feature in range(len(features)):
        features[feature] = feature
    best = LEAF
    best_score = -math.inf
    best_gaps = MAJORITY
    best_below = best_above = tried = 0
    for turn in range(len(features)):
        if turn >= tries and best != LEAF:
            break
        if key:
            draw_feature(features, turn, key, at)
        score, _, _, gaps, below, above = judge(table, work, at, total, features[turn])
        if score > best_score + TIE * node["impurity"]:
            best = features[turn]
            best_score = score
            best_gaps = gaps
            best_below = below
            best_above = above
        tried += 1
    if best == LEAF or table.is_category[best]:
        return best, math.nan, MAJORITY, tried
    threshold = midpoint(value_of(table, best_below, best), value_of(table, best_above, best))
    return best, threshold, best_gaps, tried


@kernel
def grow(table: Table, work: Workspace, splits: int, tries: int, key: np.uint64) -> None:
    """Go on until the tree has this many splits, or is finished."""
    progress = work.progress
    while progress[SPLITS] < splits and progress[NEXT] < progress[NODES]:
        at = progress[NEXT]
        progress[NEXT] += 1
        node = work.nodes[at]
        if node["impurity"] == 0 or node["depth"] >= table.max_depth:
            continue
        feature, threshold, gaps, tried = best_split(table, work, at, tries, key)
        if feature != LEAF:
            split(table, work, at, feature, threshold, gaps)
            node["drawn"] = tried
