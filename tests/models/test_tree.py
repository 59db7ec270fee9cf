"""ID3 against textbook figures, scikit-learn and the mistakes that trees are prone to."""

import json
import math
import os
from itertools import permutations
from pathlib import Path

import numpy as np
import pytest
from builders import PLAIN, dotted, run_of, run_on
from pytest import approx
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from learnscope.data.dataset import Column, Dataset
from learnscope.data.prepared import Part
from learnscope.models.trees.split_analysis import SplitAnalysis
from learnscope.runs.experiment import Experiment
from learnscope.runs.report import report
from learnscope.runs.run import Run
from learnscope.runs.start import start_on

NAN = math.nan


def finished(run):
    run.advance(10**6)
    assert run.status == "converged"
    return run.learner.model().tree


def tree_on(values, labels, **settings):
    return finished(run_on(values, labels, model_kind="tree", **settings))


def run_with(columns, values, labels, classes=(), **settings):
    """For categories and for regression."""
    labels = np.array(labels, np.int32 if classes else np.float64)
    dataset = Dataset("rows", columns, np.array(values, np.float64), "y", classes, labels)
    task = {"model.kind": "tree", "data.task": "classify" if classes else "regress"}
    return Run(start_on(Experiment(PLAIN | task | dotted(settings)), dataset))


def tennis(**settings):
    return run_of(model_kind="tree", data_source="tennis", **settings)


def rules_of(run):
    return list(finished(run).rules(run.source.encoder.columns, run.source.classes, "y"))


def test_tennis_has_the_textbook_entropies_and_gains():
    run = tennis()
    finished(run)
    result = json.loads(json.dumps(report(run, 0), allow_nan=False))
    root, sunny = result["tree"], result["tree"]["children"]["Sunny"]
    assert (root["feature"], root["entropy"]) == ("Outlook", approx(0.94029, abs=5e-6))
    gains = {"Outlook": 0.24675, "Humidity": 0.15184, "Wind": 0.04813, "Temperature": 0.02922}
    assert root["gains"] == approx(gains, abs=5e-6)
    assert (sunny["feature"], sunny["entropy"]) == ("Humidity", approx(0.97095, abs=5e-6))
    gains = {"Humidity": 0.97095, "Temperature": 0.57095, "Wind": 0.01997}
    assert sunny["gains"] == approx(gains, abs=5e-6)
    assert [result[name] for name in ("steps", "nodes", "leaves", "depth")] == [3, 8, 5, 2]


def test_an_examination_shows_the_working():
    run = tennis()
    run.advance(1)
    model = run.learner.model()
    root, sunny = SplitAnalysis(model.tree, 0), SplitAnalysis(model.tree, 3)
    wind = [(b.label, b.size, b.impurity, b.counts.tolist()) for b in root.candidates[3].branches]
    assert wind == [("Strong", 6, 1, [3, 3]), ("Weak", 8, approx(0.811, abs=5e-4), [2, 6])]
    assert (root.best, root.counts.tolist(), model.next_node) == (0, [5, 9], 2)
    assert (sunny.best, (sunny.rows + 1).tolist()) == (2, [1, 2, 8, 9, 11])
    assert math.isnan(sunny.candidates[0].score) and SplitAnalysis(model.tree, 1).best is None
    assert model.tree.counts.tolist() == [[5, 9], [0, 4], [2, 3], [3, 2]]


@pytest.mark.parametrize(("criterion", "score"), [("gain-ratio", 0.15643), ("gini", 0.11633)])
def test_other_criteria_score_outlook(criterion, score):
    outlook = SplitAnalysis(tennis(model_criterion=criterion).learner.model().tree, 0).candidates[0]
    assert (outlook.score, outlook.split_information) == approx((score, 1.57741), abs=5e-6)


def test_gain_ratio_sees_through_a_column_of_many_values():
    columns = Column("many", tuple("abcdefgh")), Column("few", ("p", "q"))
    values, labels = [[at, at >= 5] for at in range(8)], [0, 0, 0, 0, 1, 1, 1, 1]
    for criterion, feature in ("gain", 0), ("gain-ratio", 1):
        run = run_with(columns, values, labels, ("A", "B"), model_criterion=criterion)
        assert finished(run).feature[0] == feature


