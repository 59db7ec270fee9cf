"""The digit recipes that ship with the program, what they scored, and the network that one made."""

import io
import json
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from statistics import median
from typing import Any

from learnscope.models.network.building import image_shape
from learnscope.models.network.images.model import ImageModel
from learnscope.models.network.images.settings import ImageNetworkSettings
from learnscope.models.network.kernels.image_layout import copy_of
from learnscope.runs.experiment import Experiment
from learnscope.runs.experiment_file import read_experiment
from learnscope.runs.tensor_file import tensors_in

FOLDER = files("learnscope_assets") / "digits"
RESULTS = "ladder.json"
WEIGHTS = "trained.safetensors"
TRAINED = "digits-best"


@dataclass(frozen=True)
class Rung:
    name: str
    adds: str
    published: float | None = None
    """In chapter 6 of Michael Nielsen's Neural Networks and Deep Learning."""


RUNGS = (
    Rung("digits-1", "100 sigmoid neurons", 0.9780),
    Rung("digits-2", "+ a convolution", 0.9878),
    Rung("digits-3", "+ a second convolution", 0.9906),
    Rung("digits-4", "+ ReLU and weight decay", 0.9923),
    Rung("digits-5", "+ shifted images", 0.9937),
    Rung("digits-6", "+ a second dense layer", 0.9943),
    Rung("digits-7", "+ width and dropout", 0.9960),
    Rung("digits-fast", "Momentum and one cycle"),
    Rung("digits-best", "+ warps and more maps"),
    Rung("digits-vote", "+ five networks voting"),
)


@cache
def recorded_runs() -> list[dict[str, Any]]:
    """Every run that `make ladder` made."""
    return list(json.loads((FOLDER / RESULTS).read_text("utf-8")))


def our_result(rung: Rung) -> tuple[float, float] | None:
    """Test accuracy and seconds on one core.

    As published, a rung's run is the one that did best on validation images. Our own recipes have
    none held out, so they give the median.
    """
    runs = [run for run in recorded_runs() if run["name"] == rung.name]
    if runs and rung.published:
        runs = [max(runs, key=lambda run: run["validation"])]
    if not runs:
        return None
    return median(run["test"] for run in runs), median(run["seconds"] for run in runs)


@cache
def trained_network() -> ImageModel:
    """It learned from all of MNIST's training images, so `mnist-sample` is no test of it."""
    settings = Experiment(read_experiment(TRAINED)).model
    assert isinstance(settings, ImageNetworkSettings)
    shape = image_shape(settings, "cross-entropy", (28, 28), 10)
    content = (FOLDER / WEIGHTS).read_bytes()
    weights = tensors_in(io.BytesIO(content), len(content))["weights"]
    assert weights.shape == (shape.weight_count,)
    return ImageModel(shape, (copy_of(weights),))
