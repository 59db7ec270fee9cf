"""A tree's nodes in the user's own words."""

import numpy as np

from learnscope.base.arrays import Floats
from learnscope.base.words import counted
from learnscope.models.trees.records import Tree
from learnscope.ui import theme
from learnscope.ui.views.projection import Projection
from learnscope.ui.views.shading import signed_colour
from learnscope.workbench.frame import Side
from learnscope.workbench.wording import brief, class_name


def lineage(tree: Tree, node: int) -> list[int]:
    """From the root down to this node."""
    nodes = [node]
    while nodes[-1] > 0:
        nodes.append(int(tree.parent[nodes[-1]]))
    return nodes[::-1]


def branch_name(side: Side, tree: Tree, node: int, digits: int = 6) -> str:
    threshold = float(tree.threshold[tree.parent[node]])
    if np.isnan(threshold):
        return tree.branch_label(node, side.start.prepared.dataset.columns)
    whole_digits = len(f"{abs(threshold):.0f}")
    return f"{'≤>'[tree.branch[node]]} {brief(threshold, max(digits, min(whole_digits + 1, 10)))}"


def condition(side: Side, tree: Tree, node: int) -> str:
    """What leads here from the node above."""
    if node == 0:
        return "all rows"
    column = side.start.prepared.dataset.columns[tree.feature[tree.parent[node]]]
    branch = branch_name(side, tree, node)
    return f"{column.name} {branch}" if column.categories is None else f"{column.name} = {branch}"


def answer(side: Side, value: float) -> str:
    return class_name(side.classes, int(value)) if side.classes else brief(value)


def answer_colour(side: Side, view: Projection, value: float) -> theme.Colour:
    if side.classes:
        return theme.class_colour(int(value))
    return signed_colour(float(view.levels(np.array(value))))


def tally(side: Side, counts: Floats, size: int) -> str:
    if len(side.classes) != 2:
        return counted(size, "row")
    names = [class_name(side.classes, label) for label in (1, 0)]
    if not all(name[:1].isalpha() for name in names):  # "140 1 · 3 0" would be unreadable
        return f"{counts[1]:,} : {counts[0]:,}"
    return f"{counts[1]:,} {names[0]} · {counts[0]:,} {names[1]}"


def followed_row(side: Side, cells: dict[str, float] | None) -> Floats | None:
    features = side.start.prepared.dataset.features
    return None if cells is None else np.array([cells.get(name, np.nan) for name in features])