@pytest.mark.skipif("LEARNSCOPE_DATA" not in os.environ, reason="needs restaurant.csv")
def test_the_restaurant_splits_first_on_patrons():
    path = Path(os.environ["LEARNSCOPE_DATA"], "tables", "restaurant.csv")
    if not path.exists():
        pytest.skip("needs restaurant.csv")
    run = run_of(model_kind="tree", data_source=str(path))
    run.advance(1)
    step = run.learner.explain()
    assert (step.name, step.gain) == ("column5", approx(0.541, abs=5e-4))


def test_an_unseen_category_gets_the_majority_and_is_flagged():
    tree = finished(tennis())
    snow, sunny = np.array([[NAN, 0, 0, 0], [2, 0, 0, 0]])
    assert tree.path(snow) == ([0], True, [0]) and tree.path(sunny) == ([0, 3, 6], False, [])
    assert tree.predict(np.array([snow, sunny])).tolist() == [1, 0]


def test_the_day_column_is_left_out_and_the_user_is_told():
    result = report(tennis(), 0)
    assert "Day" not in result["features"] and any("Day" in note for note in result["notes"])


def test_xor_is_learned_though_every_first_gain_is_zero():
    run = run_of(model_kind="tree", data_source="xor-gate")
    tree = finished(run)
    assert (tree.gain[0], tree.depth.max(), run.scores()["train_accuracy"]) == (0, 2, 1)


def test_rows_that_nothing_separates_make_a_leaf_of_the_earlier_class():
    tree = tree_on([[1], [1]], ["Yes", "No"])
    assert (len(tree), tree.value.tolist()) == (1, [0])


def test_a_row_on_the_threshold_takes_the_first_branch_everywhere():
    run = run_on([[1], [3]], ["A", "B"], model_kind="tree")
    tree, row = finished(run), np.array([[2.0]])
    assert (tree.path(row[0]).nodes, tree.leaf_of(row)[0], run.predict(row)[0]) == ([0, 1], 1, 0)
    assert tree.branch_label(1, run.source.encoder.columns) == "≤ 2"
    assert rules_of(run) == ["if f0 ≤ 2 then y = A", "if f0 > 2 then y = B"]


def test_the_order_of_the_rows_does_not_matter():
    rows = [([1], "A"), ([2], "A"), ([2], "B"), ([9], "B")]
    trees = [tree_on(*zip(*order, strict=True)) for order in permutations(rows)]
    assert len({tree.nodes.tobytes() for tree in trees}) == 1
    assert trees[0].threshold[0] == 1.5  # of two equal cuts, the lower


def test_a_value_on_the_printed_threshold_takes_the_printed_branch():
    run = run_on([[2.9], [3.3]], ["A", "B"], model_kind="tree")
    assert finished(run).threshold[0] == 3.1 and run.predict(np.array([[3.1]])).tolist() == [0]


def test_neighbouring_numbers_are_parted():
    run = run_on([[0.3], [0.30000000000000004]], ["A", "B"], model_kind="tree")
    assert finished(run).size.tolist() == [2, 1, 1] and run.scores()["train_accuracy"] == 1
    assert rules_of(run)[0] == "if f0 ≤ 0.3 then y = A"


