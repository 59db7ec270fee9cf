"""The search behind the node in focus, done again away from the main loop."""

from typing import NamedTuple

from learnscope.base.arrays import Floats
from learnscope.models.trees.model import ForestModel
from learnscope.models.trees.split_analysis import SplitAnalysis
from learnscope.ui.families.trees.focus import TreeFocus
from learnscope.workbench.context import Context
from learnscope.workbench.playback.frame import Side


class Examined(NamedTuple):
    found: SplitAnalysis
    rows: object
    """The training rows that it was made on."""
    member: int
    drawn: tuple[int, ...]
    """In a forest: which tree it is, and the features that the node chose among."""
    profiles: dict[int, tuple[Floats, Floats]]
    """Thresholds and their gains, for the feature that the card opens on."""


def examination_of(context: Context, side: Side) -> Examined | None:
    """Of the node in focus, or of the one before it until this one is ready."""
    focus = context.state(TreeFocus)
    model = side.model
    tree = focus.tree_of(side)
    node = focus.node_of(side)
    if tree is None or side.training_rows is None:
        return None
    member = focus.member_of(model) if isinstance(model, ForestModel) else 0

    def examine() -> Examined:
        found = SplitAnalysis(tree, node)
        _ = found.candidates, found.best, found.made  # now, in the thread that can afford the wait
        drawn = model.drawn_features(member, node) if isinstance(model, ForestModel) else ()
        first = int(tree.feature[node]) if tree.feature[node] >= 0 else found.best
        profiles = {}
        if first is not None and side.start.prepared.dataset.columns[first].categories is None:
            profiles[first] = found.profile(first)
        return Examined(found, side.training_rows, member, drawn, profiles)

    latest = context.background.latest(
        "examination", (side.version, side.points, member, node), examine
    )
    return latest if latest and latest.rows is side.training_rows else None


def profile_of(context: Context, examined: Examined, feature: int) -> tuple[Floats, Floats] | None:
    """Of this very node and feature, or else nothing yet."""
    if feature in examined.profiles:
        return examined.profiles[feature]
    found = examined.found
    wanted = (found, feature)
    latest = context.background.latest("profile", wanted, lambda: (wanted, found.profile(feature)))
    return latest[1] if latest and latest[0] == wanted else None
