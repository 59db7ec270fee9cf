"""Putting a node's rows in order of one feature, and dealing them out to its children.

A tree that tries most features at each node sorts them all once, and keeps each order through its
splits. One that tries a few of many sorts only those, when it needs them. Nothing here swaps
equal rows, so both ways give the very same order, and the same tree.
"""

from learnscope.base.arrays import Ids
from learnscope.base.compiler import inlined, kernel
from learnscope.models.trees.examples import Table
from learnscope.models.trees.workspace import ROW_BITS, Workspace, rank_of, row_of

FEW = 32
"""Up to this many keys, insertion beats counting."""


@inlined
def _copy(source: Ids, target: Ids) -> None:
    for at in range(len(source)):
        target[at] = source[at]


@inlined
def _insertion_sort(keys: Ids, result: Ids) -> None:
    for at in range(len(keys)):
        key = keys[at]
        while at > 0 and result[at - 1] > key:
            result[at] = result[at - 1]
            at -= 1
        result[at] = key


@inlined
def _sort_by_byte(keys: Ids, result: Ids, shift: int, places: Ids) -> None:
    """A counting sort by one byte of the keys."""
    for byte in range(256):
        places[byte] = 0
    for at in range(len(keys)):
        places[keys[at] >> shift & 255] += 1
    total = 0
    for byte in range(256):
        places[byte], total = total, total + places[byte]
    for at in range(len(keys)):
        byte = keys[at] >> shift & 255
        result[places[byte]] = keys[at]
        places[byte] += 1


@kernel
def sort_rows(table: Table, work: Workspace, rows: Ids, feature: int, keys: Ids) -> None:
    """Fill `keys` with these rows in order of a feature."""
    # Rows of the lowest rank are in order already, and in a picture most pixels are such blanks.
    lowest = others = bits = 0
    small = len(table.small_ranks) > 0
    for at in range(len(rows)):
        row = row_of(rows[at])
        rank = int(table.small_ranks[feature, row] if small else table.ranks[feature, row])
        keys[lowest] = work.spare[others] = rank << ROW_BITS | row
        lowest += rank == 0
        others += rank != 0
        bits |= rank
    unsorted, result = work.spare[:others], keys[lowest : len(rows)]
    if others <= FEW:
        _insertion_sort(unsorted, result)
        return
    for shift in range(0, ROW_BITS, 8):  # a radix sort: by each byte of the rank, lowest first
        _sort_by_byte(unsorted, result, ROW_BITS + shift, work.places)
        if bits >> shift < 256:
            return
        _copy(result, unsorted)


@inlined
def order_by(table: Table, work: Workspace, start: int, end: int, feature: int) -> int:
    """Which of `work.orders` has this span in order of a feature, with missing values last."""
    if work.presorted:
        return 1 + feature
    sort_rows(table, work, work.orders[0, start:end], feature, work.orders[1, start:end])
    return 1


@inlined
def known_among(table: Table, keys: Ids) -> int:
    """How many sorted rows come before the missing values."""
    known = len(keys)
    while known > 0 and rank_of(keys[known - 1]) == table.missing_rank:
        known -= 1
    return known


@inlined
def deal(work: Workspace, keys: Ids, first_child: int, branches: int) -> None:
    """Move a node's keys into the spans of its children, as `branch_of` says."""
    if branches == 2:  # the usual case, written so that the processor has nothing to guess
        first = second = 0
        for at in range(len(keys)):
            key = keys[at]
            branch = int(work.branch_of[row_of(key)])
            keys[first] = work.spare[second] = key
            first += 1 - branch
            second += branch
        _copy(work.spare[:second], keys[first:])
        return
    for branch in range(branches):
        work.places[branch] = work.spans[first_child + branch, 0] - work.spans[first_child, 0]
    for at in range(len(keys)):
        branch = work.branch_of[row_of(keys[at])]
        work.spare[work.places[branch]] = keys[at]
        work.places[branch] += 1
    _copy(work.spare[: len(keys)], keys)