@pytest.mark.parametrize("limits", [{}, {"max_depth": 4, "min_leaf": 7}], ids=str)
@pytest.mark.parametrize("criterion", ["entropy", "gini", "squared_error"])
def test_splits_equal_scikit_learns_wherever_there_is_no_tie(criterion, limits):
    random = np.random.default_rng(1)
    values = random.normal(size=(1500, 4)).astype(np.float32).astype(np.float64)
    signal = values[:, 0] * values[:, 1] + values[:, 2] + random.normal(size=1500) / 2
    settings = {f"model_{name}": limit for name, limit in limits.items()}
    theirs = {"max_depth": limits.get("max_depth"), "min_samples_leaf": limits.get("min_leaf", 1)}
    if criterion == "squared_error":
        run = run_with(tuple(map(Column, "abcd")), values, signal, **settings)
        peer = DecisionTreeRegressor(random_state=0, **theirs).fit(values, signal).tree_
    else:
        labels, ours = np.digitize(signal, [-0.5, 0.5]), criterion.replace("entropy", "gain")
        run = run_on(values, labels, model_kind="tree", model_criterion=ours, **settings)
        peer = DecisionTreeClassifier(criterion=criterion, random_state=0, **theirs)
        peer = peer.fit(values, labels).tree_
    tree, pairs, equal = finished(run), [(0, 0)], 0
    for mine, other in pairs:
        sides = peer.children_left[other], peer.children_right[other]
        assert (tree.feature[mine] < 0) == (sides[0] < 0)
        assert tree.size[mine] == peer.n_node_samples[other]
        assert tree.impurity[mine] == approx(peer.impurity[other], abs=1e-9)
        if sides[0] < 0:
            continue
        after = sum(peer.impurity[s] * peer.n_node_samples[s] for s in sides) / tree.size[mine]
        assert tree.gain[mine] == approx(peer.impurity[other] - after, abs=1e-9)  # even in a tie
        if (tree.feature[mine], tree.threshold[mine]) == (
            peer.feature[other],
            peer.threshold[other],
        ):
            equal += 1
            pairs += zip(tree.children(mine), sides, strict=True)
    assert equal >= (12 if limits else 100)


def gain_of(labels, sides):
    def entropy(some):
        shares = np.unique(some, return_counts=True)[1] / len(some)
        return -(shares * np.log2(shares)).sum()

    return entropy(labels) - sum(np.mean(s) * entropy(labels[s]) for s in (sides, ~sides))


def test_missing_numbers_can_be_sent_with_the_majority_at_every_threshold():
    random = np.random.default_rng(2)
    values, labels = random.integers(12, size=80).astype(float), random.integers(3, size=80)
    values[::5] = NAN
    run = run_on(values[:, None], labels, model_kind="tree", model_missing="majority")
    thresholds, gains = SplitAnalysis(run.learner.model().tree, 0).profile(0)
    assert thresholds.tolist() == [at + 0.5 for at in range(11)]
    for threshold, gain in zip(thresholds, gains, strict=True):
        upper = values > threshold
        upper |= np.isnan(values) & (upper.sum() > (values <= threshold).sum())
        assert gain == approx(gain_of(labels, upper))
    tree = finished(run)
    assert (tree.threshold[0], tree.gain[0]) == (thresholds[gains.argmax()], approx(gains.max()))
    assert tree.counts.sum(axis=1).tolist() == tree.size.tolist()  # predicting goes the same way


def test_rules_give_the_tightest_bounds_and_say_where_gaps_go():
    values, labels = [[1], [2], [3], [4], [5], [NAN]], list("ABBBAB")
    assert rules_of(run_on(values, labels, model_kind="tree")) == [
        "if f0 ≤ 1.5 then y = A",
        "if (f0 > 1.5 and f0 ≤ 4.5 or f0 is missing) then y = B",
        "if f0 > 4.5 then y = A",
    ]


def test_a_missing_category_has_its_own_branch():
    columns = (Column("c", ("p", "q", "r")),)
    run = run_with(columns, [[0], [0], [2], [NAN]], [0, 0, 1, 1], ("A", "B"))
    assert rules_of(run)[-1] == "if c = (missing) then y = B"
    tree = run.learner.model().tree
    assert tree.path(np.array([NAN])) == ([0, 3], False, [0])
    assert tree.path(np.array([1.0])) == ([0], True, [])


