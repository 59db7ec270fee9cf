"""Backpropagation against finite differences and scikit-learn, and the faults it is prone to."""

import warnings

import numpy as np
import pytest
from builders import run_of, run_on, state_of
from sklearn.neural_network import MLPClassifier, MLPRegressor

from learnscope.data.dataset import Column, Dataset
from learnscope.models.learner import Stop
from learnscope.models.network import shape as s
from learnscope.models.network.activations import ACTIVATIONS, activate
from learnscope.models.weights_event import TypeWeights
from learnscope.runs.events import Change
from learnscope.runs.experiment import Experiment
from learnscope.runs.opening import open_runs
from learnscope.runs.report import obstacle, remark
from learnscope.runs.run import Run
from learnscope.runs.start import start_on

RANDOM = np.random.default_rng(0)
VALUES = RANDOM.normal(size=(23, 3))
LABELS = {2: RANDOM.integers(2, size=23), 4: np.arange(23) % 4, 0: RANDOM.normal(size=23)}
G = {
    "sigmoid": lambda z: 1 / (1 + np.exp(-z)),
    "tanh": np.tanh,
    "relu": lambda z: np.maximum(z, 0),
    "leaky-relu": lambda z: np.where(z > 0, z, 0.01 * z),
    "linear": lambda z: z,
    "step": lambda z: 1.0 * (z >= 0),
}


def network(values, labels, **settings):
    if np.asarray(labels).dtype.kind != "f":
        return run_on(values, labels, model_kind="network", **settings)
    values = np.array(values, np.float64)
    dataset = Dataset(
        "rows",
        tuple(Column(f"f{i}") for i in range(values.shape[1])),
        values,
        "y",
        (),
        np.array(labels),
    )
    plain = {
        "data.source": "rows",
        "data.task": "regress",
        "data.scale": "none",
        "training.order": "given",
    }
    given = {name.replace("_", ".", 1): value for name, value in settings.items()}
    return Run(start_on(Experiment(plain | given), dataset))


def weights(run):
    return run.learner.model().weights


def matrices(run, flat=None):
    model = run.learner.model()
    return [
        model.shape.matrix(model.weights if flat is None else flat, n)
        for n in range(1, len(model.shape.layers))
    ]


def plain_loss(layers, activation, loss, classes, keep=None, rows=None):
    """The same network, written independently in numpy."""
    a, labels = VALUES[:rows], LABELS[classes][:rows]
    for depth, w in enumerate(layers[:-1]):
        a = G[activation](a @ w[:, :-1].T + w[:, -1]) * (1 if keep is None else keep[depth])
    z = a @ layers[-1][:, :-1].T + layers[-1][:, -1]
    t = np.eye(classes)[labels] if classes > 2 else labels[:, None]
    if classes == 0 or loss == "squared":
        return (((G["sigmoid"](z) if classes else z) - t) ** 2).sum(axis=1).mean() / 2
    if classes == 2:
        return np.mean(np.logaddexp(0, z) - t * z)
    return np.mean(np.log(np.exp(z).sum(axis=1)) - (t * z).sum(axis=1))


def finite_differences(function, at):
    return np.array(
        [(function(at + nudge) - function(at - nudge)) / 2e-6 for nudge in np.eye(len(at)) * 1e-6]
    )


@pytest.mark.parametrize("activation", ACTIVATIONS)
@pytest.mark.parametrize(
    ("classes", "loss"),
    [(2, "cross-entropy"), (4, "cross-entropy"), (2, "squared"), (4, "squared"), (0, "squared")],
)
def test_gradients_match_finite_differences(activation, classes, loss):
    run = network(
        VALUES,
        LABELS[classes],
        model_hidden=[4, 3, 5],
        model_activation=activation,
        training_loss=loss,
        training_batch_size=23,
        training_l1=0.01,
        training_l2=0.1,
    )
    start = np.random.default_rng(1).normal(0, 0.7, len(weights(run)))
    run.apply(TypeWeights([start.tolist()]))
    assert run.scores()["train_loss"] == pytest.approx(
        plain_loss(matrices(run), activation, loss, classes)
    )

    def objective(flat):
        layers = matrices(run, flat)
        penalty = sum(
            0.01 * np.abs(w[:, :-1]).sum() + 0.05 * (w[:, :-1] ** 2).sum() for w in layers
        )
        return plain_loss(layers, activation, loss, classes) + penalty

    run.advance(1)
    assert run.learner.explain().gradient == pytest.approx(
        finite_differences(objective, start), abs=1e-7
    )


