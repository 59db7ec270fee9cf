"""How well one feature can split one node.

    gain              = impurity(node) − Σ share(branch) · impurity(branch)
    split information = −Σ share(branch) · log₂ share(branch)

As in C4.5, a number's threshold is the one with the most gain, even when features are then
compared by gain ratio: the ratio alone would favour slicing off one row at a time.

Rows that lack the number are tried on both sides of every threshold, and as a branch alone.
"""

import math

import numpy as np

from learnscope.base.arrays import Ids
from learnscope.base.compiler import inlined, kernel
from learnscope.models.trees.examples import GAIN_RATIO, VARIANCE, Table
from learnscope.models.trees.impurity import disorder, move
from learnscope.models.trees.nodes import ALONE, LOWER, MAJORITY, UPPER
from learnscope.models.trees.sorting import known_among, order_by
from learnscope.models.trees.workspace import Workspace, rank_of, row_of

TIE = 1e-10
"""Scores closer than this share of the node's impurity are equal: only rounding parts them."""


@inlined
def _sweep(
    table: Table, work: Workspace, at: int, total: float, keys: Ids, missing: int, gaps: int
) -> tuple[float, int, int]:
    """Try every cut, moving the sorted rows one by one from the lower branch to the upper.

    Gives the best gain, the size of its upper branch, and the first row above the cut.
    """
    node = work.nodes[at]
    size = node["size"]
    mean = node["value"]
    tie = TIE * node["impurity"]
    whole = disorder(table, size, total)
    share = 1 / size
    lowest = rank_of(keys[0])
    fewest, most_rows = _room_above(table, size, missing, gaps)
    gains = work.gains[int(gaps == UPPER)]
    for label in range(len(work.moved)):
        work.moved[label] = 0
    lower_sum = total
    upper_sum = 0.0
    upper = 0
    most = -math.inf
    best_gain = -math.inf
    best_upper = 0
    best_cut = 0
    for cut in range(len(keys) - 1, 0, -1):
        rank = rank_of(keys[cut])
        row = row_of(keys[cut])
        if rank == lowest:
            break
        left, joined = move(table, work, row, mean)
        lower_sum = lower_sum + left
        upper_sum = upper_sum + joined
        upper = upper + work.weights[row]
        if rank == rank_of(keys[cut - 1]) or upper < fewest or upper > most_rows:
            continue
        after = disorder(table, size - upper, lower_sum) + disorder(table, upper, upper_sum)
        gain = gains[cut] = (whole - after) * share
        if gain >= most - tie:  # so a tie goes to the lower threshold
            most = max(most, gain)
            best_gain = gain
            best_upper = upper
            best_cut = cut
    return best_gain, best_upper, best_cut


@inlined
def _room_above(table: Table, size: int, missing: int, gaps: int) -> tuple[int, int]:
    """The fewest and the most rows that the upper branch may have."""
    fewest = table.min_leaf
    most = size - table.min_leaf
    if missing == 0 or table.gaps_by_gain:
        return fewest, most
    half = (size - missing) // 2  # the gaps must be on the side that has more of the other rows
    if gaps == UPPER:
        return max(fewest, missing + half + 1), most
    return fewest, min(most, half)


@inlined
def _by_threshold(
    table: Table, work: Workspace, at: int, total: float, keys: Ids
) -> tuple[float, float, int, int]:
    """The best gain, Σ n·log₂ n over its branches, the first row above its cut, and its `gaps`."""
    size = work.nodes[at]["size"]
    tie = TIE * work.nodes[at]["impurity"]
    known = known_among(table, keys)
    missing = 0
    for place in range(known, len(keys)):
        missing += work.weights[row_of(keys[place])]
    # Missing numbers are sorted last. Left out of the sweep, they stay in the lower branch.
    gain, upper, cut = _sweep(table, work, at, total, keys[:known], missing, LOWER)
    gaps = LOWER
    if missing:
        # Swept with the rest, they are the first to move up, and at the first cut are alone there.
        other_gain, other_upper, other_cut = _sweep(table, work, at, total, keys, missing, UPPER)
        if abs(other_gain - gain) > tie:
            is_better = other_gain > gain
        elif other_cut != cut:
            is_better = other_cut < cut
        else:
            is_better = 2 * upper > size - missing  # where they gain no more, they join the larger
        if is_better:
            gain = other_gain
            upper = other_upper
            cut = other_cut
            gaps = UPPER
    if cut == 0:
        return math.nan, 0.0, 0, MAJORITY
    sizes = table.n_log_n[upper] + table.n_log_n[size - upper]
    return gain, sizes, cut, gaps if table.gaps_by_gain else MAJORITY


@inlined
def _by_category(
    table: Table, work: Workspace, at: int, total: float, keys: Ids
) -> tuple[float, float]:
    """The gain and Σ n·log₂ n of a branch to each category that is present, and to the missing."""
    node = work.nodes[at]
    for label in range(len(work.moved)):
        work.moved[label] = 0
    after = sizes = branch_sum = 0.0
    start = size = 0
    for place in range(len(keys)):
        row = row_of(keys[place])
        branch_sum += move(table, work, row, node["value"])[1]
        size += work.weights[row]
        if place + 1 < len(keys) and rank_of(keys[place + 1]) == rank_of(keys[place]):
            continue
        if size < table.min_leaf:
            return math.nan, 0.0
        after += disorder(table, size, branch_sum)
        sizes += table.n_log_n[size]
        if table.criterion != VARIANCE:  # by its rows, as there may be far more classes
            for member in range(start, place + 1):
                work.moved[table.labels[row_of(keys[member])]] = 0
        start = place + 1
        size = 0
        branch_sum = 0.0
    return (disorder(table, node["size"], total) - after) / node["size"], sizes


@kernel
def judge(
    table: Table, work: Workspace, at: int, total: float, feature: int
) -> tuple[float, float, float, int, int, int]:
    """A feature's score, gain, split information and `gaps`, and the rows on each side of its cut.

    The score is NaN if it cannot split the node. `total` is the sum that `count_up` gave.
    """
    start = work.spans[at, 0]
    end = work.spans[at, 1]
    keys = work.orders[order_by(table, work, start, end, feature), start:end]
    if start == end or rank_of(keys[0]) == rank_of(keys[-1]):
        return math.nan, math.nan, math.nan, MAJORITY, 0, 0
    if table.is_category[feature]:
        gain, sizes = _by_category(table, work, at, total, keys)
        cut = 1
        gaps = MAJORITY
    else:
        gain, sizes, cut, gaps = _by_threshold(table, work, at, total, keys)
    if math.isnan(gain):
        return math.nan, math.nan, math.nan, MAJORITY, 0, 0
    node = work.nodes[at]
    gain = gain if gain > TIE * node["impurity"] else 0.0
    information = (table.n_log_n[node["size"]] - sizes) / node["size"]
    score = gain / information if table.criterion == GAIN_RATIO else gain
    return score, gain, information, gaps, row_of(keys[cut - 1]), row_of(keys[cut])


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
