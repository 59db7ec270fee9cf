"""Full runs of the digit recipes on real MNIST, each boiled down to a row of the ladder's table."""

import time
from typing import Any

import numpy as np

from learnscope.base.arrays import Singles
from learnscope.data.prepared import Part
from learnscope.models.learner import Until
from learnscope.models.network.images.model import ImageModel
from learnscope.models.network.kernels.image_layout import copy_of
from learnscope.runs.opening import open_runs
from learnscope.runs.run import Run

Row = dict[str, Any]


def _accuracy(run: Run, part: Part) -> float:
    return run.learner.measure(run.source.scored(0)[part])["accuracy"]


def _train(run: Run, passes: int) -> float:
    """Returns the processor's seconds, which other programs disturb less than the clock's."""
    began = time.process_time()
    run.advance(run.learner.steps_within(passes * (run.source.epoch or 0)), Until.LIMIT)
    return time.process_time() - began


def climb(name: str, seed: int) -> tuple[Row, None]:
    """A rung. Its figure is the test accuracy at the epoch that did best on validation images."""
    (run,) = open_runs(name, {"seed": seed})
    values = run.experiment.values
    passes = 5 if values["training.augment"] == "shifts" else 1
    best, seconds = {"validation": 0.0}, 0.0
    for epoch in range(1, values["training.epochs"] // passes + 1):
        seconds += _train(run, passes)
        validation = _accuracy(run, Part.VALIDATION)
        if validation >= best["validation"]:
            best = {"epoch": epoch, "validation": validation, "test": _accuracy(run, Part.TEST)}
        print(f"{name}, seed {seed}, epoch {epoch}: validation {validation:.2%}", flush=True)
    return {"name": name, "seed": seed, **best, "seconds": round(seconds, 1)}, None


def follow(name: str, seed: int) -> tuple[Row, Singles]:
    """One of our own recipes. Nothing is chosen: its figure is that of the final network."""
    (run,) = open_runs(name, {"seed": seed})
    epochs = run.experiment.values["training.epochs"]
    seconds, model = _train(run, epochs), run.learner.model()
    assert isinstance(model, ImageModel)
    row = {"epoch": epochs, "test": _accuracy(run, Part.TEST), "seconds": round(seconds, 1)}
    return {"name": name, "seed": seed, **row}, model.members[0]


def vote(name: str, rows: list[Row], members: list[Singles]) -> Row:
    """An ensemble's members are the single networks of seeds 0, 1, …, so none is trained twice."""
    (run,) = open_runs(name, {})
    untrained, (pixels, labels, chosen) = run.learner.model(), run.source.scored(0)[Part.TEST]
    assert isinstance(untrained, ImageModel) and len(untrained.members) == len(members)
    guesses = ImageModel(untrained.shape, tuple(map(copy_of, members))).predict(pixels[chosen])
    accuracy, seconds = float(np.mean(guesses == labels[chosen])), sum(r["seconds"] for r in rows)
    return rows[0] | {"name": name, "test": accuracy, "seconds": round(seconds, 1)}
