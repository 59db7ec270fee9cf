"""Networks for images, against a plain float64 implementation and against finite differences."""

import numba
import numpy as np
import pytest
from builders import dotted, run_of, state_of
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.lib.stride_tricks import sliding_window_view
from scipy.signal import correlate

from learnscope.base.errors import InputError
from learnscope.data.dataset import Column, Dataset
from learnscope.models.learner import Stop, Until
from learnscope.models.network.building import image_shape
from learnscope.models.network.images.settings import ImageNetworkSettings
from learnscope.models.network.kernels import image_layout
from learnscope.runs.events import Change
from learnscope.runs.experiment import Experiment
from learnscope.runs.opening import open_runs
from learnscope.runs.run import Run
from learnscope.runs.start import start_on

PLAIN = {"data.source": "mnist-sample", "data.test_share": 0, "training.order": "given"}
G = {"sigmoid": lambda z: 1 / (1 + np.exp(-z)), "tanh": np.tanh, "relu": lambda z: np.maximum(z, 0)}


def run_on_images(images, labels, classes=3, **given):
    count, height, width = images.shape
    columns = tuple(Column(f"pixel{at}") for at in range(height * width))
    names, labels = tuple(map(str, range(classes))), np.array(labels, np.int32)
    dataset = Dataset(
        "images", columns, images.reshape(count, -1), "label", names, labels, image=(height, width)
    )
    return Run(start_on(Experiment(PLAIN | dotted(given)), dataset))


def noise(count, height, width, seed=0):
    """Half blank, since zeros take another path."""
    random = np.random.default_rng(seed)
    pixels = random.integers(256, size=(count, height, width)) * random.integers(
        2, size=(count, height, width)
    )
    return pixels.astype(np.uint8), random.integers(3, size=count)


def matrices(run):
    model = run.learner.model()
    layers = range(1, len(model.shape.layers))
    return [model.shape.matrix(model.members[0], layer).astype(np.float64) for layer in layers]


def reference_sums(layers, convolutions, g, image):
    """The textbook order: convolve with scipy, activate, and only then pool."""
    a = image[..., None] / 255
    for w in layers[:convolutions]:
        maps = [
            correlate(a, row[:-1].reshape(5, 5, -1), "valid", "direct")[..., 0] + row[-1]
            for row in w
        ]
        a = sliding_window_view(g(np.stack(maps, -1)), (2, 2), (0, 1))[::2, ::2].max((-2, -1))
    a = a.ravel()
    for w in layers[convolutions:-1]:
        a = g(w @ np.append(a, 1))
    return layers[-1] @ np.append(a, 1)


def reference_loss(layers, values, images, labels):
    g, total = G[values["model.activation"]], 0
    for image, label in zip(images, labels, strict=True):
        z = reference_sums(layers, len(values["model.convolutions"]), g, image)
        t = np.eye(len(z))[label] * (1 - values["training.smoothing"]) + values[
            "training.smoothing"
        ] / len(z)
        if values["training.loss"] == "squared":
            total += ((G["sigmoid"](z) - t) ** 2).sum() / 2
        elif values["model.output"] == "sigmoid":
            total += (np.logaddexp(0, z) - t * z).sum()
        else:
            total += np.logaddexp.reduce(z) - t @ z
    penalty = sum((w[:, :-1] ** 2).sum() for w in layers) * values["training.l2"] / 2
    return total / len(images) + penalty


@settings(max_examples=25)
@given(
    size=st.tuples(st.integers(16, 23), st.integers(16, 23)),
    convolutions=st.lists(st.integers(1, 45), max_size=2),
    hidden=st.lists(st.integers(1, 150), max_size=2),
    activation=st.sampled_from(list(G)),
)
def test_any_shape_goes_forward_as_the_reference_does(size, convolutions, hidden, activation):
    images, labels = noise(3, *size)
    run = run_on_images(
        images,
        labels,
        model_convolutions=convolutions,
        model_hidden=hidden,
        model_activation=activation,
        model_init="fan-in",
    )
    sums = np.array(
        [reference_sums(matrices(run), len(convolutions), G[activation], i) for i in images]
    )
    expected = np.exp(sums - np.logaddexp.reduce(sums, axis=1, keepdims=True))
    assert run.learner.model().vote(images.reshape(3, -1)).outputs == pytest.approx(
        expected, abs=2e-5
    )
    loss = reference_loss(matrices(run), run.experiment.values, images, labels)
    assert run.scores()["train_loss"] == pytest.approx(loss, rel=1e-4)


