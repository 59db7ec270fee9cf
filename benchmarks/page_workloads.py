"""The training that `page_learning` times. This same file runs natively and in the page."""

import time
from typing import Any, NamedTuple

import numpy as np

from learnscope.api.starting import first_run
from learnscope.models.learner import Until
from learnscope.runs.run import Run


class Workload(NamedTuple):
    data: str | tuple[int, int]
    """A built-in source, or the rows and columns of a synthetic table."""
    settings: dict[str, Any]
    steps: int
    limit: float = 3.0
    """How many times the native time it may take."""


def _playground(*hidden: int) -> Workload:
    """200 passes over 250 rows, in batches of ten."""
    data = {"data.points": 500, "data.test_share": 0.5}
    network = {"model.kind": "network", "model.hidden": hidden, "training.batch_size": 10}
    return Workload("spiral", data | network, 5000, 2.5)


def _on_table(kind: str, rows: int, columns: int, steps: int) -> Workload:
    return Workload((rows, columns), {"model.kind": kind}, steps)


WORKLOADS = {
    "2-4-2-1": _playground(4, 2),
    "2-8-8-1": _playground(8, 8),
    "2-(8×6)-1": _playground(*[8] * 6),
    "the sketch": Workload("line", {}, 1_000_000),
    "perceptron, 20 features": _on_table("perceptron", 20_000, 20, 500_000),
    "pocket, 20 features": _on_table("pocket", 2000, 20, 10_000),
    "averaged, 20 features": _on_table("averaged", 20_000, 20, 500_000),
    "delta rule, 20 features": _on_table("delta", 20_000, 20, 300_000),
    "network, 30 features": _on_table("network", 5000, 30, 500),
    "tree, 10 features": _on_table("tree", 20_000, 10, 100_000),
    "forest, 10 features": _on_table("forest", 10_000, 10, 10),
    "digits, dense": Workload("mnist-sample", {}, 700),
    "digits, convolutions": Workload("mnist-sample", {"model.convolutions": (16, 32)}, 200),
}


def new_run(workload: Workload) -> Run:
    if isinstance(workload.data, str):
        return first_run(workload.data, None, workload.settings)
    random = np.random.default_rng(0)
    inputs = random.normal(size=workload.data)
    sums = inputs.sum(axis=1) + random.normal(0, 0.5, len(inputs))
    return first_run(inputs, (sums > 0).astype(np.int64), workload.settings)


def seconds_to_train(name: str) -> float:
    """With checkpoints and curves, as users get it."""
    workload = WORKLOADS[name]
    run = new_run(workload)
    began = time.perf_counter()
    run.advance(workload.steps, Until.LIMIT)
    return time.perf_counter() - began
