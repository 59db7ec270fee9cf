"""Advancing several runs as one, for comparing them."""

from collections.abc import Sequence

from learnscope.models.learner import Stop, Until
from learnscope.runs.run import Run, Watcher


def advance_together(
    runs: Sequence[Run], steps: int, until: Until, carry_on: Watcher | None = None
) -> Stop:
    """The first run that has something to learn takes the steps, and the others keep level with
    it by samples seen. They are done when all are."""
    if len({run.experiment.kind.axis for run in runs}) > 1:  # each keeps its own timeline
        stops = [run.advance(steps, until, carry_on) for run in runs]
        return Stop.LIMIT if Stop.LIMIT in stops else stops[0]
    able = ("learning",) if until >= Until.DONE else ("learning", "converged")
    while True:
        willing = [run for run in runs if run.status in able] or runs
        # One that diverged, and has been rescued, first makes up the ground that it lost.
        behind = (
            run
            for run in willing
            if run.learner.steps_within(willing[0].position - run.position) > 0
        )
        leader = next(behind, willing[0])
        before = leader.step
        stop = leader.advance(steps, until, carry_on)
        for run in runs:
            if run is not leader and run.position < leader.position:
                run.follow(leader.position, beyond_head=True)
        steps -= leader.step - before
        if stop in (Stop.LIMIT, Stop.MISTAKE) or not any(run.status in able for run in runs):
            return stop
