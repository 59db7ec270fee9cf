import numpy as np
import pytest
from builders import run_of, run_on, weights_of

from learnscope.data.dataset import Column, Dataset
from learnscope.data.edits import Row
from learnscope.data.encoder import Encoder
from learnscope.data.generators import SHAPES
from learnscope.data.prepared import Part, split
from learnscope.data.source import BLOCK
from learnscope.models.learner import Stop
from learnscope.runs.events import Change, EditRows
from learnscope.runs.report import obstacle


def test_stream_shows_its_newest_500_points_across_blocks():
    source = run_of().source
    assert len(source.points(7).labels) == 7
    points = source.points(BLOCK + 100)
    first = source.upcoming(BLOCK - 400)
    assert len(points.labels) == 500 and np.abs(points.inputs).max() <= 1
    assert points.inputs[0].tolist() == first.inputs[first.chosen[0]].tolist()
    x, y = points.inputs.T
    assert points.labels.tolist() == (y >= 5 * x - 2).tolist()


@pytest.mark.parametrize("points", [None, 500])
def test_target_and_noise_relabel_without_moving_a_point(points):
    run = run_of(data_points=points)
    before = run.source.points(500)
    run.apply(Change({"data.slope": -1, "data.intercept": 0.5, "data.label_noise": 0.2}))
    after = run.source.points(500)
    x, y = after.inputs.T
    assert np.array_equal(before.inputs, after.inputs)
    assert np.mean(after.labels != (y >= 0.5 - x)) == pytest.approx(0.2, abs=0.05)


@pytest.mark.parametrize(
    "name", [name for name, shape in SHAPES.items() if "noise" in shape.uses and not shape.measures]
)
def test_generators_honour_size_classes_and_seed(name):
    settings = {"data_source": name, "data_points": 333, "data_classes": 3}
    one, same, other = (run_of(seed=seed, **settings).start.prepared.dataset for seed in (1, 1, 2))
    assert len(one) == 333 and np.abs(one.values).max() < 1.4
    assert set(one.labels) == ({0, 1} if name == "xor" else {0, 1, 2})
    assert np.array_equal(one.values, same.values) and not np.array_equal(one.values, other.values)


def test_each_shuffled_pass_visits_every_training_row_once():
    source = run_of(data_source="iris").source
    first, second = (source.upcoming(at).chosen[:105].tolist() for at in (0, 105))
    assert first != second
    assert sorted(first) == sorted(second) == source.scored(0)[Part.TRAIN].chosen.tolist()


def test_split_is_stratified_and_leaves_every_class_a_training_row():
    labels = np.array([0] * 100 + [1] * 20 + [2], np.int32)
    parts = split(labels, 0.5, 0.1, seed=0)
    assert [np.bincount(parts[labels == k], minlength=3).tolist() for k in range(3)] == [
        [40, 10, 50],
        [8, 2, 10],
        [1, 0, 0],
    ]


@pytest.mark.parametrize(("rows", "tested"), [(49, 0), (50, 16)])
def test_small_tables_keep_every_row_for_training(rows, tested):
    run = run_on(np.arange(rows)[:, None], np.arange(rows) % 2, data_test_share=None)
    assert len(run.start.prepared.rows[Part.TEST]) == tested


def test_filling_and_scaling_are_fitted_on_training_rows_only():
    columns = (Column("size"), Column("colour", ("blue", "red")), Column("same"))
    values = np.array([[1, 0, 0.1], [3, np.nan, 0.1], [np.nan, 1, 0.1], [1000, 1, 0.1]])
    dataset = Dataset("t", columns, values, "label", ("a",), np.zeros(4, np.int32))
    encoder = Encoder.fit(dataset, np.arange(3, dtype=np.uint32), scale=True, centre=True)
    assert encoder.names == ("size", "colour=blue", "colour=red", "same")
    assert encoder.encode(values) == pytest.approx(
        np.array([[-1, 1, 0, 0], [1, 0, 0, 0], [0, 0, 1, 0], [998, 0, 1, 0]])
    )


def test_reported_weights_work_on_raw_values():
    x = np.linspace(100, 200, 60)
    run = run_on(np.column_stack([x, 0 * x]), x > 150, data_scale="standard")
    assert run.advance(100_000) is Stop.DONE
    a, _, c = weights_of(run)
    assert ((a * x + c >= 0) == (x > 150)).all()


def test_typed_weights_are_in_the_datas_own_units():
    run = run_of(data_source="fish", model_weights=[1, 2, 3, 4, -5])
    assert weights_of(run) == pytest.approx([1, 2, 3, 4, -5])


def test_without_a_bias_the_boundary_passes_through_the_raw_origin():
    run = run_of(data_source="fish", model_bias=False)
    run.advance(500)
    values = run.start.prepared.dataset.values
    assert run.predict(values).tolist() == (values @ weights_of(run) >= 0).tolist()


@pytest.mark.parametrize("rows", ["-1,pear\n1,apple", "1,apple\n-1,pear"])
def test_regions_keep_their_labels_whatever_the_row_order(rows, tmp_path):
    (tmp_path / "t.csv").write_text(f"x,fruit\n{rows}\n")
    run = run_of(data_source=str(tmp_path / "t.csv"))
    run.advance(100)
    assert run.source.classes == ("apple", "pear") and weights_of(run)[0] < 0


def test_edits_never_move_other_rows_between_parts():
    run = run_of(data_source="iris")
    before = run.source.points(0)
    moved = int(np.flatnonzero(before.parts == Part.TEST)[5])
    name = run.start.prepared.dataset.features[0]
    run.apply(EditRows({0: None, moved: Row({name: 9.0}, 0), -1: Row({name: 5.0}, 2)}))
    after = run.source.points(0)
    assert after.ids.tolist() == [*range(1, 150), -1]
    assert after.parts.tolist() == [*before.parts[1:], Part.TRAIN]
    assert run.source.encoder.decode(after.inputs, 0)[moved - 1] == pytest.approx(9)
    assert after.inputs[moved - 1, 1:].tolist() == before.inputs[moved, 1:].tolist()


def test_erasing_every_point_waits_with_a_hint_until_one_is_drawn():
    run = run_of(data_source="xor-gate")
    run.advance(10)
    run.apply(EditRows(dict.fromkeys(range(4))))
    assert run.advance(10) is Stop.WAITING and "Draw some" in obstacle(run)
    run.apply(EditRows({-1: Row({"x": 1, "y": 1}, 0)}))
    assert run.advance(10_000) is Stop.DONE and run.step > 10
