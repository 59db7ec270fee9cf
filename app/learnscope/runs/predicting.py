"""A trained run's answers for new rows, from a file or from Python."""

from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np

from learnscope.base.arrays import Flags, Floats, Reals, Targets
from learnscope.base.progress import Progress, unwatched
from learnscope.data.images.source import grey_levels
from learnscope.data.tables.cells import spell
from learnscope.data.tables.grid import Grid, read_grid
from learnscope.data.tables.matching import match_columns
from learnscope.data.tables.progress import while_splitting
from learnscope.data.tables.raw_rows import Expected
from learnscope.data.tables.settings import TableSettings
from learnscope.data.tables.wording import naming
from learnscope.runs.exports import CsvRows
from learnscope.runs.run import Run

CHUNK_INPUTS = 1 << 22
"""Inputs encoded at a time, since one-hot inputs can be far larger than the table."""


class NewRows:
    """Rows matched to a run's columns, and read as its own were."""

    def __init__(
        self,
        run: Run,
        rows: Path | Grid,
        reading: TableSettings | None = None,
        progress: Progress = unwatched,
    ) -> None:
        self._run = run
        dataset = run.start.prepared.dataset
        reading = reading or TableSettings()
        trained = _training_reading(run)
        with naming(rows.name if isinstance(rows, Path) else None):
            if isinstance(rows, Path):
                expected = Expected(frozenset(dataset.features), trained)
                rows = read_grid(rows, reading, while_splitting(progress), expected)
            matched = match_columns(rows, dataset, reading, trained, progress)
        self._grid = rows
        self.values = grey_levels(matched.values) if dataset.image else matched.values
        self.notes = list(matched.notes)
        if rows.reading and (note := rows.reading.note_on_sheet(reading)):
            self.notes.append(note)
        self.notes += notes_on_values(run, self.values)

    @property
    def blank(self) -> Flags:
        """For each row of the file, whether it is one of empty cells, and so not in `values`."""
        places = np.array(self._grid.blank_rows, np.intp)
        return np.insert(np.zeros(len(self.values), bool), places, True)

    def with_predictions(self) -> CsvRows:
        """A header, then the file's own text with each row's answer after it."""
        columns = self._grid.columns
        classes = self._run.source.classes
        # Scripts look for `prediction`, so a column that already has that name gives way.
        header = [f"{c.name} (input)" if c.name == "prediction" else c.name for c in columns]
        yield [*header, "prediction"]
        blanks = Counter(self._grid.blank_rows)
        answers = predictions(self._run, self.values).tolist()
        for position, (*cells, answer) in enumerate(
            zip(*self._grid.as_shown(), answers, strict=True)
        ):
            for _ in range(blanks.get(position, 0)):
                yield [""] * (len(columns) + 1)
            yield [*cells, classes[answer] if classes else answer]


def _training_reading(run: Run) -> TableSettings:
    """The settings that its table was read with, whether they were given or found out."""
    given = run.experiment.data
    origin = run.start.prepared.dataset.origin
    if origin is None:
        return given
    return given.model_copy(update={"encoding": origin.encoding, "sheet": origin.sheet})


def predictions(run: Run, values: Reals) -> Targets:
    """Class numbers, or measurements, for rows in the data's own units."""
    return _in_chunks(run, values, run.predict)


def class_scores(run: Run, values: Reals) -> Floats:
    """(rows, classes)."""
    model = run.learner.model()
    source = run.source

    def score(some: Reals) -> Floats:
        return model.scores(source.encoder.encode(some))[:, : len(source.classes)]

    return _in_chunks(run, values, score)


def _in_chunks(run: Run, values: Reals, answer: Callable[[Reals], Reals]) -> Reals:
    step = CHUNK_INPUTS // len(run.source.encoder.names) + 1
    if len(values) <= step:
        return answer(values)
    return np.concatenate([answer(values[at : at + step]) for at in range(0, len(values), step)])


def notes_on_values(run: Run, values: Reals) -> Iterator[str]:
    dataset = run.start.prepared.dataset
    if dataset.image:
        return
    if not run.source.encoder.raw and (missing := np.isnan(values)).any():
        gaps = np.count_nonzero(missing.any(axis=1))
        yield f"Rows with a missing or unknown value, filled as in training: {gaps:,}."
    ranges = dataset.ranges
    if len(values) > 2_000:  # a sample and the extremes tell as much as every row
        sample = values[:: len(values) // 1_000]
        values = np.vstack([sample, np.fmin.reduce(values), np.fmax.reduce(values)])
    far = ranges.far_outside(values)
    if not far.any():
        return
    odd = [at for at in np.flatnonzero(far.any(axis=0)) if dataset.columns[at].categories is None]
    for at in odd[:5]:
        yield (
            f"Column {dataset.columns[at].name!r} holds {spell(values[far[:, at], at][0])}, far "
            f"outside the {spell(ranges.low[at])} to {spell(ranges.high[at])} that the model "
            "knows. Is it in the same units?"
        )
