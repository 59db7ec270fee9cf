"""A dataset with the user's edits, visited over and over."""

from collections.abc import Mapping
from copy import copy
from functools import cached_property
from typing import Self

import numpy as np

from learnscope.base.arrays import Index
from learnscope.data.edits import Edits, Row, as_values
from learnscope.data.generators import side_of_line
from learnscope.data.prepared import Part, Prepared, rows_by_part
from learnscope.data.randomness import Purpose, random_for
from learnscope.data.settings import DataSettings
from learnscope.data.shuffling import shuffle_passes
from learnscope.data.source import BLOCK, Points, Rows, Source, all_rows, mislabel


class FixedSet(Source):
    def __init__(
        self,
        prepared: Prepared,
        settings: DataSettings,
        seed: int,
        typed: Mapping[int, Row],
        edits: Edits,
        shuffled: bool,
    ) -> None:
        super().__init__(prepared, typed)
        self._seed = seed
        self._order_seed = seed
        self._shuffled = shuffled
        labels = prepared.dataset.labels
        if settings.source == "line":
            labels = side_of_line(prepared.dataset.values, settings.slope, settings.intercept)
        self._labels = mislabel(labels, len(self.classes), settings.label_noise, seed)
        self._inputs = prepared.inputs
        self._parts = prepared.parts
        self._rows = prepared.rows
        if edits:
            self._apply(edits, prepared)
        self.epoch = len(self._rows[Part.TRAIN])
        self._order: tuple[int, Index] | None = None
        self._samples: dict[int | None, dict[Part, Rows]] = {}

    def _apply(self, edits: Edits, prepared: Prepared) -> None:
        """Moved rows stay in their part; drawn rows join the end of the training rows."""
        moved = {row_id: row for row_id, row in edits.items() if row and row_id >= 0}
        features = set(prepared.dataset.features)  # a row drawn on other features must wait
        drawn = {
            i: row for i, row in edits.items() if row and i < 0 and features & row.cells.keys()
        }
        columns = self.encoder.columns
        encode = self.encoder.encode
        inputs = np.concatenate([self._inputs, encode(as_values(drawn.values(), columns))])
        labels = np.append(
            self._labels, np.array([r.label for r in drawn.values()], self._labels.dtype)
        )
        parts = np.append(self._parts, np.zeros(len(drawn), np.uint8))
        ids = np.append(np.arange(len(self._labels)), np.array(list(drawn), np.int64))
        at = list(moved)
        inputs[at] = encode(as_values(moved.values(), columns, prepared.dataset.values[at]))
        labels[at] = [row.label for row in moved.values()]
        if erased := [row_id for row_id, row in edits.items() if row is None and row_id >= 0]:
            inputs = np.delete(inputs, erased, axis=0)
            labels = np.delete(labels, erased)
            parts = np.delete(parts, erased)
            ids = np.delete(ids, erased)
        self._inputs = inputs
        self._labels = labels
        self._parts = parts
        self._rows = rows_by_part(parts)
        self._points = Points(inputs, labels, parts, ids)

    @cached_property
    def _points(self) -> Points:
        return Points(self._inputs, self._labels, self._parts, np.arange(len(self._labels)))

    def points(self, position: int) -> Points:
        return self._points

    def reordered(self, seed: int) -> Self:
        twin = copy(self)
        twin._order_seed = seed
        twin._order = None
        return twin

    def _upcoming(self, position: int) -> Rows:
        train = self._rows[Part.TRAIN]
        epochs = max(BLOCK // len(train), 1)  # a block is a whole number of epochs
        block, offset = divmod(position, epochs * len(train))
        if self._order is None or (self._shuffled and self._order[0] != block):
            order = np.tile(train, epochs) if epochs > 1 else train
            if self._shuffled:
                random = random_for(self._order_seed, Purpose.ORDER, block)
                order = order.copy()
                shuffle_passes(order, len(train), random)
            self._order = block, order
        return Rows(self._inputs, self._labels, self._order[1][offset:])

    def scored(self, position: int, limit: int | None = None) -> Mapping[Part, Rows]:
        if limit not in self._samples:
            self._samples[limit] = {
                part: self._sample(rows, limit) for part, rows in self._rows.items() if len(rows)
            }
        return self._samples[limit]

    def _sample(self, rows: Index, limit: int | None) -> Rows:
        if limit is not None and len(rows) > limit:
            picks = random_for(self._seed, Purpose.SAMPLE).choice(len(rows), limit, replace=False)
            # Gathered once, so that each scoring reads a few cache lines in order.
            return all_rows(self._inputs[rows[picks]], self._labels[rows[picks]])
        return Rows(self._inputs, self._labels, rows)
