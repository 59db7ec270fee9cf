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
from learnscope.models.weights_event import TypeWeights

PERCEPTRON = Kind(
    "Perceptron",
    Perceptron,
    LinearSettings,
    LinearTraining,
    about="One neuron. After each wrong guess it moves its line towards that sample.",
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
        about="A perceptron that answers with the best weights that it has had so far.",
        learner=PocketPerceptron,
        # Scoring an update costs far more than making it.
        limit=partial(sample_limit, most=200_000),
    ),
    "averaged": replace(
        PERCEPTRON,
        title="Averaged perceptron",
        about="A perceptron that answers with the mean of all the weights that it has had.",
        learner=AveragedPerceptron,
    ),
    "delta": replace(
        PERCEPTRON,
        title="Delta rule",
        about="One neuron with a smooth output, which goes down the slope of its squared error.",
        learner=DeltaLearner,
        model=DeltaSettings,
    ),
    "own": replace(
        PERCEPTRON,
        title="Your rule",
        about="A perceptron whose update is your own Python function.",
        learner=OwnRule,
        model=OwnRuleSettings,
        needs_code=True,
        limit=partial(sample_limit, most=100_000),  # plain Python is far slower
        idle=("training.update",),
    ),
}
