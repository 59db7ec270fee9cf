"""What a piece of work would cost to redo.

It is worked out from the run rather than timed, so that waiting for the compiler, or watching at
one step a frame, counts for nothing. The rates are rough, and serve only to rank work.
"""

import math
from collections.abc import Hashable

from learnscope.data.prepared import Part
from learnscope.runs.events import Change, EditRows
from learnscope.runs.run import Record, Run

SECONDS_PER_MULTIPLICATION = 5e-11
SECONDS_PER_COMPARISON = 2e-9
SECONDS_TO_SET_UP = 60.0
SECONDS_PER_ACT = 2.0
"""For a person: to begin again on work done by hand, and then for each point or typed step."""


def training_seconds(run: Run, record: Record) -> float:
    """To reach its furthest step again. `record` is the run's own, just taken."""
    head = record.history.checkpoints[-1]
    cost = run.learner.model(None if run.step == head.step else head.snapshot).cost
    if run.experiment.kind.counts_samples:
        return head.position * cost * SECONDS_PER_MULTIPLICATION
    # Any other learner takes every row through its whole model, trying several features as it goes.
    prepared = run.start.prepared
    rows = len(prepared.rows[Part.TRAIN])
    features = len(prepared.dataset.columns)
    return rows * cost * math.sqrt(features) * SECONDS_PER_COMPARISON if head.step else 0.0


def hand_seconds(acts: int) -> float:
    return SECONDS_TO_SET_UP + acts * SECONDS_PER_ACT if acts else 0.0


def typed_steps(run: Run) -> dict[Hashable, object]:
    """The weights, samples and splits that the user gave, by their place in the run."""
    typed: dict[Hashable, object] = {
        (step, type(event)): event
        for step, event in run.history.events
        if not isinstance(event, Change | EditRows)
    }
    if weights := run.start.experiment.given.get("model.weights"):
        typed["starting weights"] = weights
    return typed
