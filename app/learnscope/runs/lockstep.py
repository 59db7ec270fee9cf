"""Advancing several runs as one, for comparing them."""

from collections.abc import Sequence

from learnscope.models.learner import Stop, Until
from learnscope.runs.run import Run, Watcher


def advance_together(
    runs: Sequence[Run], steps: int, until: Until, carry_on: Watcher | None = None
) -> Stop:
    """Keep runs on one step. They are done when all are; a mistake means one by the first run."""
    end = max(run.step for run in runs) + steps
    if until == Until.MISTAKE and runs[0].status == "learning":
        stops = [runs[0].advance(end - runs[0].step, until)]
    else:
        stops = [run.advance(end - run.step, min(until, Until.DONE), carry_on) for run in runs]
    reached = max(run.step for run in runs)
    for run in runs:
        run.advance(reached - run.step, Until.LIMIT)
    return Stop.LIMIT if Stop.LIMIT in stops else stops[0]
