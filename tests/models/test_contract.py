"""What every learner in the registry must do, on every kind of source."""

import json
import statistics

import pytest
from builders import run_of, state_of

from learnscope.models.explanation import trace_row
from learnscope.models.learner import Until
from learnscope.models.registry import BUILT_IN
from learnscope.runs.report import report

SOURCES = [{}, {"data_source": "moons"}, {"data_source": "penguins"}]


@pytest.fixture(
    params=[{"model_kind": kind} | source for kind in BUILT_IN for source in SOURCES], ids=str
)
def make(request):
    return lambda: run_of(**request.param)


def test_one_long_advance_equals_many_short_ones(make):
    long, short = make(), make()
    long.advance(1000, Until.LIMIT)
    for _ in range(1000):
        short.advance(1, Until.LIMIT)
    assert state_of(long) == state_of(short)
    assert trace_row(long.learner.explain()) == trace_row(short.learner.explain())


def test_it_stops_at_the_same_step_however_it_is_driven(make):
    long, short = make(), make()
    long.advance(3000)
    for _ in range(3000 // 6):
        short.advance(6)
    assert state_of(long) == state_of(short)


def test_a_snapshot_is_the_whole_state(make):
    run, other = make(), make()
    run.advance(150 if run.experiment.kind.axis == "sample" else 3, Until.LIMIT)
    other.learner.restore(run.learner.snapshot())
    run.advance(150, Until.LIMIT), other.learner.advance(150, Until.LIMIT)
    assert state_of(run)[1] == state_of(other)[1]


def test_a_doctored_snapshot_is_refused_or_can_be_explained(make):
    run = make()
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


def test_models_and_explanations_do_not_change_afterwards(make):
    run = make()
    run.advance(2, Until.LIMIT)
    inputs, model, step = run.start.prepared.inputs, run.learner.model(), run.learner.explain()
    before = model.predict(inputs).tolist(), trace_row(step)
    run.advance(2000, Until.LIMIT)
    assert (model.predict(inputs).tolist(), trace_row(step)) == before


def test_it_learns_and_its_score_agrees_with_its_predictions(make):
    run = make()
    run.advance(6000)
    result = json.loads(json.dumps(report(run, 0), allow_nan=False))
    points = run.source.points(run.position)
    right = (run.learner.predict(points.inputs) == points.labels)[points.parts == 0]
    assert result["train_accuracy"] == right.mean()
    # The plain rule never settles on data that no line separates, so judge it by its typical score.
    assert (
        statistics.median(
            point.scores["train_accuracy"] for point in run.history.curve[-9:] if point.step
        )
        > 0.72
    )
