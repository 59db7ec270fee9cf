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
    willing = list(runs)
    while True:
        # One that diverged, and has been rescued, first makes up the ground that it lost.
        ahead = willing[0].position
        leader = next(
            (r for r in willing if r.learner.steps_within(ahead - r.position) > 0), willing[0]
        )
        before = leader.step
        stop = leader.advance(steps, until, carry_on)
        steps -= leader.step - before
        for run in runs:
            if run is not leader and run.position < leader.position:
                run.follow(leader.position, beyond_head=True)
        if leader.step > before:  # following may have given the others something to learn
            willing = list(runs)
        willing.remove(leader)
        if stop in (Stop.LIMIT, Stop.MISTAKE) or not willing:
            return stop
