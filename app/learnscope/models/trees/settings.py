"""The settings of trees and forests."""

from typing import Annotated, Literal

from pydantic import Field

from learnscope.base.settings import Setting
from learnscope.data.dataset import MAX_COLUMNS, MAX_ROWS
from learnscope.models.learner import ModelSettings

MAX_TREES = 1000

Criterion = Literal["gain", "gain-ratio", "gini"]


class GrowthSettings(ModelSettings):
    """What a single tree and the trees of a forest have in common."""

    criterion: Annotated[
        Criterion,
        Setting(
            "Criterion",
            "How splits are compared: by the fall in entropy, by that fall divided by the entropy "
            "of the branch sizes, or by the fall in Gini impurity. Regression always uses the "
            "fall in variance.",
            names={"gain": "Information gain", "gain-ratio": "Gain ratio", "gini": "Gini"},
        ),
    ] = "gain"
    max_depth: Annotated[
        Annotated[int, Field(ge=1, le=MAX_ROWS)] | None,
        Setting(
            "Depth limit",
            "The most questions on the way from the root to a leaf.",
            names={None: "No limit"},
            slider=(1, 20),
            default="no limit",
        ),
    ] = None
    min_leaf: Annotated[
        int,
        Field(ge=1, le=MAX_ROWS),
        Setting(
            "Smallest leaf",
            "A split must leave at least this many training rows in every branch.",
            slider=(1, 50),
        ),
    ] = 1
    missing: Annotated[
        Literal["gain", "majority"],
        Setting(
            "Missing numbers",
            "Which branch of a split takes the rows that lack its number: the one that gains more, "
            "which may be a branch of their own, or the one with more rows.",
            names={"gain": "Most gain", "majority": "Larger branch"},
        ),
    ] = "gain"


class TreeSettings(GrowthSettings):
    prune: Annotated[
        bool,
        Setting(
            "Prune",
            "Once the tree is grown, undo each split that does not help on the validation rows, "
            "from the bottom up.",
            names={True: "On", False: "Off"},
        ),
    ] = False


class ForestSettings(GrowthSettings):
    trees: Annotated[
        int,
        Field(ge=1, le=MAX_TREES),
        Setting("Trees", "How many trees the forest grows.", slider=(1, 300)),
    ] = 100
    features_per_node: Annotated[
        Annotated[int, Field(ge=1, le=MAX_COLUMNS)] | None,
        Setting(
            "Features per node",
            "How many features each node draws at random to choose from. It draws more if none of "
            "them can split it.",
            names={None: "Automatic"},
            slider=(1, 30),
            default="the square root of the number of features; a third of them for regression",
        ),
    ] = None
