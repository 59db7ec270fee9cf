"""Training, stepping and seeking, through the same `Run` that the window drives."""

import time
import warnings
from collections.abc import Iterator
from itertools import product

import numpy as np
import sklearn
from sklearn.linear_model import Perceptron
from sklearn.neural_network import MLPClassifier
from threadpoolctl import threadpool_limits

from benchmarks.measuring import Result, budget, duration, race, seconds
from learnscope.data.dataset import Column, Dataset
from learnscope.models.learner import Until
from learnscope.runs.events import Change
from learnscope.runs.experiment import Experiment
from learnscope.runs.opening import open_runs
from learnscope.runs.run import Run
from learnscope.runs.start import Start, begin, start_on

sklearn.set_config(assume_finite=True, skip_parameter_validation=True)  # its fastest
PLAIN = {
    "data.source": "rows",
    "data.scale": "none",
    "data.test_share": 0,
    "training.order": "given",
}


def synthetic(rows: int, width: int, noise: float, order: str = "given") -> Start:
    random = np.random.default_rng(0)
    values = random.uniform(-1, 1, (rows, width))
    labels = (values @ random.normal(size=width) + 0.2 >= 0) ^ (random.random(rows) < noise)
    columns = tuple(Column(f"x{at}") for at in range(width))
    dataset = Dataset("rows", columns, values, "label", ("0", "1"), labels.astype(np.int32))
    return start_on(Experiment(PLAIN | {"training.order": order}), dataset)


def _five_epochs(width: int, noise: float, order: str) -> Result:
    start = synthetic(300_000, width, noise, order)
    values = start.prepared.inputs
    labels = start.prepared.dataset.labels
    peer = Perceptron(eta0=0.02, max_iter=5, tol=None, shuffle=order == "shuffled", n_jobs=-1)

    def ours() -> Run:
        run = Run(start)
        run.advance(5 * len(labels))
        assert run.step == 5 * len(labels), "it converged early, so the work is not the same"
        return run

    work = f"Perceptron, 300k × {width}, {order}"
    target = 5
    if noise:
        work += f", {noise:.0%} noise"
        target = 3
    # Both sides use one thread, so CPU time is fair, and other programs disturb it less.
    result = race(work, ours, lambda: peer.fit(values, labels), target, clock=time.process_time)
    scores = f"{ours().scores()['train_accuracy']:.2%} and {peer.score(values, labels):.2%} right"
    if not result.met and not noise and order == "given":  # the least that one core could take
        reading = min(seconds(lambda: [values.max() for _ in range(5)]) for _ in range(9))
        scores += f"; only reading the rows five times takes {duration(reading)}"
    return result._replace(detail=f"{result.detail}; {scores}")


def perceptron() -> Iterator[Result]:
    with threadpool_limits(1):  # or idle BLAS threads would spin, and be counted
        for noise, order, width in product((0, 0.01, 0.1), ("given", "shuffled"), (2, 3, 10, 30)):
            yield _five_epochs(width, noise, order)


def _small_network(hidden: list[int], target: float) -> Result:
    settings = {"data.source": "circle", "data.points": 250, "data.test_share": 0}
    start = begin(Experiment(settings | {"model.kind": "network", "model.hidden": hidden}))
    epochs = 200
    values, labels = start.prepared.inputs, start.prepared.dataset.labels
    peer = MLPClassifier(
        hidden,
        "tanh",
        alpha=0,
        batch_size=10,
        learning_rate_init=0.01,
        max_iter=epochs,
        n_iter_no_change=epochs,
        random_state=0,
    )

    def ours() -> Run:
        run = Run(start)
        run.advance(25 * epochs)
        return run

    name = "-".join(map(str, [2, *hidden, 1]))
    with threadpool_limits(1), warnings.catch_warnings(action="ignore"):
        result = race(f"Network {name}", ours, lambda: peer.fit(values, labels), target)
    scores = f"{ours().scores()['train_accuracy']:.1%} and {peer.score(values, labels):.1%} right"
    return result._replace(detail=f"{result.detail}; {scores}")


def networks() -> Iterator[Result]:
    yield _small_network([4, 2], 100)
    yield _small_network([8, 8], 50)
    yield _small_network([8] * 6, 25)


def explained_step() -> Iterator[Result]:
    start, steps = synthetic(200, 2, 0.1), 200
    values, labels = start.prepared.inputs, start.prepared.dataset.labels

    def ours() -> None:
        run = Run(start)  # a young run is the slowest: it takes a checkpoint at every step
        for _ in range(steps):
            run.advance(1)
            run.learner.explain()

    def theirs() -> None:
        peer = Perceptron(eta0=0.02).partial_fit(values[:1], labels[:1], classes=[0, 1])
        for at in range(1, steps):
            peer.partial_fit(values[at : at + 1], labels[at : at + 1])

    yield race("One explained step", ours, theirs, 10, per=steps)


def seeking() -> Iterator[Result]:
    runs: dict[str, dict[str, object]] = {
        "sketch": {"data.label_noise": 0.1},
        "pocket": {"data.source": "moons", "data.points": 2000, "model.kind": "pocket"},
        "network": {"data.source": "spiral", "model.kind": "network"},
    }
    for name, settings in runs.items():
        (run,) = open_runs(None, settings)
        for part in range(10):
            run.apply(Change({"training.learning_rate": 0.01 + part / 1000}))
            run.advance(100_000, Until.LIMIT)
        stops = np.random.default_rng(0).integers(run.step, size=200).tolist()
        worst = max(seconds(lambda: run.seek(stop)) for stop in stops)  # noqa: B023
        yield budget(f"Seek in 1M steps, {name}", worst, 0.1, "the worst of 200")
