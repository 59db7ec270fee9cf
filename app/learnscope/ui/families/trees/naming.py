"""A tree's nodes in the user's own words."""

import math
from functools import partial

import numpy as np

from learnscope.base.arrays import Floats, Ids
from learnscope.base.words import counted
from learnscope.models.trees.nodes import ALONE, MAJORITY
from learnscope.models.trees.structure import Tree
from learnscope.models.trees.wording import SIGNS
from learnscope.ui import theme
from learnscope.ui.views.projection import Projection
from learnscope.ui.views.shading import signed_colour
from learnscope.workbench.playback.frame import Side
from learnscope.workbench.text.wording import brief, class_name, exact

OR_MISSING = " or missing"
MOST_DIGITS = 17
"""Enough to tell any number from any other."""


def threshold_text(tree: Tree, feature: int, threshold: float, digits: int) -> str:
    """With this many digits, or as many more as it takes to part the table's rows as it does."""
    rows_up_to = partial(tree.examples.rows_up_to, feature)
    whole_digits = len(f"{abs(threshold):.0f}")
    if whole_digits < MOST_DIGITS:  # it will have no exponent, so rounding would save no room
        digits = max(digits, whole_digits + 1)
    for count in range(digits, MOST_DIGITS):
        rounded = float(f"{threshold:.{count}g}")
        if rows_up_to(rounded) == rows_up_to(threshold):
            return exact(rounded)
    return exact(threshold)


def branch_name(side: Side, tree: Tree, node: int, digits: int = 6) -> str:
    parent = tree.parent[node]
    threshold = float(tree.threshold[parent])
    if not math.isfinite(threshold):
        return tree.branch_label(node, side.start.prepared.dataset.columns)
    number = threshold_text(tree, int(tree.feature[parent]), threshold, digits)
    return f"{SIGNS[tree.branch[node]]} {number}"


def rough_branch_name(tree: Tree, node: int, digits: int) -> str:
    """For where there is no room for the true threshold. The ≈ says that this is not it."""
    return f"{SIGNS[tree.branch[node]]} ≈{brief(float(tree.threshold[tree.parent[node]]), digits)}"


def takes_gaps(tree: Tree, node: int) -> bool:
    """Whether missing numbers were sent down this branch, along with others."""
    parent = int(tree.parent[node])
    tree = tree.whole()
    if node == 0 or not math.isfinite(tree.threshold[parent]):
        return False
    if tree.examples.gaps_by_gain:
        were_any = tree.nodes["gaps"][parent] != MAJORITY
    else:  # such a split does not note whether it met any
        were_any = tree.examples.has_gaps[tree.feature[parent]]
    return bool(were_any) and tree.missing_child(parent) == node


def condition(side: Side, tree: Tree, node: int, digits: int = 6) -> str:
    """What leads here from the node above."""
    if node == 0:
        return "all rows"
    column = side.start.prepared.dataset.columns[tree.feature[tree.parent[node]]]
    branch = branch_name(side, tree, node, digits)
    if column.categories is not None:
        return f"{column.name} = {branch}"
    if tree.threshold[tree.parent[node]] == ALONE:
        return f"{column.name} is {branch.strip('()')}"
    return f"{column.name} {branch}{OR_MISSING if takes_gaps(tree, node) else ''}"


def answer(side: Side, value: float) -> str:
    return class_name(side.classes, int(value)) if side.classes else brief(value)


def answer_colour(side: Side, view: Projection, value: float) -> theme.Colour:
    if side.classes:
        return theme.class_colour(int(value))
    return signed_colour(float(view.levels(np.array(value))))


def tally(side: Side, counts: Ids, size: int) -> str:
    if len(side.classes) != 2:
        return counted(size, "row")
    names = [class_name(side.classes, label) for label in (1, 0)]
    if not all(name[:1].isalpha() for name in names):  # "140 1 · 3 0" would be unreadable
        return f"{counts[1]:,} : {counts[0]:,}"
    return f"{counts[1]:,} {names[0]} · {counts[0]:,} {names[1]}"


def followed_row(side: Side, cells: dict[str, float] | None) -> Floats | None:
    features = side.start.prepared.dataset.features
    return None if cells is None else np.array([cells.get(name, np.nan) for name in features])
