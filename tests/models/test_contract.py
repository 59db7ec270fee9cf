"""Every learner of our own keeps the contract that plug-ins are given."""

import pytest
from builders import run_of

from learnscope.models.explanation import trace_row
from learnscope.models.learner import Until
from learnscope.models.registry import BUILT_IN
from learnscope.testing import checks_for


@pytest.mark.parametrize("check", [c for kind in BUILT_IN for c in checks_for(kind)], ids=str)
def test_the_contract(check):
    check()


@pytest.mark.parametrize("source", ["line", "moons", "penguins"])
@pytest.mark.parametrize("kind", BUILT_IN)
def test_a_doctored_snapshot_is_refused_or_can_be_explained(kind, source):
    run = run_of(model_kind=kind, data_source=source)
    run.advance(2, Until.LIMIT)
    learner, sound, refused = run.learner, run.learner.snapshot(), 0
    assert learner.accepts(sound)
    for name in sound.keys() & {"tally", "taken_with", "counts", "steps"}:
        for at in range(7, sound[name].nbytes, 8):  # the top byte of each number
            spoiled = sound[name].copy()
            spoiled.view("u1")[at] = 255
            if learner.accepts(snapshot := {**sound, name: spoiled}):
                learner.restore(snapshot)
                assert trace_row(learner.explain())
            else:
                refused += 1
    assert refused
