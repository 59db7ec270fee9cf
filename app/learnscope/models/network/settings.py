"""The settings of networks."""

from typing import Annotated, Literal

from pydantic import Field

from learnscope.base.settings import Setting
from learnscope.data.dataset import MAX_ROWS
from learnscope.models.learner import ModelSettings
from learnscope.models.network.activations import Activation
from learnscope.models.network.optimisers import Optimiser
from learnscope.models.network.shape import PLAIN, PRODUCT, SINE, SQUARE
from learnscope.models.schedules import RateSettings

MAX_LAYERS = 12
MAX_NEURONS = 64
WHOLE_SET = MAX_ROWS
"""A batch size that no data exceeds."""

Input = Literal["x", "y", "x2", "y2", "xy", "sinx", "siny"]
INPUTS: dict[Input, tuple[int, int, str]] = {
    "x": (PLAIN, 0, "{x}"),
    "y": (PLAIN, 1, "{y}"),
    "x2": (SQUARE, 0, "{x}²"),
    "y2": (SQUARE, 1, "{y}²"),
    "xy": (PRODUCT, 0, "{x}·{y}"),
    "sinx": (SINE, 0, "sin π{x}"),
    "siny": (SINE, 1, "sin π{y}"),
}
"""How each is made, from which feature, and what it is called."""

Penalty = Annotated[float, Field(ge=0, le=100)]
ActivationSetting = Annotated[
    Activation,
    Setting(
        "Activation",
        "The function of each hidden neuron.",
        live=True,
        names={
            "sigmoid": "Sigmoid",
            "relu": "ReLU",
            "leaky-relu": "Leaky ReLU",
            "linear": "Linear",
            "step": "Step",
        },
        default="`tanh`; `relu` on tables and images",
    ),
]
INIT_NAMES: dict[object, str] = {
    "xavier": "Xavier",
    "he": "He",
    "large": "Large normal",
    "zeros": "Zeros",
}


class NetworkSettings(ModelSettings):
    hidden: Annotated[
        tuple[Annotated[int, Field(ge=1, le=MAX_NEURONS)], ...],
        Field(max_length=MAX_LAYERS),
        Setting(
            "Hidden layers",
            "The size of each hidden layer.",
            default="`[8, 8]`; `[12]` for `curve`; by size on tables",
        ),
    ] = (8, 8)
    inputs: Annotated[
        tuple[Input, ...],
        Field(min_length=1),
        Setting(
            "Inputs",
            "What the network is given of two numeric features, after scaling. The sines are of "
            "πx and πy, which fits whole waves into data of size 1.",
        ),
    ] = ("x", "y")
    activation: ActivationSetting = "tanh"
    init: Annotated[
        Literal["xavier", "he", "large", "zeros"],
        Setting(
            "Initial weights",
            "Normal with variance 2 / (inputs + outputs) (Xavier) or 2 / inputs (He), with zero "
            "biases; large, with deviation 4; or all zero.",
            names=INIT_NAMES,
        ),
    ] = "xavier"
    bias: Annotated[
        bool, Setting("Biases", "Whether each neuron has a bias.", names={True: "On", False: "Off"})
    ] = True

    @property
    def has_bias(self) -> bool:
        return self.bias


class DescentTraining(RateSettings):
    batch_size: Annotated[
        int,
        Field(ge=1, le=WHOLE_SET),
        Setting(
            "Batch",
            "How many samples' gradients are averaged for one step. The last batch of a pass may "
            "be smaller.",
            live=True,
            names={1: "One", 10: "10", WHOLE_SET: "All"},
            default="`10`; by size on tables",
        ),
    ] = 10
    optimizer: Annotated[
        Optimiser,
        Setting(
            "Optimiser",
            "How a gradient becomes a step. A change keeps the weights and clears its memory.",
            live=True,
            names={"sgd": "SGD", "momentum": "Momentum", "rmsprop": "RMSProp", "adam": "Adam"},
            default="`adam`; `sgd` on images",
        ),
    ] = "adam"
    loss: Annotated[
        Literal["cross-entropy", "squared"],
        Setting(
            "Loss",
            "What is minimised for classes. Regression always uses squared error.",
            names={"cross-entropy": "Cross-entropy", "squared": "Squared"},
        ),
    ] = "cross-entropy"
    dropout: Annotated[
        float,
        Field(ge=0, le=0.95),
        Setting(
            "Dropout",
            "The share of hidden neurons that each training sample goes without.",
            live=True,
            slider=(0, 0.8),
            percent=True,
        ),
    ] = 0.0
    l1: Annotated[
        Penalty,
        Setting(
            "L1 penalty",
            "Adds this times the size of each weight to the loss, which drives weights to zero.",
            live=True,
            slider=(0, 0.03),
        ),
    ] = 0.0
    l2: Annotated[
        Penalty,
        Setting(
            "L2 penalty",
            "Adds this times half of each weight squared to the loss, keeping weights small.",
            live=True,
            slider=(0, 0.03),
            default="`0`; by size on tables",
        ),
    ] = 0.0


class NetworkTraining(DescentTraining):
    early_stopping: Annotated[
        bool,
        Setting(
            "Early stopping",
            "Pause after the number of passes that does best in a trial with some training rows "
            "held out. A number of steps or epochs, or a loss to stop at, takes its place.",
            live=True,
            names={True: "On", False: "Off"},
            default="`false`; `true` on tables",
        ),
    ] = False
    tolerance: Annotated[
        float,
        Field(ge=0),
        Setting(
            "Stop at loss",
            "Stop once a pass ends with the training loss below this. 0 never stops.",
            live=True,
        ),
    ] = 0.0
