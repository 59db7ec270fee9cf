"""The training rows, in the form in which compiled code reads them."""

from typing import NamedTuple

import numpy as np

from learnscope.base.arrays import Bytes, Flags, Floats, Index, Reals
from learnscope.base.compiler import inlined
from learnscope.models.trees.kernels.ranks import Ranks


class Table(NamedTuple):
    """Rows are numbered among the training rows."""

    inputs: Floats
    chosen: Index
    """Where each row is in `inputs`."""
    ranks: Ranks
    is_category: Flags
    labels: Bytes
    """Class numbers. Empty for regression."""
    targets: Floats
    """Measurements. Empty for classes."""
    c_log_c: Floats
    terms: Floats
    """What a class of c rows adds to the sum in an impurity: c·log₂ c, or c² for Gini."""
    criterion: int
    max_depth: int
    min_leaf: int
    gaps_by_gain: bool
    """Whether missing numbers take the branch that gains more, rather than the larger one."""


def as_rows(inputs: Reals) -> Reals:
    """As compiled code takes them. Pixels stay bytes: as float64, MNIST would take 440 MB."""
    return np.require(inputs, np.uint8 if inputs.dtype == np.uint8 else np.float64, ["C", "W"])


@inlined
def value_of(table: Table, row: int, feature: int) -> float:
    return float(table.inputs[table.chosen[row], feature])
