"""One full run of a digits recipe on real MNIST, boiled down to a row of the ladder's table."""

import time
from typing import Any

from learnscope.data.prepared import Part
from learnscope.models.learner import Until
from learnscope.runs.opening import open_runs
from learnscope.runs.run import Run


def _accuracy(run: Run, part: Part) -> float:
    return run.learner.measure(run.source.scored(0)[part])["accuracy"]


def climb(name: str, seed: int) -> dict[str, Any]:
    """A rung. Its figure is the test accuracy at the epoch that did best on validation images."""
    (run,) = open_runs(name, {"seed": seed})
    values, images = run.experiment.values, run.source.epoch or 0
    passes = 5 if values["training.augment"] == "shifts" else 1
    best, seconds = {"validation": 0.0}, 0.0
    for epoch in range(1, values["training.epochs"] // passes + 1):
        began = time.process_time()
        run.advance(run.learner.steps_within(passes * images), Until.LIMIT)
        seconds += time.process_time() - began
        validation = _accuracy(run, Part.VALIDATION)
        if validation >= best["validation"]:
            best = {"epoch": epoch, "validation": validation, "test": _accuracy(run, Part.TEST)}
        print(f"{name}, seed {seed}, epoch {epoch}: validation {validation:.2%}", flush=True)
    return {"name": name, "seed": seed, **best, "seconds": round(seconds, 1)}
