"""Short ways to make a run."""

import numpy as np

from learnscope.data.dataset import Column, Dataset
from learnscope.runs.experiment import Experiment
from learnscope.runs.run import Run
from learnscope.runs.start import begin, start_on

PLAIN = {
    "data.source": "rows",
    "data.scale": "none",
    "data.test_share": 0,
    "training.order": "given",
}


def dotted(settings):
    """`model_kind="pocket"` stands for `model.kind`."""
    return {name.replace("_", ".", 1): value for name, value in settings.items()}


def run_of(**settings):
    return Run(begin(Experiment(dotted(settings))))


def dataset_of(values, labels):
    values = np.array(values, np.float64)
    classes, codes = np.unique(labels, return_inverse=True)
    columns = tuple(Column(f"f{at}") for at in range(values.shape[1]))
    return Dataset(
        "rows", columns, values, "label", tuple(map(str, classes)), codes.astype(np.int32)
    )


def run_on(values, labels, **settings):
    """Unscaled and in the given order, from zero weights, unless the settings say otherwise."""
    return Run(start_on(Experiment(PLAIN | dotted(settings)), dataset_of(values, labels)))


def weights_of(run):
    return run.learner.summary()["weights"]


def state_of(run):
    return run.step, {name: array.tobytes() for name, array in run.learner.snapshot().items()}