@pytest.mark.parametrize("optimiser", ["sgd", "momentum", "adam"])
@pytest.mark.parametrize("classes", [2, 4, 0])
def test_weight_trajectories_match_scikit_learn(optimiser, classes):
    run = network(
        VALUES,
        LABELS[classes],
        model_hidden=[5, 4],
        training_optimizer=optimiser,
        training_batch_size=5,
    )
    peer = (MLPClassifier if classes else MLPRegressor)(
        hidden_layer_sizes=(5, 4),
        activation="tanh",
        solver="adam" if optimiser == "adam" else "sgd",
        alpha=0,
        batch_size=5,
        shuffle=False,
        learning_rate_init=0.01,
        momentum=0.9 * (optimiser == "momentum"),
        nesterovs_momentum=False,
        epsilon=1e-9,
    )
    with warnings.catch_warnings(action="ignore"):
        peer.partial_fit(
            VALUES, LABELS[classes], **({"classes": range(classes)} if classes else {})
        )
    del peer._optimizer
    for w, coefficients, biases in zip(matrices(run), peer.coefs_, peer.intercepts_, strict=True):
        coefficients[:], biases[:] = w[:, :-1].T, w[:, -1]
    for _ in range(20):
        peer.partial_fit(VALUES, LABELS[classes])
        run.advance(5)  # four batches of 5, and one of 3
        for w, coefficients, biases in zip(
            matrices(run), peer.coefs_, peer.intercepts_, strict=True
        ):
            assert w == pytest.approx(
                np.column_stack([coefficients.T, biases]), abs=1e-4 if optimiser == "adam" else 1e-8
            )


def test_rmsprop_follows_its_formula():
    run = network(VALUES, LABELS[2], training_optimizer="rmsprop")
    expected, squares = weights(run), 0
    for _ in range(30):
        run.advance(1)
        gradient = run.learner.explain().gradient
        squares = 0.9 * squares + 0.1 * gradient**2
        expected = expected - 0.01 * gradient / (np.sqrt(squares) + 1e-8)
    assert weights(run) == pytest.approx(expected)


@pytest.mark.parametrize("name", ACTIVATIONS)
def test_activations_are_within_a_billionth_of_the_true_ones(name):
    sums = np.concatenate([np.linspace(-60, 60, 100_001), [1e-300, 0]])
    outputs, slopes = np.empty((2, len(sums)))
    activate(ACTIVATIONS.index(name), sums, outputs, slopes)
    assert np.abs(outputs - G[name](sums)).max() < 1e-9
    assert slopes[-1] == {"sigmoid": 0.25, "relu": 0, "leaky-relu": 0.01, "step": 0}.get(name, 1)


def chain(**settings):
    """1-1-1, linear, no bias, both weights 1; x = 1 and the target is 0."""
    run = network(
        [[1]], [0.0], model_hidden=[1], model_activation="linear", model_bias=False, **settings
    )
    run.apply(TypeWeights([[1, 0], [1, 0]]))
    return run


def test_the_error_goes_back_through_the_old_weights():
    run = chain(training_optimizer="sgd", training_learning_rate=0.5)
    run.advance(1)
    assert weights(run).tolist() == [0.5, 0, 0.5, 0]


def test_adams_first_step_is_the_rate_even_when_chosen_mid_run():
    run = chain(training_optimizer="momentum")
    run.advance(3)
    run.apply(Change({"training.optimizer": "adam"}))
    run.apply(TypeWeights([[2, 0], [1, 0]]))
    run.advance(1)
    assert run.learner.explain().gradient[0] == 2
    assert weights(run)[0] == pytest.approx(1.99)


def test_softmax_does_not_overflow():
    run = network([[1], [-1], [0]], [0, 1, 2], model_hidden=[])
    run.apply(TypeWeights([[1000, 0], [1000, 1], [0, -1e6]]))
    model = run.learner.model()
    outputs = model.unit_values(np.array([[1.0], [-1.0]]), model.shape.units(-1))
    assert outputs.T.round(3).tolist() == [[0.269, 0.731, 0]] * 2


