"""Training to a limit from the command line: timed, with progress, and safe to interrupt."""

import signal
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import NamedTuple, TextIO

import numpy as np

from learnscope.base.errors import InputError
from learnscope.cli.progress_bar import progress_bar
from learnscope.models.learner import Explanation, Stop, Until
from learnscope.runs.experiment import Values
from learnscope.runs.limits import rehearse, step_limit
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


def train_for(
    runs: list[Run], steps: int | None, epochs: int | None = None, trace: TextIO | None = None
) -> Outcome:
    """With neither limit, by each learner's own stopping rule."""
    timelines: dict[str, list[Run]] = {}
    for run in runs if steps != 0 else ():
        rehearse(run)
        run.seek(run.history.head)  # one that was saved while rewound goes on from its end
        timelines.setdefault(run.experiment.kind.axis, []).append(run)
    limits = [(level, step_limit(level, steps, epochs)) for level in timelines.values()]
    with _deferring_interrupts() as interrupts, progress_bar("Training") as progress:

        def carry_on(first: int, limit: int, step: int) -> bool:
            progress((step - first) / max(limit, 1))
            return not interrupts

        began = time.perf_counter()
        for level, limit in limits:
            watcher = partial(carry_on, level[0].step, limit)
            if trace is not None and level[0] is runs[0]:
                write_rows(trace, _table(_explained(level, limit, watcher)))
            elif not interrupts:
                advance_together(level, limit, Until.DONE, watcher)
        return Outcome(time.perf_counter() - began, bool(interrupts))


def _explained(runs: list[Run], steps: int, carry_on: Watcher) -> Iterator[Explanation]:
    """Each step of the first run."""
    run, first = runs[0], runs[0].step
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


def _table(steps: Iterable[Explanation]) -> Iterator[Iterable[object]]:
    for at, step in enumerate(steps):
        columns = step.columns()
        if at == 0:
            yield columns.keys()
        yield columns.values()
