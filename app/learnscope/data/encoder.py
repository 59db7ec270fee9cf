"""From a table's own units to a learner's inputs, and back.

    a number    becomes  (value − centre) / spread, with a missing value filled by the mean
    a category  becomes  one input for each category: 1 for its own, else 0; all 0 if missing

The encoder is fitted on training rows only, so test rows leak nothing into it.
"""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate

import numpy as np

from learnscope.base.arrays import Floats, Index, Reals, Targets
from learnscope.data.dataset import Column, Dataset

ROUNDING = 2.0**-46
"""How far, as a share of its size, a number may drift in some sums and a spreadsheet's export."""


def _are_whole(numbers: Floats) -> bool:
    return bool((numbers == np.rint(numbers)).all())


def _differ_by_rounding(known: Floats) -> bool:
    """Whether these are all one number, worked out in different ways, as 0.1 + 0.2 and 0.3 are."""
    size = np.abs(known).max()
    # A sum that should cancel leaves a few binary digits, where a tiny measurement has them all.
    if size < ROUNDING and _are_whole(known * 2.0**64):
        return True
    if np.ptp(known) > ROUNDING * size:
        return False
    # Whole numbers, such as timestamps, are exact up to here, so their differences are real.
    return size > 2**53 or not _are_whole(known)


def _spread_of(known: Floats) -> float:
    """The standard deviation, unless dividing by it would only magnify rounding errors."""
    if known.min() == known.max():
        return 1.0
    if _differ_by_rounding(known):
        return max(float(np.abs(known).max()), 1.0)
    return float(known.std()) or 1.0


def _scaling(known: Floats, centre: bool) -> tuple[float, float]:
    if not len(known):
        return 0.0, 1.0
    return float(known.mean()) if centre else 0.0, _spread_of(known)


@dataclass(frozen=True, eq=False)
class Encoder:
    columns: tuple[Column, ...]
    typical: Floats
    """Each input's training mean (or commonest category, if `raw`), in the data's own units."""
    centre: Floats
    spread: Floats
    target: Floats
    """The centre and spread of a label that is a measurement. 0 and 1 for classes."""

    raw: bool = False
    """For learners that take columns as they are: category codes, NaN and all."""

    @classmethod
    def fit(
        cls, dataset: Dataset, train: Index, *, scale: bool, centre: bool, raw: bool = False
    ) -> Encoder:
        """Centring needs a bias to undo it, so learners without one ask only for scaling."""
        scale = scale and not raw
        if dataset.image:  # 0 to 1, with no centring: blank stays 0, and rare ink is not blown up
            blank = np.zeros(len(dataset.columns))
            greys = blank + (255 if scale else 1)
            return cls(dataset.columns, blank, blank.copy(), greys, np.array([0.0, 1.0]), raw)
        typical: list[float] = []
        centres: list[float] = []
        spreads: list[float] = []
        for column, cells in zip(dataset.columns, dataset.values.T, strict=True):
            known = cells[train]
            known = known[~np.isnan(known)]
            if column.categories is not None:
                counts = np.bincount(known.astype(np.intp), minlength=column.width)
                if raw:
                    typical.append(int(counts.argmax()))
                    centres.append(0.0)
                    spreads.append(1.0)
                    continue
                typical.extend(counts / max(len(train), 1))
                centres += [0.0] * column.width
                spreads += [1.0] * column.width
                continue
            middle, spread = _scaling(known, centre) if scale else (0.0, 1.0)
            # Clipped, or rounding could fill a constant column's gaps with a different number.
            typical.append(
                float(np.clip(known.mean(), known.min(), known.max())) if len(known) else 0.0
            )
            centres.append(middle)
            spreads.append(spread)
        target = (0.0, 1.0)
        if scale and not dataset.classes:
            target = _scaling(dataset.labels[train], centre)
        means, middles, sizes = np.array([typical, centres, spreads], np.float64)
        return cls(dataset.columns, means, middles, sizes, np.array(target), raw)

    @cached_property
    def slots(self) -> tuple[slice, ...]:
        """Which inputs each column becomes."""
        widths = [1 if self.raw else column.width for column in self.columns]
        return tuple(
            slice(end - width, end) for width, end in zip(widths, accumulate(widths), strict=True)
        )

    @cached_property
    def names(self) -> tuple[str, ...]:
        """A name for each input."""
        names: list[str] = []
        for column in self.columns:
            if column.categories is None or self.raw:
                names.append(column.name)
            else:
                names.extend(f"{column.name}={category}" for category in column.categories)
        return tuple(names)

    @cached_property
    def scales(self) -> bool:
        return bool(self.centre.any() or (self.spread != 1).any())

    def encode(self, values: Reals) -> Reals:
        """(rows, columns) to (rows, inputs). May return `values` itself if nothing changes."""
        if values.dtype == np.uint8:  # pixels, which would be eight times the size as float64
            return values if self.raw else np.divide(values, self.spread, dtype=np.float32)
        if self.raw:
            return np.ascontiguousarray(values, np.float64)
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
        if self.raw:
            fill = self.typical[column] if self.columns[column].categories is None else -1
            return np.nan_to_num(inputs[:, column], nan=fill)
        if self.columns[column].categories is None:
            raw: Floats = inputs[:, slot.start] * self.spread[slot.start] + self.centre[slot.start]
            return raw
        return inputs[:, slot] @ np.arange(1.0, slot.stop - slot.start + 1) - 1

    def encode_targets(self, labels: Targets) -> Floats:
        return np.asarray((labels - self.target[0]) / self.target[1], np.float64)

    def decode_targets(self, outputs: Floats) -> Floats:
        return np.asarray(outputs * self.target[1] + self.target[0])

    def weights_to_raw(self, weights: Floats) -> Floats:
        """Weights (bias last) that give the same sums on unscaled values."""
        slopes = weights[:, :-1] / self.spread
        return np.column_stack([slopes, weights[:, -1] - slopes @ self.centre])

    def weights_from_raw(self, weights: Floats) -> Floats:
        slopes = weights[:, :-1]
        return np.column_stack([slopes * self.spread, weights[:, -1] + slopes @ self.centre])
