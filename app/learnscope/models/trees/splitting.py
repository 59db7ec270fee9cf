"""Making a split that has been decided on, whether by ID3 or by the user."""

import math

from learnscope.base.arrays import Ids
from learnscope.base.compiler import inlined, kernel
from learnscope.models.trees.examples import Table
from learnscope.models.trees.impurity import describe
from learnscope.models.trees.nodes import LEAF, MAJORITY, MISSING, UPPER, Nodes
from learnscope.models.trees.search import TIE
from learnscope.models.trees.sorting import deal, known_among, order_by
from learnscope.models.trees.workspace import NEXT, NODES, SPLITS, Workspace, rank_of, row_of


@inlined
def value_of(table: Table, row: int, feature: int) -> float:
    return float(table.inputs[table.chosen[row], feature])


@kernel
def add_leaf(table: Table, work: Workspace, parent: int, branch: int) -> None:
    """Make the next node, from the rows in its span."""
    at = work.progress[NODES]
    work.progress[NODES] += 1
    node = work.nodes[at]
    rows = work.orders[0, work.spans[at, 0] : work.spans[at, 1]]
    node["parent"] = parent
    node["branch"] = branch
    node["depth"] = work.nodes[parent]["depth"] + 1 if at else 0
    node["size"], node["value"], node["impurity"] = describe(table, work, rows)
    node["feature"] = LEAF
    node["threshold"] = math.nan
    node["gain"] = 0.0
    node["first_child"] = node["child_count"] = node["drawn"] = 0
    node["gaps"] = MAJORITY


@inlined
def _part_at(
    table: Table, work: Workspace, keys: Ids, feature: int, threshold: float, gaps: int
) -> int:
    """Send rows up to the threshold down branch 0, and the others down branch 1."""
    known = known_among(table, keys)
    cut = 0
    end = known
    while cut < end:
        middle = (cut + end) // 2
        if value_of(table, row_of(keys[middle]), feature) <= threshold:
            cut = middle + 1
        else:
            end = middle
    lead = 0  # how many more rows the upper branch has
    for place in range(known):
        row = row_of(keys[place])
        work.branch_of[row] = place >= cut
        lead += int(work.weights[row]) * (1 if place >= cut else -1)
    gaps_go_up = lead > 0 if gaps == MAJORITY else gaps == UPPER
    for place in range(known, len(keys)):
        work.branch_of[row_of(keys[place])] = gaps_go_up
    going_up = (len(keys) if gaps_go_up else known) - cut
    return 2 if 0 < going_up < len(keys) else 1


@inlined
def _part_by_category(work: Workspace, keys: Ids) -> int:
    branch = 0
    for place in range(len(keys)):
        branch += place > 0 and rank_of(keys[place]) != rank_of(keys[place - 1])
        work.branch_of[row_of(keys[place])] = branch
    return branch + 1


@kernel
def split(
    table: Table, work: Workspace, at: int, feature: int, threshold: float, gaps: int
) -> bool:
    """Give a leaf its children. False, and no change, if all its rows would take one branch."""
    start = work.spans[at, 0]
    end = work.spans[at, 1]
    keys = work.orders[order_by(table, work, start, end, feature), start:end]
    is_category = table.is_category[feature]
    if is_category:
        branches = _part_by_category(work, keys)
    else:
        branches = _part_at(table, work, keys, feature, threshold, gaps)
    if branches < 2:
        return False
    if is_category or known_among(table, keys) == len(keys):
        gaps = MAJORITY  # no row here says where a missing number belongs

    first = work.progress[NODES]
    spans = work.spans
    for branch in range(branches):
        work.places[branch] = 0
    for place in range(len(keys)):
        work.places[work.branch_of[row_of(keys[place])]] += 1
    for branch in range(branches):
        spans[first + branch, 0] = spans[first + branch - 1, 1] if branch else start
        spans[first + branch, 1] = spans[first + branch, 0] + work.places[branch]
    for order in range(len(work.orders) if work.presorted else 1):
        deal(work, work.orders[order, start:end], first, branches)

    node = work.nodes[at]
    gain = node["impurity"]
    for branch in range(branches):
        code = branch
        if is_category:
            value = value_of(table, work.orders[0, spans[first + branch, 0]], feature)
            code = MISSING if math.isnan(value) else int(value)
        add_leaf(table, work, at, code)
        child = work.nodes[first + branch]
        gain -= child["size"] / node["size"] * child["impurity"]
    node["feature"] = feature
    node["threshold"] = threshold
    node["gaps"] = gaps
    node["first_child"] = first
    node["child_count"] = branches
    node["drawn"] = len(work.features)
    node["gain"] = gain if gain > TIE * node["impurity"] else 0.0
    work.progress[SPLITS] += 1
    work.progress[NEXT] = at + 1
    return True


@kernel
def repeat(table: Table, work: Workspace, nodes: Nodes) -> None:
    """Make the splits of an earlier tree, without searching."""
    for at in range(len(nodes)):
        node = nodes[at]
        if node["feature"] != LEAF and at < work.progress[NODES]:
            split(table, work, at, int(node["feature"]), node["threshold"], int(node["gaps"]))
