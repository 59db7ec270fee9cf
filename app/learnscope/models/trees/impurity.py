"""How mixed the rows of a node are, and how much a split gains.

Of a node's n rows, c are in some class, whose share is p = c / n.

    entropy    H = −Σ p·log₂ p
    Gini       G = 1 − Σ p²
    variance   V = Σ (y − ȳ)² / n          for a measurement y, whose mean is ȳ

    gain       = impurity(node) − Σ share(child) · impurity(child)
    gain ratio = gain / split information

Multiplied by n, each impurity needs only n and one sum. So the search for a threshold can move a
row from one branch to the other, and put the sums right without counting again.
"""

import numpy as np

from learnscope.base.arrays import Bytes, Floats, Ids, Index
from learnscope.base.compiler import inlined
from learnscope.models.trees.nodes import Nodes

GAIN, GAIN_RATIO, GINI, VARIANCE = range(4)
"""The criteria by which splits are compared. The first two measure impurity by entropy."""


def c_log_c_table(rows: int) -> Floats:
    """c·log₂ c for every count that there can be, so that each logarithm is taken only once."""
    c = np.arange(rows + 1.0)
    c_log_c: Floats = c * np.log2(np.maximum(c, 1))  # 0·log₂ 0 counts as 0
    return c_log_c


@inlined
def entropy(counts: Index, n: int, c_log_c: Floats) -> float:
    """H = −Σ p·log₂ p, in bits. A class with c of the n rows has p = c / n, so

    H = −Σ (c/n)·(log₂ c − log₂ n) = (n·log₂ n − Σ c·log₂ c) / n
    """
    sum_c_log_c = 0.0
    for c in counts:
        sum_c_log_c += c_log_c[c]
    return n_times_entropy(n, sum_c_log_c, c_log_c) / n


@inlined
def n_times_entropy(n: int, sum_c_log_c: float, c_log_c: Floats) -> float:
    """n·H = n·log₂ n − Σ c·log₂ c"""
    return float(c_log_c[np.uint32(n)] - sum_c_log_c)


@inlined
def gini(counts: Index, n: int) -> float:
    """G = 1 − Σ p²: the chance that two rows, drawn at random, differ in class."""
    sum_c_squared = 0.0
    for c in counts:
        sum_c_squared += float(c) * float(c)
    return n_times_gini(n, sum_c_squared) / n


@inlined
def n_times_gini(n: int, sum_c_squared: float) -> float:
    """With p = c / n,  n·G = n − Σ c² / n"""
    return n - sum_c_squared / n


@inlined
def mean(y: Floats, weights: Bytes, rows: Ids, n: int) -> float:
    """ȳ = Σ y / n. A row counts as many times as its weight."""
    origin = y[rows[0]]  # measured from one of them, equal values have exactly their own mean
    total = 0.0
    for row in rows:
        total += weights[row] * (y[row] - origin)
    return float(origin + total / n)


@inlined
def variance(y: Floats, weights: Bytes, rows: Ids, n: int, y_mean: float) -> float:
    """V = Σ (y − ȳ)² / n"""
    sum_of_squares = 0.0
    for row in rows:
        deviation = y[row] - y_mean
        sum_of_squares += weights[row] * deviation * deviation
    return sum_of_squares / n


@inlined
def variance_term(n: int, sum_d: float) -> float:
    """For a branch, n·V = Σ d² − (Σ d)² / n, where d is y less the mean of the whole node.

    Σ d² is left out: over all the branches it adds up to the node's, and so cancels in the gain.
    """
    return -sum_d * sum_d / n


@inlined
def gain(node: np.void, children: Nodes) -> float:
    """gain = impurity(node) − Σ share(child) · impurity(child)"""
    gain: float = node["impurity"]
    for child in children:
        share = child["size"] / node["size"]
        gain -= share * child["impurity"]
    return gain


def split_information(branch_sizes: Ids) -> float:
    """The entropy of the split itself: −Σ p·log₂ p, where p is a branch's share of the rows."""
    p = branch_sizes / branch_sizes.sum()
    return float(-(p * np.log2(p)).sum())


@inlined
def gain_ratio(gain: float, split_information: float) -> float:
    """Gain alone favours a feature with many values. C4.5 makes it pay for its branches."""
    return gain / split_information
