"""The default network against scikit-learn's, on the same splits of many tables."""

import itertools
import os
import time
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from sklearn import datasets
from sklearn.neural_network import MLPClassifier
from threadpoolctl import threadpool_limits

from benchmarks.measuring import Result, duration
from learnscope.data.dataset import Column, Dataset
from learnscope.data.prepared import Part
from learnscope.runs.experiment import Experiment
from learnscope.runs.limits import rehearse, step_limit
from learnscope.runs.run import Run
from learnscope.runs.start import begin, start_on

SEEDS = range(10)
MARGIN = 0.02
PUBLIC = (
    "ecoli",
    "glass",
    "pima-indians-diabetes",
    "german",
    "sonar",
    "breast-cancer",
    "banknote_authentication",
)


class Outcome(NamedTuple):
    """Test accuracies and processor seconds."""

    ours: float
    peer: float
    our_seconds: float
    peer_seconds: float


def table_of(values: Any, labels: Any, categorical: bool = False) -> Dataset:
    values = np.ascontiguousarray(values, np.float64)
    categories = tuple(map(str, range(int(values.max()) + 1))) if categorical else None
    columns = tuple(Column(f"x{at}", categories) for at in range(values.shape[1]))
    classes, codes = np.unique(labels, return_inverse=True)
    names = tuple(map(str, classes))
    return Dataset("rows", columns, values, "label", names, codes.astype(np.int32))


def _read(source: str) -> Dataset:
    return begin(Experiment({"data.source": source})).prepared.dataset


def _real_tables() -> Iterator[tuple[str, Dataset]]:
    for name in PUBLIC:
        path = Path(os.environ.get("LEARNSCOPE_DATA", ""), "tables", f"{name}.csv")
        if path.exists():
            yield name, _read(str(path))
    for name in ("iris", "penguins"):
        yield name, _read(name)
    yield "wine", table_of(*datasets.load_wine(return_X_y=True))
    yield "Wisconsin cancer", table_of(*datasets.load_breast_cancer(return_X_y=True))
    yield "8×8 digits", table_of(*datasets.load_digits(return_X_y=True))
    digits = _read("mnist-sample")
    yield "MNIST as a table", table_of(digits.values, digits.labels)


def _synthetic_tables() -> Iterator[tuple[str, Dataset]]:
    make = datasets.make_classification
    yield "small and noisy", table_of(*make(250, 5, flip_y=0.35, weights=[0.7], random_state=1))
    yield "imbalanced", table_of(*make(1200, 8, n_informative=5, weights=[0.93], random_state=2))
    yield "wide", table_of(*make(200, 150, n_informative=8, n_redundant=30, random_state=3))
    yield "12 classes", table_of(*make(1000, 12, n_informative=9, n_classes=12, random_state=4))
    yield "large", table_of(*make(6000, 25, n_informative=12, n_classes=6, random_state=5))
    yield "rings", table_of(*datasets.make_gaussian_quantiles(n_samples=600, random_state=6))
    cells = np.array(list(itertools.product(range(3), repeat=6)))
    matches = (cells[:, 0] == cells[:, 1]) | (cells[:, 2:5] == 2).all(axis=1)
    yield "a rule on categories", table_of(cells, matches, categorical=True)


def _contest(dataset: Dataset, seed: int) -> Outcome:
    """The peer learns from the very inputs that we do: filled, scaled and one-hot."""
    settings = {"data.source": "rows", "model.kind": "network", "seed": seed}
    run = Run(start_on(Experiment(settings), dataset))
    rehearse(run)
    began = time.process_time()
    run.advance(step_limit([run], None, None))
    our_seconds = time.process_time() - began

    inputs, rows = run.start.prepared.inputs, run.start.prepared.rows
    train, test = rows[Part.TRAIN], rows[Part.TEST]
    began = time.process_time()
    with threadpool_limits(1), warnings.catch_warnings(action="ignore"):
        peer = MLPClassifier(random_state=seed).fit(inputs[train], dataset.labels[train])
    peer_seconds = time.process_time() - began
    peer_accuracy = peer.score(inputs[test], dataset.labels[test])
    return Outcome(run.scores()["test_accuracy"], peer_accuracy, our_seconds, peer_seconds)


def mean_outcome(dataset: Dataset, seeds: range = SEEDS) -> Outcome:
    outcomes = [_contest(dataset, seed) for seed in seeds]
    return Outcome(*np.mean(outcomes, axis=0).tolist())


def default_network() -> Iterator[Result]:
    synthetic = ((f"synthetic, {name}", table) for name, table in _synthetic_tables())
    leads = []
    for name, dataset in itertools.chain(_real_tables(), synthetic):
        found = mean_outcome(dataset)
        lead = found.ours - found.peer
        leads.append(lead)
        work = f"Default network, {name}, {len(dataset):,} × {len(dataset.columns)}"
        times = f"{duration(found.our_seconds)} against {duration(found.peer_seconds)}"
        detail = f"{found.ours:.1%} and {found.peer:.1%} right; {times}"
        yield Result(work, f"{100 * lead:+.1f}", f"{-100 * MARGIN:g}", lead >= -MARGIN, detail)
    mean = float(np.mean(leads))
    yield Result("Default network, mean lead", f"{100 * mean:+.1f}", "0", mean >= 0)
