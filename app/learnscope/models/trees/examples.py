"""The training rows, and the rules by which a tree grows from them."""

from functools import cached_property, lru_cache, partial

import numpy as np

from learnscope.base.arrays import Flags, Floats, Reals, Targets
from learnscope.data.prepared import Part
from learnscope.data.source import Source, all_rows
from learnscope.models.trees.impurity import GAIN, GAIN_RATIO, GINI, VARIANCE, c_log_c_table
from learnscope.models.trees.kernels.ranks import ranks_of
from learnscope.models.trees.kernels.table import Table, as_rows
from learnscope.models.trees.settings import GrowthSettings

_CRITERIA = {"gain": GAIN, "gain-ratio": GAIN_RATIO, "gini": GINI}


def _sorted_column(inputs: Reals, feature: int) -> Floats:
    return np.sort(inputs[:, feature].astype(np.float64))


class Examples:
    """Immutable."""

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
        self.criterion = _CRITERIA[settings.criterion] if self.classes else VARIANCE
        self.gaps_by_gain = settings.missing == "gain"
        self._sorted = lru_cache(32)(partial(_sorted_column, self.rows.inputs))

    def __len__(self) -> int:
        return len(self.labels)

    @property
    def ready(self) -> bool:
        return len(self) > 0 and self.classes != 1

    @property
    def baseline(self) -> Targets:
        """The answer that needs no tree: the commonest class, or the mean."""
        answer = np.bincount(self.labels).argmax() if self.classes else self.labels.mean()
        return np.asarray(answer, self.labels.dtype)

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
        c_log_c = c_log_c_table(len(self))
        return Table(
            inputs=as_rows(inputs),
            chosen=chosen,
            ranks=ranks_of(inputs, chosen),
            is_category=np.array([column.categories is not None for column in self.columns]),
            labels=(self.labels if self.classes else self.labels[:0]).astype(np.uint8),
            targets=(self.labels[:0] if self.classes else self.labels).astype(np.float64),
            c_log_c=c_log_c,
            terms=np.arange(len(self) + 1.0) ** 2 if self.criterion == GINI else c_log_c,
            criterion=self.criterion,
            max_depth=self.settings.max_depth or len(self),
            min_leaf=self.settings.min_leaf,
            gaps_by_gain=self.gaps_by_gain,
        )