@pytest.mark.parametrize(("batch", "sizes"), [(2, [2, 2, 1, 2]), (32, [5, 5, 5, 5])])
def test_the_last_batch_of_a_pass_is_kept(batch, sizes):
    run = network(VALUES[:5], [0, 1, 0, 1, 1], training_batch_size=batch)
    assert run.learner.steps_within(sum(sizes)) == 4
    assert [run.advance(1) and run.learner.explain().batch_size for _ in sizes] == sizes


def test_a_step_uses_the_mean_and_not_the_sum():
    settings = {"training_batch_size": 1000, "training_optimizer": "sgd", "training_l2": 0}
    settings |= {"model_hidden": [8, 8], "model_activation": "tanh", "training_learning_rate": 0.01}
    once = network(VALUES, LABELS[2], **settings)
    often = network(np.tile(VALUES, (13, 1)), np.tile(LABELS[2], 13), **settings)
    once.advance(3), often.advance(3)
    assert weights(once) == pytest.approx(weights(often), abs=1e-14)


def test_dropout_drops_its_share_and_keeps_the_mean():
    run = network(
        [[1.0, -1]] * 16,
        [0.5] * 16,
        model_hidden=[32],
        training_dropout=0.2,
        training_batch_size=16,
        training_learning_rate=1e-12,
    )
    model, outputs = run.learner.model(), []
    for _ in range(300):
        run.advance(1)
        outputs.append(run.learner.explain().work[s.OUTPUT, model.shape.units(1)])
    outputs = np.hstack(outputs)
    assert np.mean(outputs == 0) == pytest.approx(0.2, abs=0.005)
    assert outputs.mean(axis=1) == pytest.approx(
        model.unit_values(np.array([[1.0, -1]]), model.shape.units(1))[:, 0], rel=0.03
    )


def test_dropout_of_zero_is_no_dropout():
    plain, switched = (
        run_of(model_kind="network", data_source="moons", training_dropout=p) for p in (0, 0.3)
    )
    switched.apply(Change({"training.dropout": 0}))
    plain.advance(50), switched.advance(50)
    assert state_of(plain) == state_of(switched)


def test_the_explained_numbers_are_those_that_made_the_gradient():
    run = network(
        VALUES, LABELS[4], model_hidden=[6, 5], training_dropout=0.4, training_batch_size=7
    )
    run.advance(6)
    step = run.learner.explain()
    for layer in (1, 2, 3):
        delta = step.work[s.DELTA, step.shape.units(layer)]
        inputs = step.work[s.OUTPUT, step.shape.units(layer - 1, with_bias=True)]
        assert step.work[s.SUM, step.shape.units(layer)] == pytest.approx(
            step.shape.matrix(step.before, layer) @ inputs
        )
        assert step.shape.matrix(step.gradient, layer) == pytest.approx(delta @ inputs.T / 7)


def test_gradients_with_dropout_match_finite_differences():
    run = network(
        VALUES[:16],
        LABELS[2][:16],
        model_hidden=[4, 3],
        training_dropout=0.3,
        training_batch_size=16,
    )
    run.advance(1)
    step = run.learner.explain()
    keep = [step.work[s.KEEP, step.shape.units(layer)].T for layer in (1, 2)]
    expected = finite_differences(
        lambda flat: plain_loss(matrices(run, flat), "tanh", "cross-entropy", 2, keep, 16),
        step.before,
    )
    assert step.gradient == pytest.approx(expected, abs=1e-7)


def test_rewinding_with_dropout_and_live_changes_gives_the_same_run():
    run = run_of(model_kind="network", data_source="moons", training_dropout=0.3)
    for change in (
        {"training.batch_size": 33},
        {"training.optimizer": "rmsprop"},
        {"training.l2": 0.01},
        {"model.activation": "relu"},
    ):
        run.advance(2500)
        before = weights(run)
        run.apply(Change(change))
        assert weights(run).tolist() == before.tolist()
    run.advance(50)
    final = state_of(run)
    for back in (20, 7777):
        run.seek(run.step - back)
        run.advance(back)
        assert state_of(run) == final and not run.snapping


