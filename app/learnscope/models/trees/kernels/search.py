"""The best split of one node on one feature.

The gain is worked out from running sums, as (n·impurity of the node − Σ that of each branch) / n.

As in C4.5, a number's threshold is the one with the most gain, even when features are then
compared by gain ratio: the ratio alone would favour slicing off one row at a time.

Rows that lack the number are tried on both sides of every threshold, and as a branch alone.
"""

import math
from typing import NamedTuple

import numpy as np

from learnscope.base.arrays import Ids
from learnscope.base.compiler import inlined, kernel
from learnscope.models.trees.impurity import GAIN_RATIO, VARIANCE, gain_ratio, n_times_entropy
from learnscope.models.trees.kernels.running_sums import move, n_times_impurity
from learnscope.models.trees.kernels.sorting import known_among, order_by
from learnscope.models.trees.kernels.table import Table, value_of
from learnscope.models.trees.kernels.workspace import Workspace, rank_of, row_of
from learnscope.models.trees.nodes import ALONE, LEAF, LOWER, MAJORITY, UPPER

TIE = 1e-10
"""Scores closer than this share of the node's impurity are equal: only rounding parts them."""


class Split(NamedTuple):
    feature: int
    score: float
    """The gain, or the gain ratio."""
    gain: float
    split_information: float
    gaps: int
    row_below: int
    row_above: int
    """Those two are the neighbours between which a number is cut."""


NO_FEATURE = LEAF
NO_SPLIT = Split(NO_FEATURE, math.nan, math.nan, math.nan, MAJORITY, 0, 0)


class Cut(NamedTuple):
    """Of rows that are sorted by a number."""

    gain: float
    place: int
    """Of the first row above the cut. 0 if there is nowhere to cut."""
    upper_size: int
    gaps: int


@kernel
def split_on(table: Table, work: Workspace, at: int, node_sum: float, feature: int) -> Split:
    """`NO_SPLIT` if the feature cannot split the node. `node_sum` is what `count_rows` gave."""
    span = work.spans[at]
    keys = work.orders[order_by(table, work, at, feature), span["start"] : span["end"]]
    if len(keys) == 0 or rank_of(keys[0]) == rank_of(keys[-1]):
        return NO_SPLIT
    node = work.nodes[at]
    n = node["size"]
    if table.is_category[feature]:
        gain, sum_n_log_n = _by_category(table, work, at, node_sum, keys)
        place = 1
        gaps = MAJORITY
    else:
        cut = _best_cut(table, work, at, node_sum, keys)
        if cut.place == 0:
            return NO_SPLIT
        gain = cut.gain
        sum_n_log_n = table.c_log_c[cut.upper_size] + table.c_log_c[n - cut.upper_size]
        place = cut.place
        gaps = cut.gaps if table.gaps_by_gain else MAJORITY
    if math.isnan(gain):
        return NO_SPLIT
    if not gain > TIE * node["impurity"]:
        gain = 0.0
    information = n_times_entropy(n, sum_n_log_n, table.c_log_c) / n
    score = gain_ratio(gain, information) if table.criterion == GAIN_RATIO else gain
    below = row_of(keys[place - 1])
    above = row_of(keys[place])
    return Split(feature, score, gain, information, gaps, below, above)


@inlined
def _by_category(
    table: Table, work: Workspace, at: int, node_sum: float, keys: Ids
) -> tuple[float, float]:
    """A branch for each category that is present, and one for the missing.

    Gives the gain (NaN if a branch is too small), and Σ n·log₂ n over the branches.
    """
    node = work.nodes[at]
    for label in range(len(work.moved)):
        work.moved[label] = 0
    after = 0.0
    sum_n_log_n = 0.0
    branch_start = 0
    branch_size = 0
    branch_sum = 0.0
    for place in range(len(keys)):
        row = row_of(keys[place])
        _, joining = move(table, work, row, node["value"])
        branch_sum += joining
        branch_size += work.weights[row]
        if place + 1 < len(keys) and rank_of(keys[place + 1]) == rank_of(keys[place]):
            continue  # the next row is in this branch too
        if branch_size < table.min_leaf:
            return math.nan, 0.0
        after += n_times_impurity(table, branch_size, branch_sum)
        sum_n_log_n += table.c_log_c[branch_size]
        if table.criterion != VARIANCE:  # cleared by its rows, as there may be far more classes
            for member in range(branch_start, place + 1):
                work.moved[table.labels[row_of(keys[member])]] = 0
        branch_start = place + 1
        branch_size = 0
        branch_sum = 0.0
    before = n_times_impurity(table, node["size"], node_sum)
    return (before - after) / node["size"], sum_n_log_n


