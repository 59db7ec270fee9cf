"""Uses each learner briefly on every sort of data, so that its kernels meet every type they take.

A kernel that neither training, predicting nor saving reaches needs a call of its own here.
"""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np

from learnscope.api.starting import first_run
from learnscope.models.kind import Kind
from learnscope.models.learner import Until
from learnscope.models.registry import BUILT_IN, KINDS
from learnscope.models.trees.model import ForestModel, TreeModel
from learnscope.models.trees.split_analysis import SplitAnalysis
from learnscope.runs.loading import from_bytes
from learnscope.runs.report import report
from learnscope.runs.run import Run
from learnscope.runs.saving import as_bytes
from learnscope.ui.families.convolution.walk.arithmetic import activated
from learnscope.ui.views.fast_drawing import claim_pixels

_ROWS = 40


def rehearsals() -> list[Callable[[], None]]:
    """They can run at once. A family is kept together, since its learners share kernels."""
    families: dict[str | None, list[str]] = {}
    for name in BUILT_IN:
        families.setdefault(KINDS[name].family, []).append(name)
    return [*(partial(_learn, names) for names in families.values()), _draw]


def _synthetic_data(kind: Kind) -> Iterator[tuple[Any, Any]]:
    """Narrow and wide, with two classes and with more, since kernels may be chosen by these."""
    random = np.random.default_rng(0)
    for classes in (2, 3):
        labels = np.arange(_ROWS) % classes
        for width in (2, 200):
            yield random.normal(size=(_ROWS, width)), labels
        if kind.takes_images:
            for side in (2, 28):
                yield random.integers(256, size=(_ROWS, side, side), dtype=np.uint8), labels


def _learn(names: list[str]) -> None:
    for name in names:
        _use(first_run("penguins", None, {"model.kind": name}))
        if KINDS[name].regresses:
            _use(first_run("plane", None, {"model.kind": name}))
        for data, labels in _synthetic_data(KINDS[name]):
            _use(first_run(data, labels, {"model.kind": name}))


def _use(run: Run) -> None:
    run.advance(3, Until.LIMIT)
    report(run, 0)
    if step := run.learner.explain():
        list(step.rows())
    model = run.learner.model()
    inputs = run.source.points(run.position).inputs
    model.predict(inputs)
    if run.source.classes:
        model.scores(inputs)
    if isinstance(model, TreeModel):
        _look_into(model)
    if isinstance(model, ForestModel):
        model.drawn_features(0, 0)
    (reopened,) = from_bytes(as_bytes([run.record()]), None)
    reopened.advance(1)
    reopened.seek(1)


def _look_into(model: TreeModel) -> None:
    tree = model.tree
    analysis = SplitAnalysis(tree, 0)
    assert analysis.candidates
    analysis.profile(0)
    tree.lineage(0)
    tree.missing_child(0)


def _draw() -> None:
    claim_pixels(np.zeros((1, 1), np.int64), np.zeros(1), np.zeros(1), (0.0, 0.0, 1.0, 1.0), 1)
    activated(0, np.zeros(1))