def test_made_inputs():
    run = run_of(model_kind="network", data_source="xor-gate", model_inputs=["siny", "xy", "x2"])
    model = run.learner.model()
    assert model.names == ("x²", "x·y", "sin πy")
    made = model.unit_values(np.array([[3, 0.5]]), model.shape.units(0))
    assert made[:, 0].tolist() == [9, 1.5, 1]


@pytest.mark.parametrize(
    ("init", "deviation"),
    [("xavier", (2 / 96) ** 0.5), ("he", (2 / 64) ** 0.5), ("large", 4), ("zeros", 0)],
)
def test_initial_weights(init, deviation):
    run = run_of(model_kind="network", model_hidden=[64, 32], model_init=init)
    assert matrices(run)[1][:, :-1].std() == pytest.approx(deviation, rel=0.05)


@pytest.mark.parametrize("source", ["circle", "moons", "xor", "spiral"])
def test_default_settings_reach_95_percent(source):
    runs = [run_of(seed=seed, model_kind="network", data_source=source) for seed in range(10)]
    for run in runs:
        run.advance(run.learner.steps_within(run.experiment.kind.limit(run.source.epoch)))
    assert sum(run.scores()["test_accuracy"] >= 0.95 for run in runs) >= 9


@pytest.mark.parametrize(("source", "fit"), [("plane", 0.99), ("gaussians", 0.9), ("curve", 0.98)])
def test_regression_fits_and_reports_in_the_datas_own_units(source, fit):
    run = run_of(data_source=source)
    run.advance(15_000)
    dataset, train = run.start.prepared.dataset, run.start.prepared.parts == 0
    errors = (run.predict(dataset.values) - dataset.labels)[train]
    assert run.scores()["train_loss"] == pytest.approx(np.mean(errors**2) / 2)
    assert run.scores()["train_r2"] == pytest.approx(
        1 - np.mean(errors**2) / dataset.labels[train].var()
    )
    assert run.scores()["train_r2"] > fit


def test_xor_needs_a_hidden_layer_and_every_stall_is_named():
    (shipped,), (single,) = open_runs("xor", {}), open_runs("xor", {"model.hidden": []})
    assert shipped.advance(1000) is Stop.DONE and shipped.scores()["train_accuracy"] == 1
    single.advance(1000)
    assert single.scores()["train_accuracy"] <= 0.75 and "no hidden layer" in remark(single)
    outcomes = set()
    for seed in range(100):
        (run,) = open_runs("xor", {"seed": seed})
        for _ in range(10):
            run.advance(400)
        outcomes.add((run.scores()["train_accuracy"] == 1, "Stalled" in (remark(run) or "")))
    assert outcomes == {(True, False), (False, True)}


def test_a_zero_slope_leaves_hidden_layers_as_they_were():
    run = run_of(model_kind="network", data_source="moons", model_activation="step")
    before = matrices(run)
    run.advance(200)
    assert [np.array_equal(a, b) for a, b in zip(before, matrices(run), strict=True)] == [
        True,
        True,
        False,
    ]
    assert "slope is zero" in remark(run)


def test_gradients_vanish_in_a_deep_sigmoid_network_but_not_with_relu():
    def fading(**settings):
        run = run_of(model_kind="network", data_source="moons", model_hidden=[16] * 8, **settings)
        run.advance(1)
        first, *_, last = run.learner.summary()["gradient_sizes"]
        return last / first

    assert (
        fading(model_activation="sigmoid") > 10_000
        and fading(model_activation="relu", model_init="he") < 30
    )


def test_divergence_keeps_the_last_finite_state():
    run = run_of(
        data_source="plane",
        model_activation="relu",
        training_optimizer="sgd",
        training_learning_rate=10,
    )
    assert run.advance(5000) is Stop.DIVERGED
    assert np.isfinite(weights(run)).all() and np.isfinite(run.scores()["train_loss"])
    assert "learning rate of 10" in obstacle(run)


def test_dropout_curbs_overfitting_in_the_shipped_experiment():
    (plain,), (dropping,) = (open_runs("overfitting", {"training.dropout": p}) for p in (0, 0.5))
    plain.advance(6000), dropping.advance(6000)
    assert plain.scores()["train_loss"] < dropping.scores()["train_loss"]
    assert plain.scores()["test_loss"] > 1.5 * dropping.scores()["test_loss"]
