"""Putting a node's rows in order of one feature, and partitioning them among its children.

A tree that tries most features at each node sorts them all once, and keeps each order through its
splits. One that tries a few of many sorts only those, when it needs them. Nothing here swaps
equal rows, so both ways give the very same order, and the same tree.
"""

import numpy as np

from learnscope.base.arrays import Ids
from learnscope.base.compiler import inlined, kernel
from learnscope.models.trees.kernels.ranks import Ranks
from learnscope.models.trees.kernels.table import Table
from learnscope.models.trees.kernels.workspace import ROW_BITS, Spans, Workspace, rank_of, row_of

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
            if keys[other] < keys[at]:
                smaller += 1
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
        count = places[byte]
        places[byte] = total
        total += count
    for at in range(len(keys)):
        byte = keys[at] >> shift & 255
        result[np.uint32(places[byte])] = keys[at]
        places[byte] += 1


@kernel
def sort_rows(ranks: Ranks, feature: int, rows: Ids, keys: Ids, spare: Ids, places: Ids) -> None:
    """Fill `keys` with these rows in order of a feature."""
    # Rows of rank 0 are in order already, and in a picture most pixels are such blanks.
    # Each row is written to both lists, and one of them keeps it: a mispredicted `if` costs more.
    blanks = 0
    others = 0
    for at in range(len(rows)):
        row = row_of(rows[at])
        keys[np.uint32(blanks)] = row
        spare[np.uint32(others)] = row
        nonzero = ranks.nonzero[feature, row >> 3] >> (row & 7) & 1
        blanks += 1 - nonzero
        others += nonzero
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
def order_by(table: Table, work: Workspace, at: int, feature: int) -> int:
    """Which of `work.orders` has this node's rows in order of a feature, missing values last."""
    if work.presorted:
        return feature
    start = work.spans[at]["start"]
    end = work.spans[at]["end"]
    keys = work.orders[0, start:end]
    sort_rows(table.ranks, feature, work.rows[start:end], keys, work.spare, work.places)
    return 0


@inlined
def known_among(table: Table, keys: Ids) -> int:
    """How many sorted rows come before the missing values."""
    known = len(keys)
    while known > 0 and rank_of(keys[known - 1]) == table.ranks.missing:
        known -= 1
    return known


@inlined
def partition(work: Workspace, at: int, spans: Spans) -> None:
    """Move a node's rows into the spans of its children, in every order that is kept."""
    start = work.spans[at]["start"]
    end = work.spans[at]["end"]
    kept = len(work.orders) if work.presorted else 0
    for order in range(kept + 1):  # and last of all, the rows in order of their numbers
        keys = work.orders[order, start:end] if order < kept else work.rows[start:end]
        in_place = 0
        if len(spans) == 2:  # the usual case, without an `if`, as in `sort_rows`
            set_aside = 0
            for place in range(len(keys)):
                key = keys[place]
                branch = int(work.branch_of[row_of(key)])
                keys[np.uint32(in_place)] = key
                work.spare[np.uint32(set_aside)] = key
                in_place += 1 - branch
                set_aside += branch
        else:
            for branch in range(len(spans)):
                work.places[branch] = spans[branch]["start"] - start
            for place in range(len(keys)):
                branch = work.branch_of[row_of(keys[place])]
                work.spare[work.places[branch]] = keys[place]
                work.places[branch] += 1
        _copy(work.spare[: len(keys) - in_place], keys[in_place:])
