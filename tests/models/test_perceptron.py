"""The textbook figures, and agreement with scikit-learn."""

import numpy as np
import pytest
from builders import run_of, run_on, weights_of
from sklearn.linear_model import Perceptron, SGDClassifier

from learnscope.data.edits import Row
from learnscope.data.source import all_rows
from learnscope.models.learner import Stop, Until
from learnscope.models.linear.kernels.scoring import count_wrong
from learnscope.models.weights_event import TypeWeights
from learnscope.runs.events import Change, TypeSample

FRESH = np.random.default_rng(99).uniform(-1, 1, (5000, 2))
TRUTH = FRESH[:, 1] >= 5 * FRESH[:, 0] - 2


def fresh_accuracy(run):
    return np.mean(run.predict(FRESH) == TRUTH)


@pytest.mark.parametrize(("update", "after"), [("=", [1, 2]), ("+=", [1.1, 1.5])])
def test_worked_example(update, after):
    run = run_of(
        model_bias=False,
        model_weights=[0.1, -0.5],
        training_learning_rate=1,
        training_update=update,
    )
    run.apply(TypeSample(Row({"x": 0.5, "y": 1}, 1)))
    run.advance(1)
    step = run.learner.explain()
    assert (step.sums[0], step.outputs[0], step.errors[0]) == (pytest.approx(-0.45), -1, 2)
    assert step.before[0, :2].tolist() == [0.1, -0.5]  # the sum shown uses the old weights
    assert weights_of(run) == pytest.approx(after)


@pytest.mark.parametrize(
    ("init", "low", "high"), [(None, 1, 2), ("0-to-1", 0, 1), ("zeros", 0, 1e-9)]
)
def test_starting_weights(init, low, high):
    weights = np.array([weights_of(run_of(seed=seed, model_init=init)) for seed in range(30)])
    assert low <= weights.min() <= low + 0.1 and high - 0.1 <= weights.max() < high


def test_stream_learns_the_line_in_2000_steps():
    runs = [run_of(seed=seed) for seed in range(300)]
    for run in runs:
        run.advance(2000)
    accuracies = [fresh_accuracy(run) for run in runs]
    a, b, c = np.array([weights_of(run) for run in runs]).T
    assert np.median(accuracies) == pytest.approx(0.994, abs=0.003)
    assert min(accuracies) > 0.95
    assert np.median(-a / b) == pytest.approx(4.98, abs=0.15)
    assert np.median(-c / b) == pytest.approx(-1.99, abs=0.06)


def test_forgetting_wanders_and_does_no_better_than_always_saying_yes():
    runs = [run_of(seed=seed, training_update="=") for seed in range(300)]
    for run in runs:
        run.advance(500)
    accuracies = [fresh_accuracy(run) for run in runs]
    assert 0.27 < min(accuracies) < 0.33 and 0.77 < max(accuracies) < 0.84
    assert (
        np.median(accuracies)
        == pytest.approx(TRUTH.mean(), abs=0.01)
        == pytest.approx(0.7, abs=0.02)
    )
    assert sum(abs(c) > abs(a) + abs(b) for a, b, c in map(weights_of, runs)) > 60  # off the plot


def test_fixed_set_is_learned_and_stops_at_its_last_update():
    runs = [run_of(seed=seed, data_points=100) for seed in range(100)]
    for run in runs:
        assert run.advance(10**8) is Stop.DONE
        assert run.scores()["train_accuracy"] == 1
        assert run.learner.explain().mistake
    assert 900 <= np.median([run.step for run in runs]) <= 1400


def test_a_large_set_stops_at_the_end_of_a_pass():
    run = run_of(data_source="blobs", data_points=5000, data_noise=0.05, data_test_share=0)
    assert run.advance(10**6) is Stop.DONE
    assert run.step % 5000 == 0 and run.scores()["train_accuracy"] == 1


@pytest.mark.parametrize("update", ["+=", "="])
def test_a_right_guess_changes_nothing(update):
    run = run_on([[1, 1], [-1, -1]], [1, -1], model_weights=[1, 1, 0], training_update=update)
    run.advance(7, Until.LIMIT)
    assert weights_of(run) == [1, 1, 0]


@pytest.mark.parametrize("settings", [{"model_init": "zeros"}, {"training_update": "="}])
def test_the_rate_only_rescales_from_zero_or_under_forgetting(settings):
    slow, fast = (run_of(training_learning_rate=rate, **settings) for rate in (0.125, 4))
    slow.advance(300), fast.advance(300)
    assert weights_of(fast) == [32 * weight for weight in weights_of(slow)]


@pytest.mark.parametrize(
    ("schedule", "rates"),
    [
        ("constant", {0: 1, 5000: 1}),
        ("step", {0: 1, 999: 1, 1000: 0.5, 3500: 0.125}),
        ("inverse", {0: 1, 1000: 0.5, 3000: 0.25}),
        ("cosine", {0: 1, 2500: 0.505, 5000: 0.01, 9000: 0.01}),
    ],
)
def test_schedules_count_from_when_they_were_chosen(schedule, rates):
    run = run_of(training_learning_rate=1)
    run.advance(777)
    run.apply(Change({"training.schedule": schedule}))
    for t, rate in rates.items():
        run.advance(777 + t + 1 - run.step)
        assert run.learner.explain().rate == pytest.approx(rate)