@pytest.mark.parametrize(
    "given",
    [
        {"model_convolutions": [], "model_hidden": [70, 20]},
        {"model_convolutions": [3], "model_hidden": []},
        {"model_convolutions": [7, 26], "model_hidden": [45]},
        {"model_convolutions": [4, 5], "model_activation": "sigmoid", "model_output": "sigmoid"},
        {"model_convolutions": [2, 3], "model_activation": "tanh", "training_loss": "squared"},
        {"model_convolutions": [5, 3], "training_l2": 0.1, "training_smoothing": 0.2},
    ],
    ids=str,
)
def test_every_layer_s_gradient_matches_finite_differences(given):
    images, labels = noise(5, 19, 21)
    run = run_on_images(images, labels, model_init="fan-in", training_learning_rate=1, **given)
    before, random = matrices(run), np.random.default_rng(1)
    run.advance(1)
    for layer, after in enumerate(matrices(run)):
        gradient = before[layer] - after
        assert np.abs(gradient).max() > 1e-4
        # A random direction checks all the weights at once, and another one all the biases.
        for only_biases in (False, True):
            direction = random.normal(size=after.shape)
            direction[:, :-1] *= not only_biases
            moved = [
                [w + h * direction if at == layer else w for at, w in enumerate(before)]
                for h in (1e-7, -1e-7)
            ]
            up, down = (reference_loss(ws, run.experiment.values, images, labels) for ws in moved)
            assert (gradient * direction).sum() == pytest.approx(
                (up - down) / 2e-7, rel=2e-3, abs=2e-6
            )


def test_training_follows_pytorch():
    torch = pytest.importorskip("torch", reason="PyTorch comes only with `make bench`")
    from benchmarks.torch_peer import Peer

    run = run_of(
        data_source="mnist-sample",
        model_convolutions=[20, 40],
        training_order="given",
        training_optimizer="momentum",
        training_learning_rate=0.01,
        training_l2=1e-3,
    )
    peer, (inputs, labels, order) = Peer(run, torch.contiguous_format), run.source.upcoming(0)
    for rows in order[:100].reshape(10, 10):
        peer.step(peer.images(inputs[rows]), torch.from_numpy(labels[rows]).long())
    run.advance(10)
    theirs = peer.network(peer.images(inputs[:50])).softmax(1).detach().numpy()
    assert run.learner.model().vote(inputs[:50]).outputs == pytest.approx(theirs, abs=1e-4)


def test_a_pooling_tie_passes_the_gradient_back_once():
    flat = np.full((1, 6, 6), 255, np.uint8)
    run = run_on_images(
        flat,
        [0],
        model_convolutions=[1],
        model_hidden=[],
        model_activation="linear",
        training_learning_rate=1,
    )
    (kernel, last) = matrices(run)
    outputs = run.learner.model().vote(flat.reshape(1, -1)).outputs[0]
    run.advance(1)
    upstream = last[:, 0] @ (outputs - [1, 0, 0])
    assert kernel - matrices(run)[0] == pytest.approx(np.full((1, 26), upstream), rel=1e-4)


BUSY = {
    "data_source": "mnist-sample",
    "model_convolutions": [6, 8],
    "model_hidden": [40],
    "training_dropout": 0.2,
    "training_augment": "warps",
    "training_schedule": "one-cycle",
    "training_learning_rate": 0.003,
}


