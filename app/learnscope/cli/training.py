"""Training to a limit from the command line: timed, with progress, and safe to interrupt."""

import signal
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import NamedTuple, TextIO

import numpy as np

from learnscope.base.errors import InputError
from learnscope.cli.progress_bar import progress_bar
from learnscope.models.learner import Stop, Until
from learnscope.runs.experiment import Values
from learnscope.runs.lockstep import advance_together
from learnscope.runs.opening import open_runs
from learnscope.runs.run import Run, Watcher
from learnscope.runs.spreadsheet import write_rows
from learnscope.runs.start import start_on


class Outcome(NamedTuple):
    seconds: float
    interrupted: bool


def open_with_progress(what: str | None, changes: Values) -> list[Run]:
    with progress_bar("Reading") as progress:
        return open_runs(what, changes, progress)


def step_limit(runs: list[Run], steps: int | None, epochs: int | None) -> int:
    run = runs[0]
    if steps is not None and epochs is not None:
        raise InputError("Give --steps or --epochs, not both.")
    if epochs is None:
        limits = (r.learner.steps_within(r.experiment.kind.limit(r.source.epoch)) for r in runs)
        return min(limits) if steps is None else steps
    if run.experiment.kind.axis != "sample":
        raise InputError(f"A {run.experiment.kind.title.lower()} has no epochs. Use --steps.")
    if run.source.epoch is None:
        raise InputError(
            "A stream has no epochs. Use --steps, or fix a set with --set data.points=100."
        )
    return run.learner.steps_within(epochs * run.source.epoch)


@contextmanager
def _deferring_interrupts() -> Iterator[list[int]]:
    """Ctrl-C is noted, and acted on between steps, where the state is whole."""
    received: list[int] = []
    kinds = (signal.SIGINT, signal.SIGTERM)
    before = [signal.signal(kind, lambda number, _: received.append(number)) for kind in kinds]
    try:
        yield received
    finally:
        for kind, handler in zip(kinds, before, strict=True):
            signal.signal(kind, handler)


def _rehearse(run: Run) -> None:
    """On a few rows, so that any compiling is over before the clock starts."""
    dataset = run.start.prepared.dataset
    rows = np.random.default_rng(0).integers(len(dataset), size=64) if len(dataset) else slice(0)
    few = replace(dataset, values=dataset.values[rows], labels=dataset.labels[rows])
    Run(start_on(run.start.experiment, few)).advance(2, Until.LIMIT)


def train_for(runs: list[Run], steps: int, trace: TextIO | None = None) -> Outcome:
    for run in runs if steps else ():
        _rehearse(run)
    for run in runs if steps else ():  # one that was saved while rewound goes on from its end
        run.seek(run.history.head)
    first = runs[0].step
    with _deferring_interrupts() as interrupts, progress_bar("Training") as progress:

        def carry_on(step: int) -> bool:
            progress((step - first) / max(steps, 1))
            return not interrupts

        began = time.perf_counter()
        if trace is None:
            advance_together(runs, steps, Until.DONE, carry_on)
        else:
            write_rows(trace, _traced(runs, steps, carry_on))
        return Outcome(time.perf_counter() - began, bool(interrupts))


def _traced(runs: list[Run], steps: int, carry_on: Watcher) -> Iterator[Iterable[object]]:
    """A header, then a row for each step of the first run."""
    run = runs[0]
    for taken in range(steps):
        before = run.step
        stop = advance_together(runs, 1, Until.DONE)
        if run.step > before and (step := run.learner.explain()):
            columns = step.columns()
            if taken == 0:
                yield columns.keys()
            yield columns.values()
        if stop is not Stop.LIMIT or not carry_on(run.step):
            return
