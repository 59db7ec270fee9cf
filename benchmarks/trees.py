"""Growing a tree and a forest, through the same `Run` that the window drives."""

import statistics
from collections.abc import Iterator
from typing import Any

import numpy as np
from sklearn.datasets import make_classification
from sklearn.ensemble import RandomForestClassifier
from sklearn.tree import DecisionTreeClassifier

from benchmarks.learning import PLAIN
from benchmarks.measuring import Result, duration, seconds
from learnscope.base.arrays import Floats, Labels
from learnscope.data.dataset import Column, Dataset
from learnscope.data.images.mnist import is_downloaded
from learnscope.data.prepared import Part
from learnscope.runs.experiment import Experiment
from learnscope.runs.limits import rehearse
from learnscope.runs.run import Run
from learnscope.runs.start import Start, begin, start_on

Labelled = tuple[Floats, Labels]
ACCURACY_MARGIN = 0.003


def _synthetic(kind: str) -> tuple[Start, Labelled, Labelled]:
    values, labels = make_classification(150_000, 20, n_informative=10, random_state=0)
    values = np.ascontiguousarray(values, np.float32).astype(np.float64)  # all the peer can see
    labels = labels.astype(np.int32)
    train, test = (values[:100_000], labels[:100_000]), (values[100_000:], labels[100_000:])
    return _start(kind, *train), train, test


def _mnist() -> tuple[Start, Labelled, Labelled]:
    """As users get it: the pixels stay bytes."""
    start = begin(Experiment({"data.source": "mnist", "model.kind": "forest"}))
    dataset, rows = start.prepared.dataset, start.prepared.rows
    train, test = (
        (dataset.values[rows[p]], dataset.labels[rows[p]]) for p in (Part.TRAIN, Part.TEST)
    )
    return start, train, test


def _start(kind: str, values: Floats, labels: Labels) -> Start:
    columns = tuple(Column(f"x{at}") for at in range(values.shape[1]))
    classes = tuple(map(str, range(labels.max() + 1)))
    dataset = Dataset("rows", columns, values, "label", classes, labels)
    return start_on(Experiment(PLAIN | {"model.kind": kind}), dataset)


def _contest(
    work: str, peer: Any, start: Start, train: Labelled, test: Labelled, target: float, rounds: int
) -> Result:
    """Like `race`, but warmed up on a few rows, since one round of the peer can take a minute."""
    theirs = train[0].astype(np.float32)
    runs: list[Run] = []
    rehearse(Run(start))

    def ours() -> None:
        runs[:] = [run := Run(start)]
        run.advance(run.learner.steps_within(start.experiment.kind.limit(run.source.epoch)))
        assert run.status == "converged"

    times = [(seconds(ours), seconds(lambda: peer.fit(theirs, train[1]))) for _ in range(rounds)]
    mine, other = map(statistics.median, zip(*times, strict=True))
    accuracy, peers = np.mean(runs[0].predict(test[0]) == test[1]), peer.score(*test)
    detail = f"{duration(mine)} against {duration(other)}; {accuracy:.2%} and {peers:.2%} right"
    met = other / mine >= target and accuracy >= peers - ACCURACY_MARGIN
    return Result(work, f"{other / mine:.3g}×", f"{target:g}×", bool(met), detail)


def tree() -> Iterator[Result]:
    peer = DecisionTreeClassifier(criterion="entropy", random_state=0)
    yield _contest("Full tree, 100k × 20", peer, *_synthetic("tree"), target=8, rounds=3)


def forest() -> Iterator[Result]:
    # The peer keeps its default criterion, Gini, which is its faster one.
    peer = RandomForestClassifier(100, n_jobs=-1, random_state=0)
    yield _contest("Forest, 100k × 20", peer, *_synthetic("forest"), target=3, rounds=1)
    if is_downloaded():
        yield _contest("Forest, MNIST", peer, *_mnist(), target=3, rounds=3)
