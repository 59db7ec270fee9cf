"""The event that learners with weights have in common."""

from dataclasses import dataclass
from typing import Literal

from learnscope.models.learner import LearnerEvent


@dataclass(frozen=True)
class TypeWeights(LearnerEvent):
    """Weights that the user typed: a list for each neuron, with its bias last."""

    weights: list[list[float]]
    type: Literal["weights"] = "weights"
