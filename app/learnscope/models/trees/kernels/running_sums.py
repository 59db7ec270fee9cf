"""The one sum that an impurity needs, kept up to date as rows move between branches.

It is Σ c·log₂ c for entropy, Σ c² for Gini and Σ d for variance, as `impurity.py` explains.
"""

import numpy as np

from learnscope.base.compiler import inlined, kernel
from learnscope.models.trees.impurity import (
    GINI,
    VARIANCE,
    n_times_entropy,
    n_times_gini,
    variance_term,
)
from learnscope.models.trees.kernels.table import Table
from learnscope.models.trees.kernels.workspace import Workspace, row_of


@inlined
def n_times_impurity(table: Table, n: int, running_sum: float) -> float:
    if table.criterion == VARIANCE:
        return variance_term(n, running_sum)
    if table.criterion == GINI:
        return n_times_gini(n, running_sum)
    return n_times_entropy(n, running_sum, table.c_log_c)


@kernel
def count_rows(table: Table, work: Workspace, at: int) -> tuple[int, float]:
    """A node's size by weight, and the sum from which every search of that node starts.

    The count of each class is left in `work.counts`.
    """
    span = work.spans[at]
    mean = work.nodes[at]["value"]
    n = 0
    total = 0.0
    for label in range(len(work.counts)):
        work.counts[label] = 0
    for place in range(span["start"], span["end"]):
        row = row_of(work.rows[np.uint32(place)])
        n += work.weights[row]
        if table.criterion == VARIANCE:
            total += work.weights[row] * (table.targets[row] - mean)
        else:
            work.counts[table.labels[row]] += work.weights[row]
    for label in range(len(work.counts)):
        total += table.terms[work.counts[label]]
    return n, total


@inlined
def move(table: Table, work: Workspace, row: int, mean: float) -> tuple[float, float]:
    """Move a row into the branch being counted.

    Gives the change to the sum of the rows that stay behind, and to the sum of the branch.
    """
    weight = work.weights[row]
    if table.criterion == VARIANCE:
        deviation = weight * (table.targets[row] - mean)
        return -deviation, deviation
    label = table.labels[row]  # only this class's term changes, on either side
    terms = table.terms
    moved = work.moved[label]
    staying = work.counts[label] - moved
    work.moved[label] = moved + weight
    return terms[staying - weight] - terms[staying], terms[moved + weight] - terms[moved]
