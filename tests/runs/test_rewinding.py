"""Any mix of advancing, seeking and changing things replays bit for bit."""

import pytest
from builders import run_of, state_of
from hypothesis import given, settings
from hypothesis import strategies as st

from learnscope.base.errors import InputError
from learnscope.data.edits import Row
from learnscope.models.learner import Until
from learnscope.models.weights_event import TypeWeights
from learnscope.runs import history
from learnscope.runs.events import Change, EditRows, TypeSample
from learnscope.runs.loading import load
from learnscope.runs.run import Run
from learnscope.runs.saving import save

numbers = st.floats(-2, 2)
rows = st.builds(Row, st.fixed_dictionaries({"x": numbers, "y": numbers}), st.integers(0, 1))
changes = st.one_of(
    st.fixed_dictionaries({key: values})
    for key, values in {
        "training.learning_rate": st.sampled_from([0.001, 0.1, 10]),
        "training.update": st.sampled_from(["+=", "="]),
        "training.schedule": st.sampled_from(["constant", "step", "inverse", "cosine"]),
        "model.bias": st.booleans(),
        "data.slope": numbers,
        "data.label_noise": st.sampled_from([0, 0.2]),
    }.items()
)
events = st.one_of(
    st.builds(Change, changes),
    st.builds(EditRows, st.dictionaries(st.integers(-3, 11), st.none() | rows, max_size=3)),
    st.builds(
        TypeWeights, st.lists(st.lists(numbers, min_size=3, max_size=3), min_size=1, max_size=1)
    ),
    st.builds(TypeSample, rows),
)
moves = st.one_of(
    st.tuples(
        st.just("advance"), st.integers(1, 20) | st.integers(1, 20_000), st.sampled_from(Until)
    ),
    st.tuples(st.just("seek"), st.floats(0, 1)),
    st.tuples(st.just("apply"), events),
    st.tuples(st.sampled_from(["resume", "reopen"])),
)


def suits(run, event):
    if isinstance(event, Change):
        return not run.experiment.must_restart_for(run.experiment.changed(event.values))
    return isinstance(event, EditRows) or run.experiment.kind.scene == "Perceptron"


def straight_through(run):
    """The same run, done once from the start with no seeking."""
    fresh = Run(run.start)
    for step, event in run.history.events:
        if step <= run.step:
            fresh.advance(step - fresh.step, Until.LIMIT)
            fresh.apply(event)
    fresh.advance(run.step - fresh.step, Until.LIMIT)
    return fresh


@settings(max_examples=300)
@given(
    kind=st.sampled_from(
        ["perceptron", "pocket", "averaged", "delta", "network", "tree", "forest"]
    ),
    points=st.sampled_from([None, 12]),
    order=st.sampled_from(["given", "shuffled"]),
    script=st.lists(moves, min_size=4, max_size=14),
)
def test_any_history_replays_exactly(tmp_path, kind, points, order, script):
    run = run_of(model_kind=kind, data_points=points, training_order=order, model_trees=20)
    for move, *details in script:
        if move == "seek":
            run.seek(round(details[0] * run.history.head))
        elif move == "resume":
            run = Run.resume(run.record())
        elif move == "reopen":
            save([run.record()], tmp_path / "run.lsrun")
            (run,) = load(tmp_path / "run.lsrun")
        elif move == "advance" or suits(run, details[0]):
            getattr(run, move)(*details)
        fresh = straight_through(run)
        assert state_of(run) == state_of(fresh)
        assert (run.experiment.values, run.scores()) == (fresh.experiment.values, fresh.scores())
        assert not run.snapping


def test_an_event_in_the_past_replaces_the_future():
    run = run_of()
    run.advance(300)
    run.apply(Change({"training.update": "="}))
    run.advance(300)
    run.seek(100)
    assert run.experiment.values["training.update"] == "+="
    run.apply(Change({"training.learning_rate": 1}))
    assert run.history.curve[-1].step <= run.history.head == 100
    assert [step for step, _ in run.history.events] == [100]


@pytest.mark.parametrize(
    "event", [Change({"seed": 4}), Change({"training.learning_rate": -1}), TypeWeights([[1]])]
)
def test_a_refused_event_costs_nothing(event):
    run = run_of()
    run.advance(300)
    run.seek(100)
    before = state_of(run)
    with pytest.raises(InputError):
        run.apply(event)
    assert (state_of(run), run.history.head, run.history.events) == (before, 300, [])


def test_history_stays_bounded_however_long_the_run():
    run = run_of()
    for _ in range(300):
        run.advance(10_007)
    assert (
        200 < len(run.history.curve) <= 513
        and len(run.history.checkpoints) <= 514 + history.FIRST_STEPS
    )


def test_checkpoints_keep_within_their_byte_budget(monkeypatch):
    monkeypatch.setattr(history, "CHECKPOINT_BYTES", 2000)
    run = run_of()
    for _ in range(200):
        run.advance(37)
        assert len(run.history.checkpoints) <= 2000 // run.history.snapshot_bytes + 2
    run.seek(4321)
    assert state_of(run) == state_of(straight_through(run))


def test_a_long_advance_that_ends_early_still_has_a_full_curve():
    run, stepped = run_of(data_points=100), run_of(data_points=100)
    run.advance(10**7)
    stepped.advance(2000)
    assert state_of(run) == state_of(stepped) and len(run.history.curve) > 30
