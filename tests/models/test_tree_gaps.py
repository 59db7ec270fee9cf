"""Missing values in trees and forests, against a search that simply tries every split."""

import json
import math
import re
from collections import Counter

import numpy as np
import pytest
from builders import PLAIN, dotted, run_on, state_of
from pytest import approx

from learnscope.base.errors import InputError
from learnscope.data.dataset import Column, Dataset
from learnscope.data.prepared import Part
from learnscope.models.trees import structure
from learnscope.models.trees.learner import ChooseSplit
from learnscope.models.trees.split_analysis import SplitAnalysis
from learnscope.runs.experiment import Experiment
from learnscope.runs.loading import load
from learnscope.runs.report import report
from learnscope.runs.run import Run
from learnscope.runs.saving import save
from learnscope.runs.start import start_on

NAN = math.nan
COLUMNS = Column("few"), Column("many"), Column("c", ("p", "q", "r"))
CRITERIA = ["gain", "gain-ratio", "gini", "variance"]


def gappy_run(criterion="gain", rows=90, **settings):
    """Synthetic rows, where the gaps in one column say something of the label."""
    random = np.random.default_rng(4)
    values = random.integers([4, 40, 3], size=(rows, 3)).astype(float)
    values[random.random(values.shape) < 0.25] = NAN
    labels = (np.isnan(values[:, 0]) + (values[:, 1] > 25) + (random.random(rows) < 0.3)) % 3
    if criterion == "variance":
        labels, classes, task = labels + random.normal(size=rows), (), {"data.task": "regress"}
    else:
        labels, classes, task = (
            labels.astype(np.int32),
            tuple("ABC"),
            {"model.criterion": criterion},
        )
    experiment = Experiment(PLAIN | {"model.kind": "tree"} | task | dotted(settings))
    return Run(start_on(experiment, Dataset("rows", COLUMNS, values, "y", classes, labels)))


def impurity(labels, criterion):
    if criterion == "variance":
        return np.var(labels)
    shares = np.array(list(Counter(labels.tolist()).values())) / len(labels)
    return 1 - (shares**2).sum() if criterion == "gini" else -(shares * np.log2(shares)).sum()


def gain_of(labels, branches, criterion):
    after = sum(branch.mean() * impurity(labels[branch], criterion) for branch in branches)
    return impurity(labels, criterion) - after


def every_split(cells, column):
    """As a mask for each branch, in the order in which ties are settled."""
    gaps, known = np.isnan(cells), np.unique(cells[~np.isnan(cells)])
    if column.categories:
        yield [*(cells == value for value in known), *([gaps] if gaps.any() else [])]
        return
    for value in known:
        low, high = cells <= value, cells > value
        ways = [[low | gaps, high], [low, high | gaps]]
        yield from ways[::-1] if high.sum() > low.sum() else ways


def best_split(values, labels, features, criterion, min_leaf):
    best, best_score = None, -math.inf
    for feature in features:
        splits = [
            branches
            for branches in every_split(values[:, feature], COLUMNS[feature])
            if len(branches) > 1 and min(branch.sum() for branch in branches) >= min_leaf
        ]
        if not splits:
            continue
        branches = max(splits, key=lambda split: round(gain_of(labels, split, criterion), 9))
        score = gain_of(labels, branches, criterion)
        if criterion == "gain-ratio":
            score /= -sum(branch.mean() * math.log2(branch.mean()) for branch in branches)
        if score > best_score + 1e-9:
            best, best_score = (feature, branches), score
    return best


def check_against_brute_force(tree, values, labels, features_at, criterion, min_leaf):
    ends, waiting = tree.leaf_of(values), [(0, np.arange(len(labels)))]
    for node, rows in waiting:
        assert tree.size[node] == len(rows)
        features = features_at(node) or range(3)
        best = best_split(values[rows], labels[rows], features, criterion, min_leaf)
        if best is None or len(set(labels[rows])) == 1:
            assert tree.feature[node] == -1 and (ends[rows] == node).all()
            continue
        assert tree.feature[node] == best[0]
        assert tree.gain[node] == approx(gain_of(labels[rows], best[1], criterion), abs=1e-9)
        waiting += zip(tree.children(node), (rows[branch] for branch in best[1]), strict=True)
    assert len(waiting) == len(tree) > 9


@pytest.mark.parametrize("kind", ["tree", "forest"])
def test_gaps_can_be_a_branch_alone(kind):
    run = run_on([[0], [0], [0], [NAN], [NAN]], list("aaabb"), model_kind=kind)
    run.advance(100)
    assert run.predict(np.array([[0], [NAN], [-1e40], [1e40]])).tolist() == [0, 1, 0, 0]


@pytest.mark.parametrize("min_leaf", [1, 4])
@pytest.mark.parametrize("criterion", CRITERIA)
def test_a_tree_makes_the_best_of_all_splits(criterion, min_leaf):
    run = gappy_run(criterion, model_min_leaf=min_leaf)
    run.advance(1000)
    dataset, tree = run.start.prepared.dataset, run.learner.model().tree
    check_against_brute_force(
        tree, dataset.values, dataset.labels, lambda node: (), criterion, min_leaf
    )


