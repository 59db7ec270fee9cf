"""The training rows, and the form in which the split search reads them."""

from functools import cached_property, lru_cache, partial
from typing import NamedTuple

import numpy as np

from learnscope.base.arrays import Bytes, Flags, Floats, Index, Reals
from learnscope.data.prepared import Part
from learnscope.data.source import Source, all_rows
from learnscope.models.trees.ranks import Ranks, ranks_of
from learnscope.models.trees.settings import GrowthSettings

GAIN, GAIN_RATIO, GINI, VARIANCE = range(4)
_CRITERIA = {"gain": GAIN, "gain-ratio": GAIN_RATIO, "gini": GINI}


class Table(NamedTuple):
    """What compiled code knows of the problem. Rows are numbered among the training rows."""

    inputs: Floats
    chosen: Index
    """Where each row is in `inputs`."""
    ranks: Ranks
    is_category: Flags
    labels: Bytes
    """Class numbers. Empty for regression."""
    targets: Floats
    """Measurements. Empty for classes."""
    n_log_n: Floats
    terms: Floats
    """What a class of n rows adds to the sum in an impurity: n·log₂ n, or n² for Gini."""
    criterion: int
    max_depth: int
    min_leaf: int
    gaps_by_gain: bool
    """Whether missing numbers take the branch that gains more, rather than the larger one."""


def as_rows(inputs: Reals) -> Reals:
    """As compiled code takes them. Pixels stay bytes: as float64, MNIST would take 440 MB."""
    return np.require(inputs, np.uint8 if inputs.dtype == np.uint8 else np.float64, ["C", "W"])


def _sorted_column(inputs: Reals, feature: int) -> Floats:
    return np.sort(inputs[:, feature].astype(np.float64))


class Examples:
    """The rows that a tree learns from, and the rules by which it grows. Immutable."""

    def __init__(self, source: Source, settings: GrowthSettings) -> None:
        self.source = source
        self.settings = settings
        self.columns = source.encoder.columns
        self.classes = len(source.classes)
        parts = source.scored(0)
        nothing = all_rows(
            np.zeros((0, len(self.columns))), np.zeros(0, np.int32 if self.classes else np.float64)
        )
        self.rows = parts.get(Part.TRAIN, nothing)
        self.validation = parts.get(Part.VALIDATION)
        self.labels = self.rows.labels[self.rows.chosen]
        self.gaps_by_gain = settings.missing == "gain"
        self._sorted = lru_cache(32)(partial(_sorted_column, self.rows.inputs))

    def __len__(self) -> int:
        return len(self.labels)

    @property
    def ready(self) -> bool:
        return len(self) > 0 and self.classes != 1

    @cached_property
    def has_gaps(self) -> Flags:
        """For each column, whether any row lacks it, be that a training row or not."""
        return np.asarray(np.isnan(self.rows.inputs).any(axis=0))

    def rows_up_to(self, feature: int, threshold: float) -> int:
        """How many of all the rows have at most this value."""
        return int(np.searchsorted(self._sorted(feature), threshold, side="right"))

    @cached_property
    def table(self) -> Table:
        inputs, _, chosen = self.rows
        criterion = _CRITERIA[self.settings.criterion] if self.classes else VARIANCE
        counts = np.arange(len(self) + 1.0)
        n_log_n = counts * np.log2(np.maximum(counts, 1))
        return Table(
            inputs=as_rows(inputs),
            chosen=chosen,
            ranks=ranks_of(inputs, chosen),
            is_category=np.array([column.categories is not None for column in self.columns]),
            labels=(self.labels if self.classes else self.labels[:0]).astype(np.uint8),
            targets=(self.labels[:0] if self.classes else self.labels).astype(np.float64),
            n_log_n=n_log_n,
            terms=counts**2 if criterion == GINI else n_log_n,
            criterion=criterion,
            max_depth=self.settings.max_depth or len(self),
            min_leaf=self.settings.min_leaf,
            gaps_by_gain=self.gaps_by_gain,
        )
