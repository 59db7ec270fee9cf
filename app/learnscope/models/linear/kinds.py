"""The linear learners, by name."""

from dataclasses import replace
from functools import partial

from learnscope.models.kind import Kind
from learnscope.models.learner import sample_limit
from learnscope.models.linear.learner import Perceptron
from learnscope.models.linear.own_rule import OwnRule, OwnRuleSettings
from learnscope.models.linear.settings import (
    DeltaSettings,
    LinearSettings,
    LinearTraining,
    defaults_for,
)
from learnscope.models.linear.variants import AveragedPerceptron, DeltaLearner, PocketPerceptron
from learnscope.models.typed_weights import TypeWeights

PERCEPTRON = Kind(
    "Perceptron",
    Perceptron,
    LinearSettings,
    LinearTraining,
    events=(TypeWeights,),
    defaults=defaults_for,
    family="learnscope.ui.families.linear",
    scene_name="Perceptron",
    showpiece="line",
)

KINDS = {
    "perceptron": PERCEPTRON,
    "pocket": replace(
        PERCEPTRON,
        title="Pocket perceptron",
        learner=PocketPerceptron,
        # Scoring an update costs far more than making it.
        limit=partial(sample_limit, most=200_000),
    ),
    "averaged": replace(PERCEPTRON, title="Averaged perceptron", learner=AveragedPerceptron),
    "delta": replace(PERCEPTRON, title="Delta rule", learner=DeltaLearner, model=DeltaSettings),
    "own": replace(
        PERCEPTRON,
        title="Your rule",
        learner=OwnRule,
        model=OwnRuleSettings,
        needs_code=True,
        limit=partial(sample_limit, most=100_000),  # plain Python is far slower
        idle=("training.update",),
    ),
}