def test_a_tie_counts_as_yes_for_trainer_and_scorer_alike():
    run = run_on([[1, 1], [2, 2]], [-1, 1])
    assert run.predict(np.array([[1.0, 1.0]])).tolist() == [1]
    assert run.scores()["train_accuracy"] == 0.5
    run.advance(1)
    assert weights_of(run) == [-0.02, -0.02, -0.02]


def test_updates_are_not_errors():
    run = run_on([[1, 0], [2, 0], [3, 0], [4, 0]], [1, 1, 1, -1], training_learning_rate=0.5)
    run.advance(4)
    assert (run.learner.summary()["updates"], run.scores()["train_accuracy"]) == (1, 0.25)


def test_next_mistake_stops_on_the_first_one():
    run, stepped = run_of(), run_of()
    run.advance(3000), stepped.advance(3000)
    assert run.advance(10**6, Until.MISTAKE) is Stop.MISTAKE
    stepped.advance(1)
    while not stepped.learner.explain().mistake:
        stepped.advance(1)
    assert run.step == stepped.step > 3001


@pytest.mark.parametrize(("width", "classes"), [(2, 2), (5, 2), (40, 2), (4, 3)])
def test_weights_match_scikit_learn(width, classes):
    random = np.random.default_rng(width)
    values, labels = random.normal(size=(300, width)), random.integers(classes, size=300)
    start = random.normal(size=(classes if classes > 2 else 1, width + 1))
    run = run_on(values, labels, model_weights=start.tolist(), training_learning_rate=0.05)
    run.advance(5 * 300)
    peer = Perceptron(eta0=0.1, shuffle=False, max_iter=5, tol=None)
    peer.fit(values, labels, coef_init=start[:, :-1].copy(), intercept_init=start[:, -1].copy())
    assert run.learner.model().weights == pytest.approx(
        np.column_stack([peer.coef_, peer.intercept_])
    )
    assert run.predict(values).tolist() == peer.predict(values).tolist()


def test_average_is_over_steps_not_updates():
    rows = [[1, 0], [2, 0], [3, 0], [0, 1]]
    run = run_on(rows, [-1, -1, -1, 1], model_kind="averaged", training_learning_rate=0.5)
    run.advance(4)
    assert weights_of(run) == [-1, 0.25, -0.75]
    assert run.advance(1000) is Stop.DONE and run.scores()["train_accuracy"] == 1


def test_average_matches_scikit_learn():
    random = np.random.default_rng(0)
    values, labels = random.normal(size=(200, 3)), random.integers(2, size=200)
    labels[0] = 0  # the peer also updates on a right guess whose sum is exactly 0
    run = run_on(values, labels, model_kind="averaged", training_learning_rate=0.5)
    run.advance(600)
    peer = SGDClassifier(
        "perceptron",
        penalty=None,
        learning_rate="constant",
        eta0=1,
        average=True,
        shuffle=False,
        max_iter=3,
        tol=None,
    ).fit(values, labels)
    assert weights_of(run) == pytest.approx([*peer.coef_[0], *peer.intercept_])


def test_pocket_holds_the_best_that_the_plain_rule_has_seen():
    settings = {
        "data_source": "blobs",
        "data_noise": 0.5,
        "data_test_share": 0,
        "model_init": "zeros",
    }
    plain, pocket = run_of(**settings), run_of(model_kind="pocket", **settings)
    seen = [plain.scores()["train_accuracy"]]
    for _ in range(1500):
        plain.advance(1), pocket.advance(1)
        seen.append(plain.scores()["train_accuracy"])
        assert pocket.scores() == {"train_accuracy": max(seen), "train_plain_accuracy": seen[-1]}
    assert min(seen[-300:]) < max(seen) - 0.05


@pytest.mark.parametrize("kind", ["pocket", "averaged"])
def test_typed_weights_replace_what_was_remembered(kind):
    run = run_of(model_kind=kind)
    run.advance(1000)
    run.apply(TypeWeights([[3, 2, 1]]))
    assert weights_of(run) == [3, 2, 1] and run.learner.explain() is None


@pytest.mark.parametrize("seed", range(5))
def test_counting_mistakes_agrees_with_predicting_even_on_ties(seed):
    random = np.random.default_rng(seed)
    weights, inputs = (random.integers(-1, 2, size) * 1.0 for size in ((7, 4), (300, 3)))
    rows = all_rows(inputs, random.integers(7, size=300, dtype=np.int32))
    guesses = (inputs @ weights[:, :-1].T + weights[:, -1]).argmax(axis=1)
    assert count_wrong(weights, rows, 1.0, 300) == (guesses != rows.labels).sum()
