import pytest
from builders import run_of, state_of, weights_of

from learnscope.base.errors import InputError
from learnscope.data.edits import Row
from learnscope.data.prepared import Part
from learnscope.models.learner import Stop, Until
from learnscope.runs.loading import load
from learnscope.runs.saving import save
from learnscope.workbench.editing.session import Session

DRAWN = [Row({"x": 0.5, "y": 0.5}, 0)]


def a_training_row(session):
    return int(session.run.start.prepared.rows[Part.TRAIN][0])


def compared(**settings):
    session = Session([run_of(**settings)])
    session.toggle_compare()
    return session


def test_sides_share_data_edits_order_and_start_but_not_learning_settings():
    session = compared(data_source="moons")
    session.change({"model.kind": "pocket", "training.learning_rate": 0.5})
    session.change({"data.noise": 0.3})
    session.edit({a_training_row(session): None}, drawn=DRAWN)
    a, b = session.runs
    assert (a.experiment.kind_name, b.experiment.kind_name) == ("perceptron", "pocket")
    assert weights_of(a) == weights_of(b)
    for _ in range(300):
        session.advance(1, Until.DONE)
        assert a.learner.explain().inputs.tolist() == b.learner.explain().inputs.tolist()
    assert a.step == b.step == 300 and weights_of(a) != weights_of(b)


def test_a_comparison_goes_on_until_both_sides_are_done():
    session = compared(data_points=50)
    session.change({"training.learning_rate": 1})
    assert session.advance(10**6, Until.DONE) is Stop.DONE
    alone = [run_of(data_points=50, training_learning_rate=rate) for rate in (0.01, 1)]
    for run in alone:
        run.advance(10**6)
    assert [run.step for run in session.runs] == [max(run.step for run in alone)] * 2
    assert list(map(weights_of, session.runs)) == list(map(weights_of, alone))


def test_a_change_to_one_side_in_the_past_replaces_the_future_of_both():
    session = compared()
    session.advance(500, Until.DONE)
    session.seek(100)
    session.change({"training.update": "="})
    assert session.head == 100
    session.undo()
    assert [run.history.head for run in session.runs] == [500, 500]


def test_drawn_points_survive_a_new_learner_a_new_seed_and_a_restart_from_the_past():
    session = Session([run_of(data_source="blobs")])
    session.advance(50, Until.LIMIT)
    session.edit({}, drawn=DRAWN)
    session.seek(10)
    session.restart()
    session.change({"model.kind": "delta"})
    session.change({"seed": 7})
    assert list(session.run.edits.values()) == DRAWN


def test_a_new_source_starts_clean_and_undo_brings_the_drawing_back():
    session = Session([run_of(data_points=30, model_weights=[1, 2, 3])])
    session.edit({}, drawn=DRAWN)
    session.change({"data.source": "iris"})
    assert not session.run.edits and session.run.source.epoch == 105
    session.undo()
    assert session.run.source.epoch == 31


def test_a_failed_change_leaves_everything_as_it_was():
    session = Session([run_of()])
    session.advance(40, Until.DONE)
    before = state_of(session.run)
    with pytest.raises(InputError):
        session.change({"data.source": "no-such.csv"})
    assert state_of(session.run) == before and not session.stack.past


def test_weights_typed_at_step_0_are_where_a_restart_returns():
    session = Session([run_of()])
    session.type_weights([[1, 0, -1]])
    session.advance(99, Until.DONE)
    session.restart()
    assert weights_of(session.run) == [1, 0, -1]


def test_points_drawn_later_survive_a_change_in_the_past():
    session = Session([run_of(data_source="moons")])
    session.advance(50, Until.LIMIT)
    row = a_training_row(session)
    session.edit({row: None}, drawn=DRAWN)
    session.seek(10)
    session.change({"training.learning_rate": 1})
    assert (session.head, session.run.edits) == (10, {row: None, -1: DRAWN[0]})


def test_sides_still_share_their_data_after_one_has_diverged():
    session = compared(data_source="moons", model_kind="delta")
    session.change({"training.learning_rate": 10})
    session.advance(1000, Until.DONE)
    assert session.runs[0].step == 1000 > session.runs[1].step
    session.edit({}, drawn=DRAWN)
    assert session.runs[0].history.events[-1] == session.runs[1].history.events[-1]


def test_an_edit_aimed_at_replaced_data_is_refused():
    session = Session([run_of(data_source="blobs")])
    with pytest.raises(InputError, match="changed just before"):
        session.edit({}, drawn=[Row({"x": 0, "y": 0}, 2)])


def test_restart_works_after_the_bias_joins_typed_weights():
    session = Session([run_of(model_bias=False, model_weights=[0.1, -0.5])])
    session.change({"model.bias": True})
    session.restart()
    assert weights_of(session.run) == [0.1, -0.5, 0]


def test_undo_lets_go_of_old_data_past_its_budget(monkeypatch):
    monkeypatch.setattr("learnscope.workbench.editing.undo.BUDGET", 4_000_000)
    session = Session([run_of(data_points=100_000)])  # 1.6 MB
    for seed in range(1, 9):
        session.change({"seed": seed})
    assert len(session.stack.past) == 3


@pytest.mark.parametrize(("runs_worth", "kept"), [(0.5, 1), (1.5, 1), (2.5, 2)])
def test_undo_counts_every_checkpoint_but_always_keeps_one_step(monkeypatch, runs_worth, kept):
    session = Session([run_of(data_source="mnist-sample", data_test_share=0.9)])
    session.advance(64, Until.LIMIT)
    checkpoints = session.run.record().history.checkpoints
    size = sum(array.nbytes for point in checkpoints for array in point.snapshot.values())
    monkeypatch.setattr("learnscope.workbench.editing.undo.BUDGET", runs_worth * size)
    for _ in range(4):
        session.restart()
        session.advance(64, Until.LIMIT)
    assert len(session.stack.past) == kept
    session.restart()
    session.undo()
    assert session.step == 64


def test_stepping_past_a_finished_tree_does_nothing():
    session = compared(data_source="tennis", model_kind="tree")
    session.change({"model.max_depth": 1})
    assert session.advance(10, Until.LIMIT) is Stop.DONE
    assert [run.step for run in session.runs] == [3, 1]


@pytest.mark.parametrize(
    ("settings", "key", "value"),
    [
        ({"data_source": "moons", "model_prune": True}, "data.validation_share", 0.2),
        ({}, "data.points", 500),
    ],
)
def test_the_data_that_a_tree_needs_is_shared_with_a_network(settings, key, value):
    session = compared(model_kind="tree", **settings)
    session.change({"model.kind": "network"})
    assert [run.experiment.values[key] for run in session.runs] == [value, value]


def test_only_a_pruning_tree_holds_rows_out_even_when_reopened(tmp_path):
    save([run_of(data_source="moons", model_kind="tree").record()], tmp_path / "a.lsrun")
    session = Session(load(tmp_path / "a.lsrun"))
    session.change({"model.prune": True})
    assert session.run.source.epoch == 200
    session.change({"model.kind": "forest"})
    assert session.run.source.epoch == 280
