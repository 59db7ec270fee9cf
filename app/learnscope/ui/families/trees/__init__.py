"""Views of trees and forests."""

from collections.abc import Iterator
from functools import partial

from learnscope.base.words import counted
from learnscope.models.trees.model import ForestModel, TreeModel
from learnscope.ui import theme
from learnscope.ui.families.trees.images import IMAGES
from learnscope.ui.families.trees.picking import choose_split
from learnscope.ui.families.trees.regions import tree_layers
from learnscope.ui.families.trees.rules import rules_in_view
from learnscope.ui.families.trees.scene import draw_scene
from learnscope.ui.family import Family, PlaneViews, Stroke
from learnscope.ui.views.projection import Projection
from learnscope.workbench.context import Context
from learnscope.workbench.family import Value
from learnscope.workbench.playback.frame import Side


def _position(side: Side) -> str:
    if isinstance(side.model, TreeModel):
        nodes = int(side.model.tree.reachable().sum())
        return f"Step {side.step:,} · {counted(nodes, 'node')}"
    return f"Tree {side.step:,} of {side.experiment.values['model.trees']:,}"


def _legend(context: Context, side: Side, view: Projection) -> Iterator[Stroke]:
    if view.is_curve and isinstance(side.model, ForestModel):
        yield Stroke("one tree", theme.PART, 1)


def _of_tree(name: str, side: Side) -> Value:
    return side.model.tree.outline()[name] if isinstance(side.model, TreeModel) else None


FAMILY = Family(
    introduction=(
        "A tree asks one question at each node: the one that leaves the rows least mixed. Click a "
        "node to see why its question won. A forest grows trees on random draws, and they vote."
    ),
    tabs=("tree", "forest", "rules", "plot", "features", "results"),
    measures={name: partial(_of_tree, name) for name in ("nodes", "leaves", "depth")},
    split_on=choose_split,
    scene=draw_scene,
    plane=PlaneViews(layers=tree_layers, legend=_legend),
    images=IMAGES,
    position=_position,
    rules=rules_in_view,
)
