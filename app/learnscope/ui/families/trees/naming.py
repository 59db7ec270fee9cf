"""A tree's nodes in the user's own words."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from learnscope.base.arrays import Floats, Ids
from learnscope.models.trees.model import TreeModel
from learnscope.models.trees.nodes import ALONE, LEAF, MAJORITY
from learnscope.models.trees.structure import Tree
from learnscope.models.trees.wording import SIGNS, rules
from learnscope.ui import theme
from learnscope.ui.views.projection import Projection
from learnscope.ui.views.shading import signed_colour
from learnscope.workbench.playback.frame import Side
from learnscope.workbench.text.wording import brief, class_name, exact

OR_MISSING = " or missing"
NEXT = "to split next"
WAITING = "waiting"
FEWEST_DIGITS = 4
SHORT = 7
"""A threshold of so few digits lies between numbers that someone wrote down, and is left whole."""
MOST_DIGITS = 17
"""Enough to tell any number from any other."""
MOST_CLASSES_NAMED = 8


@dataclass(frozen=True, eq=False)
class Wording:
    """Every card takes its words from here, so that all of them write a threshold alike."""

    side: Side
    tree: Tree
    row: Floats | None
    """The one being followed."""
    all_digits: bool

    def threshold(self, feature: int, threshold: float) -> str:
        """With as many digits as it takes to send every row the way that it really goes."""
        if self.all_digits or _rounded(threshold, SHORT) == threshold:
            return exact(threshold)
        fewest = FEWEST_DIGITS
        whole_digits = len(f"{abs(threshold):.0f}")
        if whole_digits < MOST_DIGITS:  # it will have no exponent, so rounding would save no room
            fewest = max(fewest, whole_digits + 1)
        for digits in range(fewest, MOST_DIGITS):
            rounded = _rounded(threshold, digits)
            if self._rows_up_to(feature, rounded) == self._rows_up_to(feature, threshold):
                return exact(rounded)
        return exact(threshold)

    def _rows_up_to(self, feature: int, threshold: float) -> int:
        count = self.tree.examples.rows_up_to(feature, threshold)
        if self.row is not None and self.row[feature] <= threshold:
            count += 1
        return count

    def feature(self, feature: int) -> str:
        return self.tree.examples.columns[feature].name

    def split(self, feature: int, threshold: float) -> str:
        """A split, made or not, as the question that it asks."""
        name = self.feature(feature)
        if threshold == ALONE:
            return f"{name} is known?"
        if math.isnan(threshold):
            return f"{name}?"
        return f"{name} {SIGNS[0]} {self.threshold(feature, threshold)}?"

    def title(self, node: int) -> str:
        """What a node asks about, or its answer, or that its turn is still to come."""
        model = self.side.model
        tree = self.tree
        if tree.feature[node] != LEAF:
            return f"{self.feature(tree.feature[node])}?"
        if isinstance(model, TreeModel) and model.next_node is not None:
            if node == model.next_node:
                return NEXT
            if node > model.next_node and tree.impurity[node] > 0:
                return WAITING
        return answer(self.side, tree.value[node])

    def branch(self, node: int) -> str:
        """The label on the branch that leads to a node."""
        tree = self.tree
        parent = tree.parent[node]
        threshold = float(tree.threshold[parent])
        if node == 0 or not math.isfinite(threshold):
            return tree.branch_label(node, tree.examples.columns)
        label = f"{SIGNS[tree.branch[node]]} {self.threshold(int(tree.feature[parent]), threshold)}"
        return label + OR_MISSING if _takes_gaps(tree, node) else label

    def condition(self, node: int) -> str:
        """The same, with the feature's name."""
        if node == 0:
            return "all rows"
        parent = self.tree.parent[node]
        name = self.feature(self.tree.feature[parent])
        threshold = self.tree.threshold[parent]
        if math.isnan(threshold):
            return f"{name} = {self.branch(node)}"
        if threshold == ALONE:
            return f"{name} is {self.branch(node).strip('()')}"
        return f"{name} {self.branch(node)}"

    def rules(self) -> Iterator[str]:
        dataset = self.side.start.prepared.dataset
        return rules(
            self.tree.nodes,
            dataset.columns,
            dataset.classes,
            dataset.label,
            self.tree.examples.has_gaps,
            spell_threshold=self.threshold,
            spell_mean=exact if self.all_digits else brief,
        )


def _rounded(number: float, digits: int) -> float:
    return float(f"{number:.{digits}g}")


def _takes_gaps(tree: Tree, node: int) -> bool:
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


def answer(side: Side, value: float) -> str:
    return class_name(side.classes, int(value)) if side.classes else brief(value)


def answer_colour(side: Side, view: Projection, value: float) -> theme.Colour:
    if side.classes:
        return theme.class_colour(int(value))
    return signed_colour(float(view.levels(np.array(value))))


def classes_among(counts: Ids) -> list[int]:
    """Those that have rows, in the order of bars and tallies. Of two, Yes comes before No."""
    present: list[int] = np.flatnonzero(counts).tolist()
    return present[::-1] if len(counts) == 2 else present


def tally(side: Side, counts: Ids) -> str:
    """How many rows there are of each class."""
    present = classes_among(counts)
    terms = []
    for label in present[:MOST_CLASSES_NAMED]:
        name = class_name(side.classes, label)
        # A class that is called by a number needs a word between, or "140 1" would be unreadable.
        terms.append(f"{counts[label]:,} {name if name[:1].isalpha() else f'of class {name}'}")
    if others := present[MOST_CLASSES_NAMED:]:
        terms.append(f"{counts[others].sum():,} of other classes")
    return " · ".join(terms)


def followed_row(side: Side, cells: dict[str, float] | None) -> Floats | None:
    features = side.start.prepared.dataset.features
    return None if cells is None else np.array([cells.get(name, np.nan) for name in features])
