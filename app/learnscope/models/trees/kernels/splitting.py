"""Making a split that has been decided on, whether by ID3 or by the user."""

import math

from learnscope.base.arrays import Ids, Index
from learnscope.base.compiler import inlined, kernel
from learnscope.models.trees.impurity import GINI, VARIANCE, entropy, gain, gini, mean, variance
from learnscope.models.trees.kernels.running_sums import count_rows
from learnscope.models.trees.kernels.search import TIE
from learnscope.models.trees.kernels.sorting import known_among, order_by, partition
from learnscope.models.trees.kernels.table import Table, value_of
from learnscope.models.trees.kernels.workspace import Workspace, rank_of, row_of
from learnscope.models.trees.nodes import LEAF, MAJORITY, MISSING, UPPER, Nodes


@kernel
def split(
    table: Table, work: Workspace, at: int, feature: int, threshold: float, gaps: int
) -> bool:
    """Give a leaf its children. False, and no change, if all its rows would take one branch."""
    start = work.spans[at]["start"]
    end = work.spans[at]["end"]
    keys = work.orders[order_by(table, work, at, feature), start:end]
    if len(keys) == 0:
        return False
    is_category = table.is_category[feature]
    if is_category:
        branches = _branch_by_category(work, keys)
    else:
        branches = _branch_by_threshold(table, work, keys, feature, threshold, gaps)
    if branches < 2:
        return False
    if is_category or known_among(table, keys) == len(keys):
        gaps = MAJORITY  # no row here says where a missing number belongs

    first = work.progress["nodes"]
    spans = work.spans[first : first + branches]
    lengths = work.places
    for branch in range(branches):
        lengths[branch] = 0
    for place in range(len(keys)):
        lengths[work.branch_of[row_of(keys[place])]] += 1
    for branch in range(branches):
        spans[branch]["start"] = start
        start += lengths[branch]
        spans[branch]["end"] = start
    partition(work, at, spans)

    for branch in range(branches):
        if is_category:
            category = value_of(table, work.rows[spans[branch]["start"]], feature)
            add_leaf(table, work, at, MISSING if math.isnan(category) else int(category))
        else:
            add_leaf(table, work, at, branch)
    node = work.nodes[at]
    node["feature"] = feature
    node["threshold"] = threshold
    node["gaps"] = gaps
    node["first_child"] = first
    node["child_count"] = branches
    node["drawn"] = len(work.features)
    gained = gain(node, work.nodes[first : first + branches])
    node["gain"] = gained if gained > TIE * node["impurity"] else 0.0
    work.progress["splits"] += 1
    work.progress["next_node"] = at + 1
    return True


@kernel
def repeat_splits(table: Table, work: Workspace, nodes: Nodes) -> None:
    """Make the splits of an earlier tree, without searching."""
    for at in range(len(nodes)):
        node = nodes[at]
        if node["feature"] != LEAF and at < work.progress["nodes"]:
            split(table, work, at, int(node["feature"]), node["threshold"], int(node["gaps"]))


@kernel
def add_leaf(table: Table, work: Workspace, parent: int, branch: int) -> None:
    """Make the next node, from the rows in its span."""
    at = work.progress["nodes"]
    work.progress["nodes"] += 1
    node = work.nodes[at]
    node["parent"] = parent
    node["branch"] = branch
    node["depth"] = 0 if at == 0 else work.nodes[parent]["depth"] + 1
    node["feature"] = LEAF
    node["threshold"] = math.nan
    node["gain"] = 0.0
    node["first_child"] = 0
    node["child_count"] = 0
    node["drawn"] = 0
    node["gaps"] = MAJORITY

    rows = work.rows[work.spans[at]["start"] : work.spans[at]["end"]]
    node["value"] = 0.0
    node["impurity"] = 0.0
    n, _ = count_rows(table, work, at)
    node["size"] = n
    if n == 0:
        return
    if table.criterion == VARIANCE:
        node["value"] = mean(table.targets, work.weights, rows, n)
        node["impurity"] = variance(table.targets, work.weights, rows, n, node["value"])
    else:
        node["value"] = _majority(work.counts)
        if table.criterion == GINI:
            node["impurity"] = gini(work.counts, n)
        else:
            node["impurity"] = entropy(work.counts, n, table.c_log_c)


@inlined
def _majority(counts: Index) -> int:
    majority = 0
    for label in range(len(counts)):
        if counts[label] > counts[majority]:  # so a tie goes to the earlier class
            majority = label
    return majority


@inlined
def _branch_by_threshold(
    table: Table, work: Workspace, keys: Ids, feature: int, threshold: float, gaps: int
) -> int:
    """Send rows up to the threshold down branch 0, and the others down 1. Counts the branches."""
    known = known_among(table, keys)
    cut = 0
    end = known
    while cut < end:  # a binary search for the first row above the threshold
        middle = (cut + end) // 2
        if value_of(table, row_of(keys[middle]), feature) <= threshold:
            cut = middle + 1
        else:
            end = middle
    lower_size = 0
    upper_size = 0
    for place in range(len(keys)):
        row = row_of(keys[place])
        if place < cut:
            branch = 0
            lower_size += work.weights[row]
        elif place < known:
            branch = 1
            upper_size += work.weights[row]
        elif gaps == MAJORITY:  # missing numbers come last, when both sizes are known
            branch = 1 if upper_size > lower_size else 0
        else:
            branch = 1 if gaps == UPPER else 0
        work.branch_of[row] = branch
    lowest_branch = work.branch_of[row_of(keys[0])]
    highest_branch = work.branch_of[row_of(keys[-1])]
    if 0 < cut < known or lowest_branch != highest_branch:
        return 2
    return 1


@inlined
def _branch_by_category(work: Workspace, keys: Ids) -> int:
    """Send each category down a branch of its own. Counts the branches."""
    branch = 0
    for place in range(len(keys)):
        if place > 0 and rank_of(keys[place]) != rank_of(keys[place - 1]):
            branch += 1
        work.branch_of[row_of(keys[place])] = branch
    return branch + 1
