"""Bagging, drawing features, voting and the out-of-bag score."""

import subprocess
import sys

import numpy as np
import pytest
from builders import run_of, run_on, state_of
from pytest import approx

from learnscope.data.prepared import Part
from learnscope.models.trees.bagging import features_per_node
from learnscope.models.trees.kernels import grower, parallel


def forest(source="penguins", trees=10, **settings):
    run = run_of(model_kind="forest", data_source=source, model_trees=trees, **settings)
    run.advance(trees)
    return run


def training_rows(run):
    inputs, labels, chosen = run.source.scored(0)[Part.TRAIN]
    return inputs[chosen], labels[chosen]


def test_draws_differ_between_trees_and_repeat_between_runs():
    run = forest()
    model, step = run.learner.model(), run.learner.explain()
    draws = np.array([model.draw(index) for index in range(10)])
    assert len(np.unique(draws, axis=0)) == len({t.nodes.tobytes() for t in model.trees}) == 10
    assert (draws.sum(axis=1) == run.source.epoch).all()
    assert np.mean(draws == 0) == approx(1 / np.e, abs=0.03)
    assert (step.distinct, step.left_out) == ((draws[9] > 0).sum(), (draws[9] == 0).sum())
    assert state_of(run) == state_of(forest()) != state_of(forest(seed=1))


@pytest.mark.parametrize("source", ["penguins", "curve"])
def test_neither_the_cores_nor_the_way_of_sorting_change_the_forest(source, monkeypatch):
    usual = state_of(forest(source))
    monkeypatch.setattr(parallel, "thread_count", lambda: 7)
    monkeypatch.setattr(parallel, "WORTH_A_THREAD", 0)
    monkeypatch.setattr(grower, "SORTING_COST", 0)
    assert state_of(forest(source)) == usual


def test_a_tree_is_the_one_that_its_drawn_rows_would_give():
    random = np.random.default_rng(0)
    values, labels = random.normal(size=(700, 1)), random.integers(3, size=700)
    run = run_on(values, labels, model_kind="forest")
    run.advance(1)
    model = run.learner.model()
    rows = np.repeat(np.arange(700), model.draw(0))
    alone = run_on(values[rows], labels[rows], model_kind="tree")
    alone.advance(1000)
    mine, theirs = model.trees[0], alone.learner.model().tree
    np.testing.assert_array_equal(mine.threshold, theirs.threshold)
    np.testing.assert_array_equal(mine.counts, theirs.counts)


def test_each_node_draws_its_own_features():
    cells = np.array([[x, y] for x in range(12) for y in range(12)])
    labels = (cells // 3).sum(axis=1) % 2
    run = run_on(cells, labels, model_kind="forest", model_features_per_node=1)
    run.advance(5)
    model = run.learner.model()
    for index, tree in enumerate(model.trees):
        assert set(tree.feature.tolist()) == {-1, 0, 1}
        assert not tree.impurity[tree.feature < 0].any()  # it drew again rather than give up
        for node in np.flatnonzero(tree.feature >= 0):
            assert model.drawn_features(index, node)[-1] == tree.feature[node]


def test_features_are_drawn_evenly():
    model = forest(trees=300, model_max_depth=1).learner.model()
    draws = np.array([model.drawn_features(index, 0) for index in range(300)])
    assert draws.shape == (300, 2) and (draws[:, 0] != draws[:, 1]).all()
    assert np.bincount(draws.ravel()) == approx([100] * 6, abs=25)


def test_the_usual_number_of_features():
    drawn = features_per_node
    assert [drawn(count, None, regression=False) for count in (1, 2, 20, 784)] == [1, 1, 4, 28]
    assert [drawn(count, None, regression=True) for count in (1, 30)] == [1, 10]
    assert drawn(4, 9, regression=False) == 4


def test_votes_and_the_out_of_bag_score_count_the_right_trees():
    run = forest("moons", 5, data_label_noise=0.2)
    model, (inputs, labels) = run.learner.model(), training_rows(run)
    ballots = np.array([model.answers(row) for row in inputs])[:, :, None] == [0, 1]
    np.testing.assert_array_equal(model.votes(inputs), ballots.sum(axis=1))
    np.testing.assert_array_equal(model.predict(inputs), ballots.sum(axis=1).argmax(axis=1))
    unseen = np.array([model.draw(index) == 0 for index in range(5)]).T
    right = (ballots & unseen[:, :, None]).sum(axis=1).argmax(axis=1) == labels
    assert run.learner.summary()["oob_accuracy"] == right[unseen.any(axis=1)].mean()


def test_a_regression_forest_averages():
    run = forest("curve", 30)
    model, (inputs, _) = run.learner.model(), training_rows(run)
    assert model.predict(inputs) == approx([model.answers(row).mean() for row in inputs])
    assert 0.9 < run.learner.gauges()["oob_r2"] < run.scores()["train_r2"]


def test_importance_goes_to_the_feature_that_matters():
    values = np.random.default_rng(0).normal(size=(400, 5))
    run = run_on(values, values[:, 3] > 0, model_kind="forest", model_trees=20)
    run.advance(20)
    importance = run.learner.model().importance
    assert importance.sum() == approx(1) and importance[3] > 0.9


def test_snapshots_share_their_trees():
    checkpoints = forest().history.checkpoints
    assert len({id(kept.snapshot["tree0"]) for kept in checkpoints[1:]}) == 1 < len(checkpoints) - 1


def test_the_program_can_exit_while_trees_are_growing():
    script = (
        "from learnscope.runs.opening import open_runs\n"
        "settings = {'model.kind': 'forest', 'data.points': 100_000, 'data.label_noise': 0.3}\n"
        "open_runs('moons', settings)[0].advance(1)"
    )
    ended = subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=60)
    assert (ended.returncode, ended.stderr) == (0, b"")