@pytest.mark.parametrize("criterion", ["gain", "gain-ratio", "gini"])
def test_every_examination_agrees_with_the_split_that_was_made(criterion):
    random = np.random.default_rng(3)
    columns = Column("c", tuple("pqrs")), Column("few"), Column("many")
    values = random.integers([4, 5, 10**6], size=(500, 3)).astype(float)
    values[random.random(values.shape) < 0.15] = NAN
    labels, settings = random.integers(3, size=500), {"model_criterion": criterion}
    run = run_with(columns, values, labels, tuple("ABC"), model_min_leaf=3, **settings)
    tree, model = finished(run), run.learner.model()
    assert tree.size.min() == 3 and set(tree.feature.tolist()) == {-1, 0, 1, 2}
    for node in range(len(tree)):
        found = SplitAnalysis(model.tree, node)
        assert found.best == (None if tree.feature[node] < 0 else tree.feature[node])
        if found.best is not None:
            best = found.candidates[found.best]
            assert best.score == approx(np.nanmax([c.score for c in found.candidates]))
            assert best.gain == approx(tree.gain[node])
            assert [b.size for b in best.branches] == tree.size[tree.children(node)].tolist()


def test_a_long_profile_is_thinned_but_keeps_its_peak():
    run = run_of(model_kind="tree", data_source="moons", data_points=3000)
    root = SplitAnalysis(run.learner.model().tree, 0)
    thresholds, gains = root.profile(1)
    best = root.candidates[1]
    assert len(gains) == 400 and (np.diff(thresholds) > 0).all()
    assert (thresholds[gains.argmax()], gains.max()) == (best.threshold, best.gain)


def test_regression_averages_and_is_exact_far_from_zero():
    targets = 1e9 + np.array([0, 0, 1, 3])
    run = run_with((Column("x"),), [[0], [1], [2], [3]], targets, model_max_depth=1)
    tree = finished(run)
    assert (tree.threshold[0], tree.impurity[0]) == (2.5, 1.5)
    assert tree.value - 1e9 == approx([1, 1 / 3, 3], abs=1e-6)
    assert run.scores() == approx({"train_loss": 1 / 12, "train_rmse": 6**-0.5, "train_r2": 8 / 9})


@pytest.mark.parametrize("source", ["moons", "curve"])
def test_pruning_never_adds_validation_errors_and_reports_them_truly(source):
    noise = {"data_label_noise": 0.2} if source == "moons" else {}
    run = run_of(
        model_kind="tree", data_source=source, model_prune=True, data_validation_share=0.3, **noise
    )
    inputs, labels, chosen = run.source.scored(0)[Part.VALIDATION]

    def errors():
        return ((run.predict(inputs[chosen]) - labels[chosen]) ** 2).sum()

    while run.learner.model().next_node is not None:
        run.advance(1)
    grown = run.learner.summary()["nodes"]
    while not run.learner.done:
        before = errors()
        run.advance(1)
        step = run.learner.explain()
        assert (step.action, step.errors_before) == ("prune", approx(before))
        assert step.errors_after == approx(errors()) and step.errors_after <= step.errors_before
    model = run.learner.model()
    assert model.pruned > 5 and model.tree.reachable().sum() == 2 * len(rules_of(run)) - 1 < grown
    for node in np.flatnonzero(model.tree.reachable()):
        assert len(model.tree.rows_at(node)) == model.tree.size[node]


def test_pruning_without_validation_rows_says_so():
    run = tennis(model_prune=True, data_validation_share=0)
    assert len(finished(run)) == 8 and "validation rows" in report(run, 0)["notes"][-1]


def test_a_thousand_categories_and_a_hundred_classes():
    codes = np.arange(5000) % 1000
    columns = Column("c", tuple(f"{at:03}" for at in range(1000))), Column("x")
    values = np.column_stack([codes, np.arange(5000) % 7])
    run = run_with(columns, values, codes % 100, tuple(map(str, range(100))))
    tree = finished(run)
    assert (len(tree), tree.gain[0]) == (1001, approx(math.log2(100)))
    assert run.scores()["train_accuracy"] == 1


def test_a_very_deep_tree_needs_no_recursion():
    run = run_on(np.arange(2000)[:, None], np.arange(2000) % 2, model_kind="tree")
    rules, result = rules_of(run), report(run, 0)
    assert (result["depth"], result["train_accuracy"], len(rules)) == (1999, 1, 2000)
    assert rules[1000] == "if f0 > 999.5 and f0 ≤ 1000.5 then y = 0"
