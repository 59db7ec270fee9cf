"""Putting a node's rows in order of one feature, and dealing them out to its children.

A tree that tries most features at each node sorts them all once, and keeps each order through its
splits. One that tries a few of many sorts only those, when it needs them. Nothing here swaps
equal rows, so both ways give the very same order, and the same tree.
"""

import numpy as np

from learnscope.base.arrays import Ids
from learnscope.base.compiler import inlined, kernel
from learnscope.models.trees.examples import Table
from learnscope.models.trees.ranks import Ranks
from learnscope.models.trees.workspace import ROW_BITS, Workspace, rank_of, row_of

FEW = 40
"""Up to this many keys, comparing every pair beats a radix sort."""


@inlined
def _copy(source: Ids, target: Ids) -> None:
    for at in range(len(source)):
        target[at] = source[at]


@inlined
def _sort_by_comparing(keys: Ids, result: Ids) -> None:
    """A key's place is the number of smaller keys. The processor counts several at a time."""
    for at in range(len(keys)):
        smaller = 0
        for other in range(len(keys)):
            smaller += keys[other] < keys[at]
        result[smaller] = keys[at]


@inlined
def _sort_by_byte(keys: Ids, result: Ids, shift: int, places: Ids) -> None:
    """A counting sort by one byte of the keys. `places` has room for each value of it."""
    for byte in range(len(places)):
        places[byte] = 0
    for at in range(len(keys)):
        places[keys[at] >> shift & 255] += 1
    total = 0
    for byte in range(len(places)):
        places[byte], total = total, total + places[byte]
    for at in range(len(keys)):
        byte = keys[at] >> shift & 255
        result[np.uint32(places[byte])] = keys[at]
        places[byte] += 1


@kernel
def sort_rows(ranks: Ranks, feature: int, rows: Ids, keys: Ids, spare: Ids, places: Ids) -> None:
    """Fill `keys` with these rows in order of a feature."""
    # Rows of rank 0 are in order already, and in a picture most pixels are such blanks.
    blanks = others = 0
    for at in range(len(rows)):
        row = row_of(rows[at])
        keys[np.uint32(blanks)] = spare[np.uint32(others)] = row
        marked = ranks.marked[feature, row >> 3] >> (row & 7) & 1
        blanks += 1 - marked
        others += marked
    unsorted = spare[:others]
    result = keys[blanks:]
    bits = 0
    for at in range(others):
        row = row_of(unsorted[at])
        rank = ranks.small[feature, row] if len(ranks.small) else ranks.large[feature, row]
        unsorted[at] = np.int64(rank) << ROW_BITS | row
        bits |= rank
    if others <= FEW:
        _sort_by_comparing(unsorted, result)
        return
    for shift in range(0, ROW_BITS, 8):  # a radix sort: by each byte of the rank, lowest first
        _sort_by_byte(unsorted, result, ROW_BITS + shift, places[: min(bits >> shift, 255) + 1])
        if bits >> shift < 256:
            return
        _copy(result, unsorted)


@inlined
def order_by(table: Table, work: Workspace, start: int, end: int, feature: int) -> int:
    """Which of `work.orders` has this span in order of a feature, with missing values last."""
    if work.presorted:
        return 1 + feature
    rows = work.orders[0, start:end]
    keys = work.orders[1, start:end]
    sort_rows(table.ranks, feature, rows, keys, work.spare, work.places)
    return 1


@inlined
def known_among(table: Table, keys: Ids) -> int:
    """How many sorted rows come before the missing values."""
    known = len(keys)
    while known > 0 and rank_of(keys[known - 1]) == table.ranks.missing:
        known -= 1
    return known


@inlined
def deal(work: Workspace, keys: Ids, first_child: int, branches: int) -> None:
    """Move a node's keys into the spans of its children, as `branch_of` says."""
    first = second = 0
    if branches == 2:  # the usual case, written so that the processor has nothing to guess
        for at in range(len(keys)):
            key = keys[at]
            branch = int(work.branch_of[row_of(key)])
            keys[np.uint32(first)] = work.spare[np.uint32(second)] = key
            first += 1 - branch
            second += branch
    else:
        for branch in range(branches):
            work.places[branch] = work.spans[first_child + branch, 0] - work.spans[first_child, 0]
        for at in range(len(keys)):
            branch = work.branch_of[row_of(keys[at])]
            work.spare[work.places[branch]] = keys[at]
            work.places[branch] += 1
    _copy(work.spare[: len(keys) - first], keys[first:])
