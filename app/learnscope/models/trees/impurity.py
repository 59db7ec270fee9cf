"""How mixed some rows are. For n rows, c of them in each class:

    entropy    n·H = n·log₂ n − Σ c·log₂ c
    Gini       n·G = n − Σ c² / n
    variance   n·V = Σ d² − (Σ d)² / n,   d being a target less the node's mean

Each needs only n and one running sum, so moving a row between branches takes constant time.
"""

import numpy as np

from learnscope.base.arrays import Ids
from learnscope.base.compiler import inlined, kernel
from learnscope.models.trees.examples import GINI, VARIANCE, Table
from learnscope.models.trees.workspace import Workspace, row_of


@inlined
def disorder(table: Table, size: int, total: float) -> float:
    """Size × impurity. For variance it leaves out Σ d², which no split changes."""
    if table.criterion == VARIANCE:
        return -total * total / size
    if table.criterion == GINI:
        return size - total / size
    return float(table.n_log_n[np.uint32(size)] - total)


@inlined
def move(table: Table, work: Workspace, row: int, mean: float) -> tuple[float, float]:
    """Move a row into the branch being counted. Gives the change to the sum of the rows that
    stay behind, and to the sum of the branch."""
    weight = work.weights[row]
    if table.criterion == VARIANCE:
        deviation = weight * (table.targets[row] - mean)
        return -deviation, deviation
    label = table.labels[row]
    terms = table.terms
    moved = work.moved[label]
    staying = work.counts[label] - moved
    work.moved[label] = moved + weight
    return terms[staying - weight] - terms[staying], terms[moved + weight] - terms[moved]


@kernel
def count_up(table: Table, work: Workspace, rows: Ids, mean: float) -> tuple[int, float]:
    """The size and running sum of a whole node. Its classes are left in `work.counts`."""
    size = 0
    total = 0.0
    for label in range(len(work.counts)):
        work.counts[label] = 0
    for at in range(len(rows)):
        row = row_of(rows[at])
        size += work.weights[row]
        if table.criterion == VARIANCE:
            total += work.weights[row] * (table.targets[row] - mean)
        else:
            work.counts[table.labels[row]] += work.weights[row]
    for label in range(len(work.counts)):
        total += table.terms[work.counts[label]]
    return size, total


@inlined
def describe(table: Table, work: Workspace, rows: Ids) -> tuple[int, float, float]:
    """The size of some rows, their majority class or mean, and their impurity."""
    if len(rows) == 0:
        return 0, 0.0, 0.0
    # Measured from one of the targets, equal targets have exactly their own mean and no variance.
    origin = table.targets[rows[0]] if table.criterion == VARIANCE else 0.0
    size, total = count_up(table, work, rows, origin)
    if table.criterion == VARIANCE:
        mean = origin + total / size
        squares = 0.0
        for at in range(len(rows)):
            deviation = table.targets[rows[at]] - mean
            squares += work.weights[rows[at]] * deviation * deviation
        return size, mean, squares / size
    majority = 0
    for label in range(len(work.counts)):
        if work.counts[label] > work.counts[majority]:  # so a tie goes to the earlier class
            majority = label
    return size, float(majority), disorder(table, size, total) / size