@inlined
def _best_cut(table: Table, work: Workspace, at: int, node_sum: float, keys: Ids) -> Cut:
    """With the missing numbers on whichever side is better."""
    known = known_among(table, keys)
    missing = 0
    for place in range(known, len(keys)):
        missing += work.weights[row_of(keys[place])]
    # Missing numbers are sorted last. Left out of the sweep, they stay in the lower branch.
    gaps_below = _sweep(table, work, at, node_sum, keys[:known], missing, LOWER)
    if missing == 0:
        return gaps_below
    # Swept with the rest, they are the first to move up, and at the first cut are alone there.
    gaps_above = _sweep(table, work, at, node_sum, keys, missing, UPPER)
    node = work.nodes[at]
    if abs(gaps_above.gain - gaps_below.gain) > TIE * node["impurity"]:
        above_is_better = gaps_above.gain > gaps_below.gain
    elif gaps_above.place != gaps_below.place:
        above_is_better = gaps_above.place < gaps_below.place
    else:  # where they gain no more, they join the larger branch
        above_is_better = 2 * gaps_below.upper_size > node["size"] - missing
    return gaps_above if above_is_better else gaps_below


@inlined
def _sweep(
    table: Table, work: Workspace, at: int, node_sum: float, keys: Ids, missing: int, gaps: int
) -> Cut:
    """Try every cut, moving the sorted rows one by one from the lower branch to the upper."""
    node = work.nodes[at]
    n = node["size"]
    mean = node["value"]
    tie = TIE * node["impurity"]
    before = n_times_impurity(table, n, node_sum)
    one_row = 1 / n
    lowest_rank = rank_of(keys[0])
    fewest_rows, most_rows = _room_above(table, n, missing, gaps)
    gains = work.gains_with_gaps_above if gaps == UPPER else work.gains_with_gaps_below
    for label in range(len(work.moved)):
        work.moved[label] = 0
    lower_sum = node_sum
    upper_sum = 0.0
    upper_size = 0
    most_gain = -math.inf
    best = Cut(-math.inf, 0, 0, gaps)
    for place in range(len(keys) - 1, 0, -1):
        rank = rank_of(keys[place])
        row = row_of(keys[place])
        if rank == lowest_rank:
            break
        leaving, joining = move(table, work, row, mean)
        lower_sum += leaving
        upper_sum += joining
        upper_size += work.weights[row]
        if rank == rank_of(keys[place - 1]) or upper_size < fewest_rows or upper_size > most_rows:
            continue
        lower = n_times_impurity(table, n - upper_size, lower_sum)
        upper = n_times_impurity(table, upper_size, upper_sum)
        gain = (before - (lower + upper)) * one_row
        gains[place] = gain
        if gain >= most_gain - tie:  # so a tie goes to the lower threshold
            most_gain = max(most_gain, gain)
            best = Cut(gain, place, upper_size, gaps)
    return best


@inlined
def _room_above(table: Table, n: int, missing: int, gaps: int) -> tuple[int, int]:
    """The fewest and the most rows that the upper branch may have."""
    fewest = table.min_leaf
    most = n - table.min_leaf
    if missing == 0 or table.gaps_by_gain:
        return fewest, most
    half = (n - missing) // 2  # the gaps must be on the side that has more of the other rows
    if gaps == UPPER:
        return max(fewest, missing + half + 1), most
    return fewest, min(most, half)


@kernel
def threshold_of(table: Table, split: Split) -> float:
    """NaN unless it cuts a number."""
    if split.feature == LEAF or table.is_category[split.feature]:
        return math.nan
    below = value_of(table, split.row_below, split.feature)
    above = value_of(table, split.row_above, split.feature)
    return midpoint(below, above)


@kernel
def midpoint(below: float, above: float) -> float:
    """Halfway, as a person would write it: 3.1, where the arithmetic gives 3.0999999999999996.

    If the two are so close that this would not part them, it is the lower one.
    """
    if math.isnan(above):
        return ALONE
    middle = (below + above) / 2
    if 1e-9 < abs(middle) < 1e10:
        scale = 10.0 ** (10 - math.floor(math.log10(abs(middle))))
        tidy = np.rint(middle * scale) / scale
        if below < tidy < above and abs(tidy - middle) < 1e-15 * (abs(below) + abs(above)):
            return float(tidy)
    return middle if middle < above else below
