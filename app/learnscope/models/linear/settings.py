"""The settings of linear learners."""

from collections.abc import Mapping
from typing import Annotated, Literal, get_args

from pydantic import field_validator

from learnscope.base.settings import Setting
from learnscope.data.catalogue import is_generated
from learnscope.models.learner import ModelSettings
from learnscope.models.schedules import RateSettings

Activation = Literal["linear", "sigmoid", "tanh"]
ACTIVATIONS: tuple[Activation, ...] = get_args(Activation)


def defaults_for(given: Mapping[str, object]) -> dict[str, object]:
    """On generated points, start far from the answer, so that there is something to watch."""
    source = str(given.get("data.source", "line"))
    return (
        {"model.init": "1-to-2" if source == "line" else "0-to-1"} if is_generated(source) else {}
    )


class LinearSettings(ModelSettings):
    init: Annotated[
        Literal["1-to-2", "0-to-1", "zeros"],
        Setting(
            "Starting weights",
            "Where the weights start, unless `model.weights` gives them.",
            names={"1-to-2": "Random, 1 to 2", "0-to-1": "Random, 0 to 1", "zeros": "Zeros"},
            default="`1-to-2` for `line`, `0-to-1` for other generators, `zeros` for tables",
        ),
    ] = "zeros"
    weights: Annotated[
        list[list[float]] | None,
        Setting(
            "Typed starting weights",
            "Starting weights in the data's own units: features in order, then the bias. "
            "With three or more classes, one such list for each.",
        ),
    ] = None
    bias: Annotated[
        bool,
        Setting(
            "Bias",
            "An extra input that is always 1. Without it the line passes through the origin. "
            "On scaled data a change restarts the run.",
            live=True,
            names={True: "On", False: "Off"},
        ),
    ] = True

    @field_validator("weights", mode="before")
    @classmethod
    def _one_list_is_one_output(cls, weights: object) -> object:
        flat = isinstance(weights, list | tuple) and not (weights and isinstance(weights[0], list))
        return [weights] if flat else weights

    @property
    def has_bias(self) -> bool:
        return self.bias


class DeltaSettings(LinearSettings):
    activation: Annotated[
        Activation,
        Setting(
            "Activation",
            "The smooth function g that turns the sum into an output.",
            live=True,
            names={"linear": "Linear", "sigmoid": "Sigmoid", "tanh": "tanh"},
        ),
    ] = "linear"


class LinearTraining(RateSettings):
    update: Annotated[
        Literal["+=", "="],
        Setting(
            "Update",
            "`+=` adds each correction to the weights. `=` replaces them, forgetting all "
            "that came before.",
            live=True,
            names={"+=": "w += Δw", "=": "w = Δw"},
        ),
    ] = "+="
