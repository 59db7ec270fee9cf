import numpy as np
import pytest
from builders import run_on, state_of, weights_of

from learnscope.models.learner import Stop
from learnscope.runs.events import Change
from learnscope.runs.report import obstacle


@pytest.mark.parametrize("activation", ["linear", "sigmoid", "tanh"])
def test_each_step_descends_the_squared_error(activation):
    g = {"linear": lambda h: h, "sigmoid": lambda h: 1 / (1 + np.exp(-h)), "tanh": np.tanh}[
        activation
    ]
    x, w = np.array([0.3, -1.2, 1]), np.array([0.4, 0.1, -0.2])
    target = 0 if activation == "sigmoid" else -1

    def loss(weights):
        return (target - g(weights @ x)) ** 2 / 2

    gradient = np.array([(loss(w + nudge) - loss(w - nudge)) / 2e-6 for nudge in np.eye(3) * 1e-6])
    run = run_on(
        [x[:2], [9, 9]],
        [0, 1],
        model_kind="delta",
        model_activation=activation,
        model_weights=w.tolist(),
        training_learning_rate=0.3,
    )
    run.advance(1)
    assert weights_of(run) == pytest.approx(w - 0.3 * gradient)


def test_linear_activation_approaches_least_squares():
    random = np.random.default_rng(1)
    values = random.normal(size=(100, 2))
    labels = np.where(values @ [1, -2] + random.normal(size=100) > 0.5, 1, -1)
    run = run_on(values, labels, model_kind="delta", training_learning_rate=0.0005)
    run.advance(50_000)
    best, residual, *_ = np.linalg.lstsq(np.column_stack([values, np.ones(100)]), labels)
    assert weights_of(run) == pytest.approx(best, abs=0.01)
    assert run.scores()["train_loss"] == pytest.approx(residual[0] / 200, rel=0.001)


def test_sigmoid_line_is_where_the_decision_changes():
    run = run_on(
        [[0, 0], [2, 0]],
        [0, 1],
        model_kind="delta",
        model_activation="sigmoid",
        training_learning_rate=0.5,
    )
    run.advance(10_000)
    a, _, c = weights_of(run)
    assert 0.9 < -c / a < 1
    assert run.predict(np.array([[-c / a - 1e-9, 0], [-c / a + 1e-9, 0]])).tolist() == [0, 1]


def diverging():
    return run_on([[3, 4], [0, 0]], [1, -1], model_kind="delta", training_learning_rate=1)


def test_divergence_keeps_the_last_finite_state_and_names_the_cause():
    run, stepped = diverging(), diverging()
    assert run.advance(10_000) is Stop.DIVERGED
    while stepped.advance(1) is Stop.LIMIT:
        pass
    assert state_of(run) == state_of(stepped)
    assert np.isfinite(weights_of(run)).all() and run.status == "diverged"
    assert "learning rate of 1" in obstacle(run)


def test_a_diverged_run_rewinds_and_goes_on_at_a_lower_rate():
    run = diverging()
    run.advance(10_000)
    run.seek(1)
    assert weights_of(run) == [3, 4, 1] and run.status == "learning"
    run.apply(Change({"training.learning_rate": 0.01}))
    assert run.advance(5000) is Stop.LIMIT and run.scores()["train_accuracy"] == 1
