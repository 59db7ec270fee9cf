"""The least that a tree needs in order to predict, and how a row finds its way down it."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from learnscope.base.arrays import Floats, Ids, Index
from learnscope.base.compiler import inlined, kernel
from learnscope.models.trees.nodes import LEAF, MISSING, Nodes, missing_child

QUESTION = np.dtype(
    [("threshold", "<f8"), ("feature", "<i2"), ("child_count", "<i2"), ("missing_branch", "i1")]
)
"""What a split asks. `missing_branch` is 0 if a missing number goes with `≤`, and 1 for `>`."""

_AT_ONCE = 16
"""Rows go down this many at a time, so that their waits for memory overlap."""


class Routes(NamedTuple):
    first_child: NDArray[np.int32]
    """For each node. 0 for a leaf."""
    questions: NDArray[np.void]
    """A split has at least two children, so its question can be kept at `first_child // 2`."""
    category: NDArray[np.int16]
    """The one that leads to each node. Empty if the tree asks only about numbers."""


def routes_of(nodes: Nodes) -> Routes:
    first_child = np.zeros(len(nodes), np.int32)
    questions = np.zeros(len(nodes) // 2, QUESTION)
    has_categories = _copy_questions(nodes, first_child, questions)
    category = nodes["branch"] if has_categories else nodes["branch"][:0]
    return Routes(first_child, questions, category.astype(np.int16))


@kernel
def _copy_questions(nodes: Nodes, first_child: NDArray[np.int32], questions: Nodes) -> bool:
    """Says whether any of them is about a category."""
    has_categories = False
    for at in range(len(nodes)):
        node = nodes[at]
        if node["feature"] == LEAF:
            continue
        first_child[at] = node["first_child"]
        question = questions[node["first_child"] // 2]
        question["feature"] = node["feature"]
        question["threshold"] = node["threshold"]
        question["child_count"] = node["child_count"]
        if math.isnan(node["threshold"]):
            has_categories = True
        else:
            question["missing_branch"] = missing_child(nodes, at) - node["first_child"]
    return has_categories


@inlined
def _child_for(routes: Routes, at: int, inputs: Floats, row: int) -> int:
    """The child that a row goes to, or `at` itself if no branch has its category."""
    first: int = routes.first_child[at]
    question = routes.questions[np.uint32(first) // 2]
    value = inputs[row, question["feature"]]
    if not math.isnan(question["threshold"]):
        if math.isnan(value):
            return first + int(question["missing_branch"])
        return first + int(value > question["threshold"])  # branch 0 is ≤, and branch 1 is >
    last: int = first + question["child_count"] - 1
    if math.isnan(value):
        return last if routes.category[last] == MISSING else at
    while first < last:  # the branches are in order of category
        middle = (first + last) // 2
        if routes.category[middle] < value:
            first = middle + 1
        else:
            last = middle
    return first if value >= 0 and routes.category[first] == value else at


@kernel
def descend(routes: Routes, inputs: Floats, chosen: Index, ends: Ids) -> None:
    """Find the node at which each chosen row comes to rest."""
    for start in range(0, len(chosen), _AT_ONCE):
        rows = chosen[start : start + _AT_ONCE]
        places = ends[start : start + _AT_ONCE]
        for number in range(len(rows)):
            places[number] = 0
        moving = True
        while moving:
            moving = False
            for number in range(len(rows)):
                at = places[number]
                if routes.first_child[at]:
                    child = _child_for(routes, at, inputs, rows[number])
                    places[number] = child
                    moving |= child != at  # without an `if`, which would often be mispredicted