@pytest.mark.parametrize("batch", [7, 300])
def test_the_bits_depend_on_neither_threads_nor_chunks(monkeypatch, batch):
    states = []
    monkeypatch.setattr(image_layout, "WORTH_A_THREAD", 1)
    for threads, chunk in ((1, 24), (2, 1), (5, 8)):
        monkeypatch.setattr(image_layout, "thread_count", lambda threads=threads: threads)
        run = run_of(**BUSY, training_batch_size=batch, training_optimizer="adam")
        for _ in range(24 // chunk):
            run.advance(chunk)
        states.append(state_of(run))
    assert states[0] == states[1] == states[2]


def test_a_batch_too_large_to_hold_gives_the_mean_of_its_parts():
    images, labels = noise(100, 8, 8)
    once = run_on_images(images, labels, training_batch_size=100)
    thrice = run_on_images(np.tile(images, (3, 1, 1)), np.tile(labels, 3), training_batch_size=300)
    once.advance(1), thrice.advance(1)
    assert matrices(thrice)[0] == pytest.approx(matrices(once)[0], abs=1e-6)


def test_rewinding_is_exact_across_a_change_of_optimiser():
    run, seen = run_of(**BUSY, model_members=2), {}
    for step in (37, 150, 301, 420):
        run.advance(step - run.step)
        if step == 150:
            run.apply(Change({"training.optimizer": "momentum", "training.batch_size": 16}))
        seen[step] = state_of(run)
    for step in (301, 37, 420, 150, 301):
        run.seek(step)
        assert state_of(run) == seen[step]
    assert not run.snapping


def test_each_voter_is_the_single_network_of_the_next_seed():
    (images, labels) = noise(60, 8, 8)
    given = {"training_order": "shuffled", "training_dropout": 0.2}
    vote = run_on_images(images, labels, model_members=3, seed=4, **given)
    singles = [run_on_images(images, labels, seed=seed, **given) for seed in (4, 5, 6)]
    for run in (vote, *singles):
        run.advance(9)
    for weights, single in zip(vote.learner.model().members, singles, strict=True):
        assert weights.tobytes() == single.learner.model().members[0].tobytes()
    rows = noise(200, 8, 8, seed=1)[0].reshape(200, -1)
    ballots = np.sort([single.predict(rows) for single in singles], axis=0)
    has_majority = (ballots[0] == ballots[1]) | (ballots[1] == ballots[2])
    assert (ballots[0] != ballots[2]).any()
    assert (vote.predict(rows) == ballots[1])[has_majority].all()


def test_five_passes_show_an_image_once_in_each_of_its_five_places():
    images = np.zeros((2, 7, 9), np.uint8)
    images[:, 3, 4] = 200
    run, places = run_on_images(images, [0, 1], training_augment="shifts"), set()
    for _ in range(5):
        run.advance(1)
        seen = run.learner.explain().images[0].reshape(7, 9)
        assert seen.sum() == seen.max() == 200
        places.add(tuple(np.argwhere(seen)[0]))
    assert places == {(3, 4), (2, 4), (4, 4), (3, 3), (3, 5)}


def test_warps_differ_every_time_and_keep_a_digit_readable():
    run = run_of(data_source="mnist-sample", training_augment="warps", training_order="given")
    inputs, _, order = run.source.upcoming(0)
    run.advance(1)
    seen, plain = run.learner.explain().images.astype(float), inputs[order[:10]].astype(float)
    assert (np.abs(seen - plain).max(axis=1) > 50).all()
    assert seen.sum(axis=1) == pytest.approx(plain.sum(axis=1), rel=0.3)


def test_one_cycle_peaks_a_fifth_of_the_way_and_ends_near_zero():
    run = run_on_images(*noise(95, 8, 8), training_schedule="one-cycle", training_epochs=5)
    rates = [run.advance(1) and run.learner.explain().rate for _ in range(55)]
    assert np.argmax(rates) == 10
    assert rates[10] == pytest.approx(0.05, rel=0.02) and 0 < rates[-1] < rates[49] < 0.001


def test_the_step_on_screen_adds_up():
    run = run_of(data_source="mnist-sample", model_convolutions=[4, 6], model_init="fan-in")
    run.advance(5)
    step = run.learner.explain()
    for layer in step.layers:
        assert layer.after == pytest.approx(layer.before - step.rate * layer.gradient, abs=1e-6)


def test_divergence_keeps_the_last_finite_state():
    run = run_of(
        data_source="mnist-sample",
        model_convolutions=[8],
        model_activation="linear",
        training_learning_rate=5,
    )
    assert run.advance(500) is Stop.DIVERGED
    assert np.isfinite(run.learner.model().members[0]).all() and run.status == "diverged"
    assert np.isfinite(list(run.scores(100).values())).all()


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ({"model_convolutions": [4, 4, 4]}, "room for 2 convolutions"),
        ({"model_hidden": [2048] * 4}, "the limit is 10,000,000"),
        ({"data_task": "regress"}, "Images have classes"),
    ],
)
def test_impossible_networks_are_refused(given, words):
    with pytest.raises(InputError, match=words):
        run_of(data_source="mnist-sample", **given)


def test_a_convolutional_network_learns_real_digits():
    (run,) = open_runs("digits-fast", {"data.source": "mnist-sample", "training.epochs": 6})
    run.advance(run.learner.steps_within(run.learner.planned), Until.LIMIT)
    assert run.scores()["test_accuracy"] > 0.965


@pytest.mark.parametrize(
    ("kind", "steps", "least"),
    [("averaged", 14_000, 0.85), ("tree", 2000, 0.72), ("forest", 30, 0.88)],
)
def test_the_other_learners_take_digits_too(kind, steps, least):
    run = run_of(data_source="mnist-sample", model_kind=kind)
    run.advance(steps)
    assert run.scores()["test_accuracy"] > least
    pixels = run.start.prepared.dataset.values[:200]
    assert (run.predict(pixels) == run.predict(pixels.astype(np.float64))).all()


def test_gradients_vanish_through_sigmoids_and_not_through_relu():
    def first_step(changes):
        runs = [open_runs("vanishing-gradients", changes | {"seed": seed})[0] for seed in range(7)]
        return np.median(
            [run.advance(1) and run.learner.summary()["gradient_sizes"][:4] for run in runs], axis=0
        )

    published, ours = np.array([0.003, 0.017, 0.070, 0.285]), first_step({})
    assert (np.abs(np.log10(ours / published)) < 0.5).all()
    assert 30 < ours[3] / ours[0] < 300
    cured = first_step({"model.activation": "relu", "model.init": "he"})
    assert cured.max() / cured.min() < 4


def test_one_image_needs_no_compile_of_its_own():
    shape = image_shape(ImageNetworkSettings(), "cross-entropy", (8, 8), 3)
    weights = image_layout.copy_of(np.zeros(shape.weight_count))
    one, eight = (image_layout.ImageWorkspace.of(shape, weights, count) for count in (1, 8))
    assert numba.typeof(one) == numba.typeof(eight)
