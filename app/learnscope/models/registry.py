"""Every kind of learner. To add one, write its module and give it a line here."""

from collections.abc import Callable
from dataclasses import dataclass

from learnscope.base.settings import Settings
from learnscope.models.learner import Learner, ModelSettings
from learnscope.models.linear.learner import (
    AveragedPerceptron,
    DeltaRule,
    Perceptron,
    PocketPerceptron,
)
from learnscope.models.linear.settings import DeltaSettings, LinearSettings, LinearTraining


def sample_limit(epoch: int | None) -> int:
    """10,000 samples of a stream. Else 1,000 passes, cut to 2M samples but never under 5 passes."""
    if epoch is None:
        return 10_000
    return epoch * min(max(2_000_000 // max(epoch, 1), 5), 1000)


@dataclass(frozen=True)
class Kind:
    title: str
    learner: type[Learner]
    model: type[ModelSettings]
    training: type[Settings]
    unit: str = "sample"
    """What one step consumes or makes."""
    limit: Callable[[int | None], int] = sample_limit
    """The stopping rule: the most steps to take unasked, given the number of training rows."""


KINDS = {
    "perceptron": Kind("Perceptron", Perceptron, LinearSettings, LinearTraining),
    "pocket": Kind("Pocket perceptron", PocketPerceptron, LinearSettings, LinearTraining),
    "averaged": Kind("Averaged perceptron", AveragedPerceptron, LinearSettings, LinearTraining),
    "delta": Kind("Delta rule", DeltaRule, DeltaSettings, LinearTraining),
}
