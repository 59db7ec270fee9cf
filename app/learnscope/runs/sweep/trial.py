"""One run of a sweep, as a worker carries it out."""

import time
from dataclasses import dataclass
from functools import cache

import numba

from learnscope.runs.drawn_points import with_points
from learnscope.runs.limits import rehearse, step_limit
from learnscope.runs.report import report
from learnscope.runs.run import Run
from learnscope.runs.sweep.shared_data import Recipe, Supply, start_from

Result = dict[str, str]
"""A run's scalar results by name, as cells."""


@dataclass(frozen=True)
class Trial:
    cells: tuple[str, ...]
    """Its values of the varied keys."""
    seed: int
    recipe: Recipe
    reading: str
    """Names its supply of data."""
    form: str
    """Trials of one form need the same compiled code, and are valid or invalid together."""
    points: object
    """Those that an experiment file has drawn on the data."""
    steps: int | None
    epochs: int | None

    def open(self, supply: Supply) -> Run:
        """The run at step 0."""
        start = start_from(supply, self.recipe.experiment(seed=self.seed))
        return Run(with_points(start, self.points))


_rehearsed: set[str] = set()


def carry_out(trial: Trial, supply: Supply) -> Result:
    """What `learnscope train` would do. For worker processes only."""
    _keep_to_one_thread()
    run = trial.open(supply)
    if 0 not in (trial.steps, trial.epochs) and trial.form not in _rehearsed:
        rehearse(run)
        _rehearsed.add(trial.form)
    began = time.perf_counter()
    run.advance(step_limit([run], trial.steps, trial.epochs))
    result = report(run, time.perf_counter() - began, whole=False)
    return {
        name: "" if value is None else str(value)
        for name, value in result.items()
        if not isinstance(value, list | dict)
    }


@cache
def _keep_to_one_thread() -> None:
    """The other cores have runs of their own. Threads never change a result."""
    numba.config.NUMBA_NUM_THREADS = 1
