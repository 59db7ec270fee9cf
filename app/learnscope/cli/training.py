"""Training to a limit from the command line: timed, with progress, and safe to interrupt."""

from __future__ import annotations

import signal
import time
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, NamedTuple, TextIO

from learnscope.base.interrupts import deferring_interrupts
from learnscope.cli.progress_bar import progress_bar
from learnscope.models.learner import Until
from learnscope.runs.experiment import Values
from learnscope.runs.exports import explained, step_rows
from learnscope.runs.limits import rehearse, step_limit
from learnscope.runs.lockstep import advance_together
from learnscope.runs.opening import is_link, open_runs
from learnscope.runs.run import Run
from learnscope.runs.spreadsheet import write_rows

if TYPE_CHECKING:
    from learnscope.workbench.app_state import AppState


class Outcome(NamedTuple):
    seconds: float
    interrupted: bool


class Opened(NamedTuple):
    runs: list[Run]
    is_at_its_step: bool = False
    """Whether a link has said how far to train."""
    arrange: Callable[[AppState], object] | None = None
    """Makes a picture show what a link says."""


def open_with_progress(what: str | None, changes: Values) -> Opened:
    if what and is_link(what):
        from learnscope.cli.links import replay_link

        return Opened(*replay_link(what, changes))
    with progress_bar("Reading") as progress:
        return Opened(open_runs(what, changes, progress))


def train_for(
    runs: list[Run], steps: int | None, epochs: int | None = None, trace: TextIO | None = None
) -> Outcome:
    """With neither limit, by each learner's own stopping rule."""
    if steps == 0:
        return Outcome(0.0, interrupted=False)
    timelines: dict[str, list[Run]] = {}
    for run in runs:
        rehearse(run)
        run.seek(run.history.head)  # one that was saved while rewound goes on from its end
        timelines.setdefault(run.experiment.kind.axis, []).append(run)
    began = time.perf_counter()  # finding the limit may take a trial, which is learning too
    limits = [(level, step_limit(level, steps, epochs)) for level in timelines.values()]
    with deferring_interrupts(signal.SIGTERM) as interrupts, progress_bar("Training") as progress:

        def carry_on(first: int, limit: int, step: int) -> bool:
            progress((step - first) / max(limit, 1))
            return not interrupts

        for level, limit in limits:
            watcher = partial(carry_on, level[0].step, limit)
            if trace is not None and level[0] is runs[0]:
                write_rows(trace, step_rows(explained(level, limit, watcher)))
            elif not interrupts:
                advance_together(level, limit, Until.DONE, watcher)
        return Outcome(time.perf_counter() - began, bool(interrupts))