@pytest.mark.parametrize("criterion", CRITERIA)
def test_a_forests_trees_make_the_best_splits_of_the_features_they_drew(criterion):
    run = gappy_run(criterion, model_kind="forest", model_trees=3)
    run.advance(3)
    dataset, model = run.start.prepared.dataset, run.learner.model()
    for at, tree in enumerate(model.trees):
        rows = np.repeat(np.arange(len(dataset)), model.draw(at))
        check_against_brute_force(
            tree,
            dataset.values[rows],
            dataset.labels[rows],
            lambda node, at=at: model.drawn_features(at, node),
            criterion,
            1,
        )


@pytest.mark.parametrize("criterion", ["gain", "variance"])
def test_every_threshold_gets_its_better_side_in_the_profile_and_when_chosen(criterion):
    run = gappy_run(criterion)
    dataset = run.start.prepared.dataset
    cells, gaps = dataset.values[:, 1], np.isnan(dataset.values[:, 1])
    thresholds, gains = SplitAnalysis(run.learner.model().tree, 0).profile(1)
    assert len(thresholds) == len(np.unique(cells[~gaps])) - 1
    for threshold, gain in zip(thresholds, gains, strict=True):
        low, high = cells <= threshold, cells > threshold
        ways = [low | gaps, high], [low, high | gaps]
        assert gain == approx(max(gain_of(dataset.labels, way, criterion) for way in ways))
        run.seek(0)
        run.apply(ChooseSplit(1, threshold))
        run.advance(1)
        assert run.learner.explain().gain == approx(gain)


@pytest.mark.parametrize("threshold", [None, 5.0, -5.0])
def test_the_user_can_set_gaps_apart_and_save_that(threshold, tmp_path):
    run = run_on([[0], [0], [0], [NAN], [NAN]], list("aaabb"), model_kind="tree")
    for refused in NAN, -math.inf:
        with pytest.raises(InputError):
            run.apply(ChooseSplit(0, refused))
    run.apply(ChooseSplit(0, threshold))
    run.advance(1)
    save([run.record()], tmp_path / "run.lsrun")
    (opened,) = load(tmp_path / "run.lsrun")
    opened.seek(0)
    opened.advance(1)
    assert opened.scores()["train_accuracy"] == 1 and state_of(opened) == state_of(run)


def test_gaps_go_where_they_let_a_branch_reach_the_smallest_size():
    values = [[1], [2], [2], [2], [2], [NAN]]
    run = run_on(values, list("abbbbb"), model_kind="tree", model_min_leaf=2)
    run.apply(ChooseSplit(0, 1.5))
    run.advance(1)
    assert run.learner.model().tree.size.tolist() == [6, 2, 4]


def test_a_gap_follows_the_larger_branch_where_training_met_none():
    for labels, answer in ("abb", 1), ("aab", 0):
        run = run_on([[1], [2], [3]], list(labels), model_kind="tree")
        run.advance(1)
        assert run.predict(np.array([[NAN]])).tolist() == [answer]


def test_pruning_counts_validation_gaps_where_they_really_go():
    run = gappy_run(rows=300, model_prune=True, data_validation_share=0.3)
    run.advance(1000)
    inputs, labels, chosen = run.source.scored(0)[Part.VALIDATION]
    wrong = (run.predict(inputs[chosen]) != labels[chosen]).sum()
    assert run.learner.model().pruned > 5 and run.learner.explain().errors_after == wrong


def holds(rule, row):
    """Reads a rule as a person would."""
    test = re.sub(r"(\w+) (?:is missing|= \(missing\))", r"isnan(\1)", rule)
    test = re.sub(r"(\w+) is known", r"(not isnan(\1))", test)
    test = re.sub(r"c = (\w)", lambda found: f"c == {'pqr'.index(found[1])}", test)
    names = dict(zip((column.name for column in COLUMNS), row, strict=True))
    return eval(test.replace("≤", "<="), {"isnan": math.isnan}, names)


@pytest.mark.parametrize("missing", ["gain", "majority"])
def test_the_rules_and_the_json_send_every_gap_where_the_tree_does(missing):
    run = gappy_run(model_missing=missing, model_max_depth=5)
    run.advance(1000)
    tree, top = run.learner.model().tree, json.loads(json.dumps(report(run, 0), allow_nan=False))
    rules = [rule[3:].split(" then y = ") for rule in tree.rules(COLUMNS, "ABC", "y")]
    rows = run.start.prepared.dataset.values
    blanked = [np.where(np.arange(3) == at, NAN, rows) for at in range(3)]
    for row in np.vstack([rows, *blanked]):
        path, answer = tree.path(row), "ABC"[tree.predict(row[None])[0]]
        if not path.stopped or math.isnan(row[2]):  # or it has a category that the node never saw
            assert [said for test, said in rules if holds(test, row)] == [answer]
        node = top["tree"]
        while node["children"]:
            cell = row[[column.name for column in COLUMNS].index(node["feature"])]
            if math.isnan(cell):
                branch = node["missing"]
            elif node["feature"] == "c":
                branch = "pqr"[int(cell)]
            elif node["threshold"] is None:
                branch = "(known)"
            else:
                branch = list(node["children"])[int(cell > node["threshold"])]
            if branch not in node["children"]:
                break
            node = node["children"][branch]
        assert node["prediction"] == answer


def test_the_short_cut_for_deep_trees_finds_the_same_rows(monkeypatch):
    run = gappy_run()
    run.advance(1000)
    tree = run.learner.model().tree
    usual = [tree.rows_at(node).tolist() for node in range(len(tree))]
    monkeypatch.setattr(structure, "DEEP", 0)
    assert [tree.rows_at(node).tolist() for node in range(len(tree))] == usual
