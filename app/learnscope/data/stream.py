"""Endless random points, labelled by the target line."""

from collections.abc import Mapping

import numpy as np

from learnscope.data.catalogue import STREAM_WINDOW
from learnscope.data.edits import Row
from learnscope.data.generators import side_of_line, uniform
from learnscope.data.prepared import Part, Prepared
from learnscope.data.randomness import Purpose, random_for
from learnscope.data.settings import DataSettings
from learnscope.data.source import BLOCK, Points, Rows, Source, all_rows, mislabel


class Stream(Source):
    epoch = None

    def __init__(
        self, prepared: Prepared, settings: DataSettings, seed: int, typed: Mapping[int, Row]
    ) -> None:
        super().__init__(prepared, typed)
        self._settings = settings
        self._seed = seed
        self._blocks: dict[int, Rows] = {}

    def _block(self, number: int) -> Rows:
        if number not in self._blocks:
            line = self._settings
            points = uniform(random_for(self._seed, Purpose.POINTS, number), BLOCK)
            labels = side_of_line(points, line.slope, line.intercept)
            labels = mislabel(labels, 2, line.label_noise, self._seed, number)
            inputs = self.encoder.encode(points)
            for position, typed in self._typed.items():
                if position // BLOCK == number:
                    inputs[position % BLOCK] = typed.inputs[0]
                    labels[position % BLOCK] = typed.labels[0]
            # The newest points may straddle two blocks; no others are needed again soon.
            self._blocks = {n: rows for n, rows in self._blocks.items() if abs(n - number) == 1}
            self._blocks[number] = all_rows(inputs, labels)
        return self._blocks[number]

    def _upcoming(self, position: int) -> Rows:
        inputs, labels, chosen = self._block(position // BLOCK)
        return Rows(inputs, labels, chosen[position % BLOCK :])

    def _between(self, start: int, stop: int) -> Rows:
        inputs, labels, chosen = self._upcoming(start)
        if len(chosen) >= stop - start:
            return Rows(inputs, labels, chosen[: stop - start])
        rest = self._between(start + len(chosen), stop)
        return all_rows(
            np.concatenate([inputs[chosen], rest.inputs[rest.chosen]]),
            np.concatenate([labels[chosen], rest.labels[rest.chosen]]),
        )

    def points(self, position: int) -> Points:
        start = max(position - STREAM_WINDOW, 0)
        inputs, labels, chosen = self._between(start, position)
        parts = np.zeros(len(chosen), np.uint8)
        return Points(
            inputs[chosen], labels[chosen], parts, np.arange(start, position, dtype=np.int64)
        )

    def scored(self, position: int, limit: int | None = None) -> Mapping[Part, Rows]:
        """The newest points. Before there are any, the first ones to come."""
        start = max(position - STREAM_WINDOW, 0)
        return {Part.TRAIN: self._between(start, position or STREAM_WINDOW)}
