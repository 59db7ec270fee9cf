"""A trained run's answers for the rows of another table."""

from itertools import chain
from pathlib import Path

import numpy as np

from learnscope.base.arrays import Reals
from learnscope.base.progress import Progress, unwatched
from learnscope.data.dataset import Dataset
from learnscope.data.images.source import grey_levels
from learnscope.data.tables.matching import read_for_model
from learnscope.data.tables.settings import TableSettings
from learnscope.data.tables.table import spell
from learnscope.runs.exports import Rows
from learnscope.runs.run import Run

CHUNK = 16_384
"""Rows encoded at a time, since one-hot inputs can be far larger than the table."""
FAR = 5
"""A value this many times the range of its column beyond that range is probably in other units."""


class NewRows:
    """A file's rows, matched to a run's columns."""

    def __init__(
        self, run: Run, path: Path, reading: TableSettings | None, progress: Progress = unwatched
    ) -> None:
        dataset = run.start.prepared.dataset
        self._run, self._matched = run, read_for_model(path, dataset.columns, progress, reading)
        values, self.notes = self._matched.values, list(self._matched.notes)
        self.values = grey_levels(values) if dataset.image else values
        if not run.source.encoder.raw and (gaps := int(np.isnan(values).any(axis=1).sum())):
            self.notes.append(
                f"Rows with a missing or unknown value, filled as in training: {gaps:,}."
            )
        if len(dataset) and not dataset.image:
            self.notes += _far_outside(dataset, values)

    def with_predictions(self) -> Rows:
        """A header, then the file's own text with each row's answer after it."""
        run, matched, classes = self._run, self._matched, self._run.source.classes
        chunks = (self.values[at : at + CHUNK] for at in range(0, len(self.values), CHUNK))
        answers = (answer for chunk in chunks for answer in run.predict(chunk).tolist())
        names = (classes[label] for label in answers) if classes else answers
        # Scripts look for `prediction`, so a column that already has that name gives way.
        header = [f"{name} (input)" if name == "prediction" else name for name in matched.header]
        rows = ([*row, name] for row, name in zip(matched.rows(), names, strict=True))
        return chain([[*header, "prediction"]], rows)


def _far_outside(dataset: Dataset, values: Reals) -> list[str]:
    lows, highs = np.fmin.reduce(dataset.values), np.fmax.reduce(dataset.values)
    notes = []
    for column, cells, low, high in zip(dataset.columns, values.T, lows, highs, strict=True):
        far = cells[np.abs(cells - (low + high) / 2) > (FAR + 0.5) * (high - low)]
        if column.categories is None and high > low and len(far):
            notes.append(
                f"Column {column.name!r} holds {spell(far[0])}, far outside the {spell(low)} to "
                f"{spell(high)} that the model knows. Is it in the same units?"
            )
    return notes[:5]
