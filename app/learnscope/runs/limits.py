"""How far to train when nobody is watching."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from learnscope.base.errors import InputError
from learnscope.models.learner import Until
from learnscope.runs.run import Run
from learnscope.runs.start import start_on


def _samples_unasked(run: Run) -> int:
    while run.learner.look_ahead():
        pass
    planned = run.learner.planned
    if planned is None:
        return run.experiment.kind.limit(run.source.epoch)
    # A plan that has been carried out is carried out again, as other learners' limits are.
    return planned - run.position if run.position < planned else planned


def step_limit(runs: Sequence[Run], steps: int | None, epochs: int | None) -> int:
    """For runs that share a timeline, in steps of the first. With neither, their stopping rule."""
    run = runs[0]
    kind = runs[0].experiment.kind
    if steps is not None and epochs is not None:
        raise InputError("Give --steps or --epochs, not both.")
    if steps is not None:
        return steps
    if epochs is None:
        limit = min(map(_samples_unasked, runs))
        return run.learner.steps_within(limit) if kind.counts_samples else limit
    if not kind.counts_samples:
        raise InputError(f"A {kind.title.lower()} has no epochs. Use --steps.")
    if run.source.epoch is None:
        raise InputError(
            "A stream has no epochs. Use --steps, or fix a set with --set data.points=100."
        )
    return run.learner.steps_within(epochs * run.source.epoch)


def rehearse(run: Run) -> None:
    """On a few rows, so that any compiling is over before a clock starts."""
    dataset = run.start.prepared.dataset
    rows = np.random.default_rng(0).integers(len(dataset), size=64) if len(dataset) else slice(0)
    few = replace(dataset, values=dataset.values[rows], labels=dataset.labels[rows], test_from=None)
    Run(start_on(run.start.experiment, few)).advance(2, Until.LIMIT)
