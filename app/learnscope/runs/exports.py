"""A run's steps, curves and data as CSV."""

import io
import math
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from learnscope.base.errors import InputError
from learnscope.base.files import replacing
from learnscope.base.progress import Progress, unwatched
from learnscope.data.dataset import Column
from learnscope.data.edits import as_values
from learnscope.data.prepared import Part
from learnscope.data.tables.cells import spell
from learnscope.models.explanation import Explanation, trace_row
from learnscope.models.learner import Stop, Until
from learnscope.runs.lockstep import advance_together
from learnscope.runs.run import Run, Watcher
from learnscope.runs.spreadsheet import mark_unless_ascii, write_rows

CsvRows = Iterator[Iterable[object]]
CHUNK = 2048


@contextmanager
def writing_csv(path: Path) -> Iterator[TextIO]:
    with replacing(path) as stream:
        text = io.TextIOWrapper(stream, "utf-8", newline="")
        try:
            yield text
        finally:
            text.detach()
        if stream.readable():  # a pipe is not
            mark_unless_ascii(stream)


def write_csv(path: Path, rows: Iterable[Iterable[object]]) -> None:
    with writing_csv(path) as text:
        write_rows(text, rows)


def training_files(run: Run, saved: Path | None = None) -> list[Path]:
    """Where its table may be. A saved run may be used from another folder, or moved with it."""
    source = Path(run.experiment.data.source)
    origin = run.start.prepared.dataset.origin
    places = [source]
    if origin:
        places.append(Path(origin.path))
    if saved:
        places += [saved.parent / source, saved.parent / source.name]
    return places


def check_not_an_input(path: Path, inputs: Iterable[str | Path | None]) -> None:
    if any(name and _is_same_file(Path(name), path) for name in inputs):
        raise InputError(f"That would overwrite {path}, which this run needs. Choose another name.")


def _is_same_file(one: Path, other: Path) -> bool:
    one = Path(os.path.expanduser(one))  # noqa: PTH111 (a saved "~name" may be nobody here)
    try:
        return one.samefile(other)  # which also knows where letter case does not count
    except (OSError, ValueError):
        return "\0" not in str(one) and os.path.realpath(one) == os.path.realpath(other)


def explained(runs: list[Run], steps: int, carry_on: Watcher) -> Iterator[Explanation]:
    """Advance, yielding each step of the first run."""
    run = runs[0]
    first = runs[0].step
    if run.learner.recall(0) is not None:  # far quicker than stopping at every step
        advance_together(runs, steps, Until.DONE, carry_on)
        yield from run.learner.recall(run.step - first) or ()
        return
    for _ in range(steps):
        before = run.step
        stop = advance_together(runs, 1, Until.DONE)
        if run.step > before and (step := run.learner.explain()):
            yield step
        if stop is not Stop.LIMIT or not carry_on(run.step):
            return


def step_rows(steps: Iterable[Explanation]) -> CsvRows:
    for at, step in enumerate(steps):
        columns = trace_row(step)
        if at == 0:
            yield columns.keys()
        yield columns.values()


def past_steps(run: Run, first: int, last: int, progress: Progress) -> Iterator[Explanation]:
    """The steps after `first`, up to `last`, by replaying a copy of the run."""
    twin = Run.resume(run.record())
    if twin.learner.recall(0) is not None:
        twin.seek(last)
        yield from twin.learner.recall(last - first) or ()
        return
    twin.seek(first, progress)
    while twin.step < last:
        expected = twin.step + 1
        step = twin.step_unchanged()
        if twin.snapping or twin.step != expected:
            raise InputError(
                "These steps were saved elsewhere and cannot be replayed exactly here. Export the "
                "curves, or restart the run."
            )
        yield from filter(None, [step])
        progress((twin.step - first) / (last - first))


def curve_rows(run: Run) -> CsvRows:
    """Every point up to the present step. Scores are on the curves' sample of rows."""
    points = run.curve_so_far()
    names = list(dict.fromkeys(name for point in points for name in point.scores))
    yield "step", "samples", *names
    for step, position, scores in points:
        yield step, position, *(scores.get(name, "") for name in names)


def _cell(column: Column, value: float) -> object:
    if math.isnan(value):
        return ""
    if column.categories:
        return column.categories[int(value)]
    return spell(value) if value % 1 == 0 else value  # a fraction is written in full as it is


def data_rows(run: Run, progress: Progress = unwatched) -> CsvRows:
    """Each row in the data's own units, with its label as learned from, its part and its guess."""
    dataset = run.start.prepared.dataset
    points = run.source.points(run.position)
    columns = (*dataset.columns, Column(dataset.label, dataset.classes or None))
    model = run.learner.model()
    # Scripts look for the last two names, so columns that already have them give way.
    names = [f"{c.name} (input)" if c.name in ("part", "prediction") else c.name for c in columns]
    yield *names, "part", "prediction"
    for start in range(0, len(points.ids), CHUNK):
        some = slice(start, start + CHUNK)
        guesses = model.predict(points.inputs[some]).tolist()
        listed = (array[some].tolist() for array in (points.ids, points.labels, points.parts))
        for at, (row_id, label, part, guess) in enumerate(
            zip(*listed, guesses, strict=True), start
        ):
            if run.experiment.data.streams:
                values = [
                    run.source.encoder.decode(points.inputs[at : at + 1], c)[0] for c in (0, 1)
                ]
            elif edit := run.edits.get(row_id):
                under = dataset.values[row_id] if row_id >= 0 else None
                values = as_values([edit], dataset.columns, under)[0].tolist()
            else:
                values = dataset.values[row_id].tolist()
            cells = values if dataset.image else map(_cell, dataset.columns, values)
            yield (
                *cells,
                _cell(columns[-1], label),
                Part(part).name.lower(),
                _cell(columns[-1], guess),
            )
        progress(start / len(points.ids))
