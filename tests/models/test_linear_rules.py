"""The rules that are shown are the ones that run, and running ahead changes no result."""

import inspect

import numpy as np
import pytest
from builders import run_of, run_on, state_of, weights_of

from learnscope.models.learner import Stop, Until
from learnscope.models.linear import rules
from learnscope.models.linear.own_rule import Rule
from learnscope.models.weights_event import TypeWeights
from learnscope.runs.events import Change

# On either side of a register's length, and of the most that are weighed in batches.
WIDTHS = [1, 2, 3, 4, 7, 8, 9, 16, 17, 48, 49]


def noisy_classes(values, classes, random):
    labels = (values @ random.normal(size=(values.shape[1], classes))).argmax(axis=1)
    labels[::20] = np.arange(len(labels[::20])) % classes
    return labels


def textbook_weights(values, labels, classes, passes):
    own = np.arange(classes) if classes > 2 else np.array([1])
    w = np.zeros((len(own), values.shape[1] + 1))
    for _ in range(passes):
        for features, label in zip(values, labels, strict=True):
            x = np.append(features, 1)
            error = np.where(own == label, 1, -1) - np.where(w @ x >= 0, 1, -1)
            w += np.outer(error, x)
    return w


@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize("width", WIDTHS)
def test_every_width_learns_the_textbook_weights(width, classes):
    random = np.random.default_rng(width)
    values = random.integers(-3, 4, (200, width))  # whole numbers: exact sums, and many ties
    labels = noisy_classes(values, classes, random)
    run = run_on(values, labels, training_learning_rate=1)
    run.advance(600, Until.LIMIT)
    expected = textbook_weights(values, labels, classes, 3)
    assert run.learner.model().weights.tolist() == expected.tolist()


@pytest.mark.parametrize("width", WIDTHS[1:])
def test_a_sum_whose_sign_depends_on_rounding_is_left_to_the_rule(width):
    random = np.random.default_rng(width)
    w = random.normal(size=width + 1)
    values = random.normal(size=(400, width))
    values[:, 0] = -(values[:, 1:] @ w[1:-1] + w[-1]) / w[0]  # on the line, but for rounding
    labels = random.integers(2, size=400)
    # Updates this small move no weight, but the average notes the step of each.
    settings = {"model_kind": "averaged", "training_learning_rate": 1e-30}
    hurried = run_on(values, labels, model_weights=w.tolist(), **settings)
    stepped = run_on(values, labels, model_weights=w.tolist(), **settings)
    for _ in range(20):
        hurried.learner.advance(20, Until.LIMIT)
        for _ in range(20):
            stepped.learner.advance(1, Until.LIMIT)
        assert state_of(hurried) == state_of(stepped)


def test_pixels_learn_the_textbook_weights():
    run = run_of(
        data_source="mnist-sample",
        model_kind="perceptron",
        training_order="given",
        training_learning_rate=1,
    )
    run.advance(100)
    inputs, labels, order = run.source.upcoming(0)
    assert inputs.dtype == np.float32
    expected = textbook_weights(inputs[order[:100]].astype(float), labels[order[:100]], 10, 1)
    assert run.learner.model().weights == pytest.approx(expected)


def test_being_done_follows_the_weights_and_the_settings():
    run = run_on([[1, 1], [2, 2]], [-1, 1])
    assert run.advance(10**4) is Stop.DONE
    solved = weights_of(run)
    run.apply(TypeWeights([[1, 1, 0]]))
    assert not run.learner.done
    unsolved = run.learner.snapshot()
    run.apply(TypeWeights([solved]))
    assert run.learner.done
    run.learner.restore(unsolved)
    assert not run.learner.done
    run.apply(TypeWeights([solved]))
    assert run.learner.done
    run.apply(Change({"model.bias": False}))
    assert not run.learner.done


@pytest.mark.parametrize("kind", ["perceptron", "pocket", "averaged", "delta"])
def test_the_code_that_is_shown_gives_the_numbers_on_the_card(kind, monkeypatch):
    run = run_of(model_kind=kind)
    assert run.advance(10**4, Until.MISTAKE) is Stop.MISTAKE
    step = run.learner.explain()
    shown = {function.__name__: inspect.unwrap(function) for function in run.learner.code()}
    assert all(inspect.getdoc(function) for function in shown.values())
    w = step.before[0].copy()
    given = w, np.append(step.inputs, 1), step.targets[0], step.rate
    # As plain Python on numpy's arrays, which is what a student would take it for.
    for helper in ("sign", "activate"):
        monkeypatch.setattr(rules, helper, inspect.unwrap(getattr(rules, helper)))
    if kind == "delta":
        h, output, _, change = shown["delta_rule"](*given, 0)
    else:
        h, output, change = shown["perceptron"](*given)
    shown["update"](w, change, forget=False)
    assert (h, output) == pytest.approx((step.sums[0], step.outputs[0]))
    assert change == pytest.approx(step.change[0])
    assert w == pytest.approx(step.after[0])


def test_the_code_of_your_own_rule_is_your_function():
    def mine(w, x, target, rate):
        return w + rate * target * x

    assert run_of(model_kind="own", model_rule=Rule.of(mine)).learner.code() == (mine,)
    assert run_of(model_kind="own", model_rule="mine").learner.code() == ()


def test_a_rule_can_be_tried_at_the_prompt():
    from learnscope.models.linear.rules import perceptron

    h, guess, change = perceptron(np.array([0.1, -0.5]), np.array([0.5, 1]), 1, 1)
    assert (h, guess, change.tolist()) == (pytest.approx(-0.45), -1, [1, 2])
