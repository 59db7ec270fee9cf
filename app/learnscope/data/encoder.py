"""From a table's own units to a learner's inputs, and back.

    a number    becomes  (value − centre) / spread, with a missing value filled by the mean
    a category  becomes  one input for each category: 1 for its own, else 0; all 0 if missing

The encoder is fitted on training rows only, so test rows leak nothing into it.
"""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from learnscope.base.arrays import Floats, Index
from learnscope.data.dataset import Column, Dataset


@dataclass(frozen=True, eq=False)
class Encoder:
    columns: tuple[Column, ...]
    typical: Floats
    """Each input's training mean, in the data's own units."""
    centre: Floats
    spread: Floats

    @classmethod
    def fit(cls, dataset: Dataset, train: Index, *, scale: bool, centre: bool) -> Encoder:
        """Centring needs a bias to undo it, so learners without one ask only for scaling."""
        typical: list[float] = []
        centres: list[float] = []
        spreads: list[float] = []
        for column, cells in zip(dataset.columns, dataset.values.T, strict=True):
            known = cells[train]
            known = known[~np.isnan(known)]
            if column.categories is not None:
                counts = np.bincount(known.astype(np.intp), minlength=column.width)
                typical.extend(counts / max(len(train), 1))
                centres += [0.0] * column.width
                spreads += [1.0] * column.width
                continue
            mean = float(known.mean()) if len(known) else 0.0
            # Rounding gives a constant column a tiny deviation, which must not be blown up.
            varies = scale and len(known) > 0 and known.min() < known.max()
            typical.append(mean)
            centres.append(mean if scale and centre else 0.0)
            spreads.append((float(known.std()) if varies else 0.0) or 1.0)
        return cls(dataset.columns, np.array(typical), np.array(centres), np.array(spreads))

    @cached_property
    def slots(self) -> tuple[slice, ...]:
        """Which inputs each column becomes."""
        ends = np.cumsum([column.width for column in self.columns]).tolist()
        return tuple(slice(end - c.width, end) for c, end in zip(self.columns, ends, strict=True))

    @cached_property
    def names(self) -> tuple[str, ...]:
        """A name for each input."""
        names: list[str] = []
        for column in self.columns:
            if column.categories is None:
                names.append(column.name)
            else:
                names.extend(f"{column.name}={category}" for category in column.categories)
        return tuple(names)

    @cached_property
    def scales(self) -> bool:
        return bool(self.centre.any() or (self.spread != 1).any())

    def encode(self, values: Floats) -> Floats:
        """(rows, columns) to (rows, inputs). May return `values` itself if nothing changes."""
        inputs = np.ascontiguousarray(self._one_hot(values), np.float64)
        missing = np.isnan(inputs)
        if missing.any():
            inputs = np.where(missing, self.typical, inputs)
        if self.scales:
            inputs = inputs - self.centre
            inputs /= self.spread
        return inputs

    def _one_hot(self, values: Floats) -> Floats:
        if all(column.categories is None for column in self.columns):
            return values
        inputs = np.empty((len(values), len(self.names)))
        for column, slot, cells in zip(self.columns, self.slots, values.T, strict=True):
            is_number = column.categories is None
            inputs[:, slot] = cells[:, None] if is_number else cells[:, None] == range(column.width)
        return inputs

    def decode(self, inputs: Floats, column: int) -> Floats:
        """One column in its own units, as filled. A missing category comes back as −1."""
        slot = self.slots[column]
        if self.columns[column].categories is None:
            raw: Floats = inputs[:, slot.start] * self.spread[slot.start] + self.centre[slot.start]
            return raw
        return inputs[:, slot] @ np.arange(1.0, slot.stop - slot.start + 1) - 1

    def weights_to_raw(self, weights: Floats) -> Floats:
        """Weights (bias last) that give the same sums on unscaled values."""
        slopes = weights[:, :-1] / self.spread
        return np.column_stack([slopes, weights[:, -1] - slopes @ self.centre])

    def weights_from_raw(self, weights: Floats) -> Floats:
        slopes = weights[:, :-1]
        return np.column_stack([slopes * self.spread, weights[:, -1] + slopes @ self.centre])
