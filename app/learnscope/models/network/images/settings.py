"""The settings of networks for images."""

from collections.abc import Mapping
from typing import Annotated, Literal

from pydantic import Field

from learnscope.base.settings import Setting
from learnscope.models.learner import ModelSettings
from learnscope.models.network.images.augmentation import Augmentation
from learnscope.models.network.settings import (
    INIT_NAMES,
    MAX_LAYERS,
    ActivationSetting,
    DescentTraining,
)
from learnscope.models.schedules import AnySchedule

MAX_CONVOLUTIONS = 3
MAX_MAPS = 128
MAX_WIDTH = 2048
MAX_MEMBERS = 9


def defaults_for(given: Mapping[str, object]) -> dict[str, object]:
    """Where they differ from a small network's."""
    return {"training.optimizer": "sgd", "training.learning_rate": 0.05}


class ImageNetworkSettings(ModelSettings):
    convolutions: Annotated[
        tuple[Annotated[int, Field(ge=1, le=MAX_MAPS)], ...],
        Field(max_length=MAX_CONVOLUTIONS),
        Setting(
            "Convolutions",
            "How many maps each 5×5 convolution makes. Each is followed by 2×2 max-pooling.",
            default="`[]`",
        ),
    ] = ()
    hidden: Annotated[
        tuple[Annotated[int, Field(ge=1, le=MAX_WIDTH)], ...],
        Field(max_length=MAX_LAYERS),
        Setting("Dense layers", "The size of each dense hidden layer, after any convolutions."),
    ] = (100,)
    activation: ActivationSetting = "relu"
    init: Annotated[
        Literal["he", "xavier", "fan-in", "fan-out", "large", "zeros"],
        Setting(
            "Initial weights",
            "He, Xavier, large and zeros are as for small networks. Fan-in has deviation "
            "1 / √inputs. Fan-out has 1 / √outputs, and starts the last layer at zero. Both have "
            "standard normal biases.",
            names={**INIT_NAMES, "fan-in": "Fan-in", "fan-out": "Fan-out"},
        ),
    ] = "he"
    output: Annotated[
        Literal["softmax", "sigmoid"],
        Setting(
            "Output layer",
            "Softmax makes the classes compete. Sigmoids judge each class on its own. Squared "
            "loss always uses sigmoids.",
            names={"softmax": "Softmax", "sigmoid": "Sigmoids"},
        ),
    ] = "softmax"
    members: Annotated[
        int,
        Field(ge=1, le=MAX_MEMBERS),
        Setting(
            "Networks voting",
            "How many networks train side by side and vote. Each starts from the next seed.",
            slider=(1, MAX_MEMBERS),
        ),
    ] = 1


class ImageTraining(DescentTraining):
    schedule: Annotated[
        AnySchedule,
        Setting(
            "Schedule",
            "As for other learners, or one cycle: up to the learning rate over the first fifth "
            "of `training.epochs`, then down to nearly nothing.",
            live=True,
            names={
                "constant": "Constant",
                "step": "Step",
                "inverse": "Inverse",
                "cosine": "Cosine",
                "one-cycle": "One cycle",
            },
        ),
    ] = "constant"  # type: ignore[assignment]
    epochs: Annotated[
        int,
        Field(ge=1, le=100_000),
        Setting(
            "Epochs",
            "How many passes over the training images are planned. Training pauses there, and "
            "can be carried on.",
            live=True,
        ),
    ] = 10
    augment: Annotated[
        Augmentation,
        Setting(
            "Augment",
            "Vary each training image as it is used. Shifts: in place or one pixel up, down, left "
            "or right, each once in five passes. Warps: a small random turn, stretch, shear and "
            "slide.",
            live=True,
            names={"none": "None", "shifts": "Shifts", "warps": "Warps"},
        ),
    ] = "none"
    smoothing: Annotated[
        float,
        Field(ge=0, le=0.9),
        Setting(
            "Label smoothing",
            "The share of each target that is spread evenly over all the classes.",
            live=True,
            slider=(0, 0.5),
            percent=True,
        ),
    ] = 0.0
