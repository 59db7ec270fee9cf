"""Trees and forests inside a run: rewinding, saving, editing, and the user's own splits."""

import numpy as np
import pytest
from builders import run_of, run_on, state_of

from learnscope.base.errors import InputError
from learnscope.data.edits import Row
from learnscope.models.learner import Stop, Until
from learnscope.models.trees.learner import ChooseSplit
from learnscope.models.trees.storage import compact
from learnscope.models.trees.storage.packing import unpacked
from learnscope.runs.events import EditRows
from learnscope.runs.loading import load
from learnscope.runs.saving import save

NOISY = {"data_source": "moons", "data_label_noise": 0.2, "data_validation_share": 0.2}
PRUNED = {"model_kind": "tree", "model_prune": True}
FOREST = {"model_kind": "forest", "model_trees": 12}
STROKE = EditRows({-1: Row({"x": 0.1, "y": 0.9}, 1), 3: None, 4: None})

either = pytest.mark.parametrize("kind", [PRUNED, FOREST], ids=["tree", "forest"])


def eventful(kind):
    """A finished run, and its state at every step."""
    run, states = run_of(**NOISY, **kind), []
    while True:
        if run.step == 4:
            run.apply(STROKE)
        if run.step in (2, 6) and kind is PRUNED:
            run.apply(ChooseSplit(1))
        states.append(state_of(run))
        if run.learner.done:
            return run, states
        run.advance(1)


@either
def test_every_step_can_be_found_again(kind):
    run, states = eventful(kind)
    for step in np.random.default_rng(0).permutation(len(states)).tolist():
        run.seek(step)
        assert state_of(run) == states[step]
    assert not run.snapping


@either
def test_one_leap_equals_single_steps(kind):
    run, states = eventful(kind)
    for start in 6, len(states) - 3:
        run.seek(start)
        assert run.learner.advance(10**6, Until.LIMIT) == (len(states) - 1 - start, Stop.DONE)
        assert state_of(run)[1] == states[-1][1]
        assert run.learner.advance(5, Until.MISTAKE) == (0, Stop.DONE)


@either
@pytest.mark.parametrize("step", [6, -2])
def test_a_saved_run_carries_on_as_if_never_closed(kind, step, tmp_path):
    run, states = eventful(kind)
    run.seek(states[step][0])
    run.drop_future()
    save([run.record()], tmp_path / "run.lsrun")
    (opened,) = load(tmp_path / "run.lsrun")
    assert state_of(opened) == states[step]
    opened.advance(1000)
    assert state_of(opened) == states[-1]
    opened.seek(3)
    assert state_of(opened) == states[3] and not opened.snapping


@either
def test_an_edit_gives_what_the_new_data_would_have_given(kind):
    early, late = run_of(**NOISY, **kind), run_of(**NOISY, **kind)
    early.apply(STROKE)
    early.advance(9), late.advance(9)
    unedited = state_of(late)
    late.apply(STROKE)
    assert state_of(late) == state_of(early) != unedited


@pytest.mark.parametrize("kind", ["tree", "forest"])
def test_erasing_every_row_waits_and_drawing_resumes(kind):
    run = run_on([[0], [1], [2], [3]], [0, 1, 0, 1], model_kind=kind)
    run.advance(2)
    run.apply(EditRows(dict.fromkeys(range(4))))
    assert (run.advance(5), run.step, run.learner.explain()) == (Stop.WAITING, 2, None)
    assert run.predict(np.zeros((1, 1))).tolist() == [0] and run.learner.summary()["depth"] == 0
    assert run.learner.accepts(run.learner.snapshot())
    run.apply(EditRows({-1 - at: Row({"f0": at}, int(at > 4)) for at in range(10)}))
    assert run.advance(1000) is Stop.DONE and run.learner.steps == run.step
    assert run.predict(np.array([[0.0], [9.0]])).tolist() == [0, 1]


def test_the_user_may_choose_a_worse_split():
    run = run_of(model_kind="tree", data_source="tennis")
    run.apply(ChooseSplit(3))
    run.advance(1)
    step = run.learner.explain()
    assert (step.name, round(step.gain, 5), step.chosen_by_user) == ("Wind", 0.04813, True)
    with pytest.raises(InputError, match="Wind cannot split"):
        run.apply(ChooseSplit(3))
    run.advance(100)
    assert not run.learner.explain().chosen_by_user and run.scores()["train_accuracy"] == 1
    with pytest.raises(InputError, match="no node left"):
        run.apply(ChooseSplit(0))
    run.seek(0)
    run.apply(ChooseSplit(0))
    run.advance(100)
    assert run.learner.summary()["nodes"] == 8


def test_the_user_may_choose_a_threshold_that_leaves_enough_rows():
    run = run_on(np.arange(6)[:, None], list("AAABBB"), model_kind="tree", model_min_leaf=2)
    for choice in (0, 0.5), (0, 5.0), (0, np.nan), (0, -np.inf), (1, None), (-1, None):
        with pytest.raises(InputError):
            run.apply(ChooseSplit(*choice))
    run.apply(ChooseSplit(0, 1.0))
    run.advance(1)
    tree = run.learner.model().tree
    assert (tree.threshold[0], tree.size.tolist()) == (1, [6, 2, 4])


def damaged_nodes(sound):
    for field, value in [
        *(("feature", 2), ("feature", -2), ("first_child", 0), ("child_count", 3), ("parent", 1)),
        *(("threshold", np.nan), ("value", 2), ("depth", 5), ("drawn", 3), ("gaps", 3)),
    ]:
        unpacked(nodes := sound.copy())[field][0] = value
        yield nodes


def damaged_stored_trees(sound):
    for field, value in [
        *(("feature", 2), ("feature", -1), ("child_count", 3)),
        *(("threshold", np.nan), ("missing_branch", 2)),
    ]:
        compact._parts(tree := sound.copy()).questions[field][0] = value
        yield tree
    for part, value in [
        *(("first_child", 0), ("first_child", 3), ("first_child", -1), ("first_child", 10**6)),
        *(("majorities", 2), ("importance", np.nan)),
    ]:
        getattr(compact._parts(tree := sound.copy()), part)[0] = value
        yield tree
    for at in range(0, 32, 8):  # the lengths in the header
        (tree := sound.copy())[at] ^= 1
        yield tree
    yield sound[:9]


@pytest.mark.parametrize(
    ("kind", "name", "damaged"),
    [(PRUNED, "nodes", damaged_nodes), (FOREST, "tree1", damaged_stored_trees)],
)
def test_a_damaged_snapshot_is_refused(kind, name, damaged):
    run = run_of(**NOISY, **kind)
    run.advance(1000)
    snapshot, accepts = run.learner.snapshot(), run.learner.accepts
    assert accepts(snapshot)
    for nodes in damaged(snapshot[name]):
        assert not accepts({**snapshot, name: nodes})
    for key, array in snapshot.items():
        assert not accepts({**snapshot, key: array.astype(np.float32)})
        assert not accepts({k: a for k, a in snapshot.items() if k != key})
    assert not accepts({**snapshot, name: snapshot[name][:-1]})
