"""Every kind of learner. To add one, write its module and give it a line here."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Literal

from learnscope.base.settings import Settings
from learnscope.data.prepared import TableSize
from learnscope.models.learner import Learner, ModelSettings, sample_limit
from learnscope.models.linear.learner import Perceptron
from learnscope.models.linear.own_rule import OwnRule, OwnRuleSettings
from learnscope.models.linear.settings import (
    DeltaSettings,
    LinearSettings,
    LinearTraining,
    defaults_for,
)
from learnscope.models.linear.variants import AveragedPerceptron, DeltaRule, PocketPerceptron
from learnscope.models.network.images import settings as for_images
from learnscope.models.network.images.learner import ImageNetwork
from learnscope.models.network.learner import Network
from learnscope.models.network.settings import NetworkSettings, NetworkTraining
from learnscope.models.network.table_defaults import TABLE_DEFAULTS
from learnscope.models.trees.forest import Forest
from learnscope.models.trees.settings import ForestSettings, NoTraining, TreeSettings
from learnscope.models.trees.tree import DecisionTree

UNLIMITED = 2**62
"""As a pace: as many steps as there is time for."""


@dataclass(frozen=True)
class Kind:
    title: str
    learner: type[Learner]
    model: type[ModelSettings]
    training: type[Settings]
    family: str = "Perceptron"
    """The scene that shows it."""
    unit: str = "sample"
    """What one step consumes or makes."""
    axis: str = "sample"
    """What its curves are drawn against."""
    limit: Callable[[int | None], int] = sample_limit
    """The stopping rule: the most samples to use unasked, given the number of training rows."""
    regresses: bool = False
    raw: bool = False
    """Whether it takes columns as they are, without filling, scaling or one-hot inputs."""
    showpiece: str = "line"
    """The source that its scene opens on, if the user has chosen none."""
    pace: tuple[int, Literal["frame", "second"]] = (1, "frame")
    """How many steps it takes at first, and how often."""
    defaults: Callable[[Mapping[str, object]], dict[str, object]] = lambda given: {}
    """Defaults that depend on the other settings."""
    table_defaults: Mapping[str, Callable[[TableSize], object]] = field(default_factory=dict)
    """Defaults for tables, each worked out from the table's size."""
    idle: tuple[str, ...] = ()
    """Settings of its family that mean nothing to it."""


def _linear(
    title: str, learner: type[Learner], model: type[ModelSettings] = LinearSettings
) -> Kind:
    return Kind(title, learner, model, LinearTraining, defaults=defaults_for)


def _no_stream(given: Mapping[str, object]) -> dict[str, object]:
    """Trees need all their rows at once."""
    return {"data.points": 500} if given.get("data.source", "line") == "line" else {}


def _tree_defaults(given: Mapping[str, object]) -> dict[str, object]:
    """Pruning needs rows to judge by."""
    return _no_stream(given) | ({"data.validation_share": 0.2} if given.get("model.prune") else {})


KINDS = {
    "perceptron": _linear("Perceptron", Perceptron),
    # Judging an update costs far more than making it, so the pocket gets fewer steps.
    "pocket": replace(
        _linear("Pocket perceptron", PocketPerceptron), limit=partial(sample_limit, most=200_000)
    ),
    "averaged": _linear("Averaged perceptron", AveragedPerceptron),
    "delta": _linear("Delta rule", DeltaRule, DeltaSettings),
    "own": replace(
        _linear("Your rule", OwnRule, OwnRuleSettings),
        limit=partial(sample_limit, most=100_000),  # plain Python is far slower
        idle=("training.update",),
    ),
    "network": Kind(
        "Network",
        Network,
        NetworkSettings,
        NetworkTraining,
        "Networks",
        "step",
        regresses=True,
        showpiece="spiral",
        pace=(10, "frame"),
        table_defaults=TABLE_DEFAULTS,
    ),
    "tree": Kind(
        "Decision tree",
        DecisionTree,
        TreeSettings,
        NoTraining,
        "Trees",
        "split",
        "split",
        limit=lambda rows: 10**9,
        regresses=True,
        raw=True,
        showpiece="tennis",
        pace=(1, "second"),
        defaults=_tree_defaults,
    ),
    "forest": Kind(
        "Random forest",
        Forest,
        ForestSettings,
        NoTraining,
        "Trees",
        "tree",
        "tree",
        limit=lambda rows: 10**9,
        regresses=True,
        raw=True,
        showpiece="tennis",
        pace=(10, "second"),
        defaults=_no_stream,
    ),
}
BUILT_IN = tuple(name for name in KINDS if name != "own")
"""Those that need nothing but settings."""

ON_IMAGES = {name: replace(kind, pace=(100, "frame")) for name, kind in KINDS.items()} | {
    "tree": replace(KINDS["tree"], pace=(3, "frame")),
    "forest": replace(KINDS["forest"], pace=(UNLIMITED, "frame")),
    "network": Kind(
        "Network",
        ImageNetwork,
        for_images.ImageNetworkSettings,
        for_images.ImageTraining,
        "Digits",
        "step",
        raw=True,
        showpiece="mnist-sample",
        pace=(UNLIMITED, "frame"),
        defaults=for_images.defaults_for,
    ),
}
"""What each name means when the data is images."""
