"""Growing a tree and a forest, through the same `Run` that the window drives."""

import gzip
import os
import statistics
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.datasets import make_classification
from sklearn.ensemble import RandomForestClassifier
from sklearn.tree import DecisionTreeClassifier

from benchmarks.learning import PLAIN
from benchmarks.measuring import Result, duration, seconds
from learnscope.base.arrays import Bytes, Floats, Labels
from learnscope.data.dataset import Column, Dataset
from learnscope.runs.experiment import Experiment
from learnscope.runs.run import Run
from learnscope.runs.start import Start, start_on

Labelled = tuple[Floats, Labels]
ACCURACY_MARGIN = 0.003


def _synthetic() -> tuple[Labelled, Labelled]:
    values, labels = make_classification(150_000, 20, n_informative=10, random_state=0)
    values = np.ascontiguousarray(values, np.float32).astype(np.float64)  # all the peer can see
    labels = labels.astype(np.int32)
    return (values[:100_000], labels[:100_000]), (values[100_000:], labels[100_000:])


def _mnist(folder: Path, part: str) -> Labelled:
    def read(name: str, header: int) -> Bytes:
        raw = gzip.decompress((folder / f"{part}-{name}-ubyte.gz").read_bytes())
        return np.frombuffer(raw, np.uint8, offset=header)

    images, labels = read("images-idx3", 16), read("labels-idx1", 8)
    return images.reshape(len(labels), -1).astype(np.float64), labels.astype(np.int32)


def _start(kind: str, values: Floats, labels: Labels) -> Start:
    columns = tuple(Column(f"x{at}") for at in range(values.shape[1]))
    classes = tuple(map(str, range(labels.max() + 1)))
    dataset = Dataset("rows", columns, values, "label", classes, labels)
    return start_on(Experiment(PLAIN | {"model.kind": kind}), dataset)


def _contest(
    work: str, kind: str, peer: Any, train: Labelled, test: Labelled, target: float, rounds: int
) -> Result:
    """Like `race`, but warmed up on a few rows, since one round of the peer can take a minute."""
    start, theirs = _start(kind, *train), train[0].astype(np.float32)
    runs: list[Run] = []
    Run(_start(kind, train[0][:500], train[1][:500])).advance(2)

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
    yield _contest("Full tree, 100k × 20", "tree", peer, *_synthetic(), target=8, rounds=3)


def forest() -> Iterator[Result]:
    # The peer keeps its default criterion, Gini, which is its faster one.
    peer = RandomForestClassifier(100, n_jobs=-1, random_state=0)
    yield _contest("Forest, 100k × 20", "forest", peer, *_synthetic(), target=3, rounds=1)
    data = os.environ.get("LEARNSCOPE_DATA")
    if data and (folder := Path(data) / "mnist").is_dir():
        train, test = _mnist(folder, "train"), _mnist(folder, "t10k")
        yield _contest("Forest, MNIST", "forest", peer, train, test, target=3, rounds=1)
