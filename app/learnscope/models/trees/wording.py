"""A tree's branches and leaves in words."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from learnscope.base.arrays import Flags
from learnscope.data.dataset import Column
from learnscope.data.tables.cells import spell
from learnscope.models.trees.nodes import ALONE, LEAF, MISSING, Extent, Nodes, missing_child

SIGNS = ("≤", ">")
KNOWN = "(known)"
LACKING = "(missing)"


def branch_label(nodes: Nodes, at: int, columns: Sequence[Column]) -> str:
    node = nodes[at]
    parent = nodes[node["parent"]]
    branch = int(node["branch"])
    feature = int(parent["feature"])
    if at == 0 or feature == LEAF:
        return ""
    categories = columns[feature].categories
    if categories is not None:
        return LACKING if branch == MISSING else categories[branch]
    threshold = float(parent["threshold"])
    if threshold == ALONE:
        return (KNOWN, LACKING)[branch]
    return f"{SIGNS[branch]} {spell(threshold)}"


def missing_label(nodes: Nodes, at: int, columns: Sequence[Column]) -> str | None:
    """The branch taken by a row that lacks what a node asks for. None if the row stops there."""
    if nodes[at]["feature"] == LEAF:
        return None
    child = missing_child(nodes, at)
    return None if child == at else branch_label(nodes, child, columns)


_Conditions = dict[int, Extent | str]
"""By feature: a number's range, or a category's name."""


def rules(
    nodes: Nodes,
    columns: Sequence[Column],
    classes: Sequence[str],
    label: str,
    has_gaps: Flags,
    spell_threshold: Callable[[int, float], str] = lambda feature, threshold: spell(threshold),
    spell_mean: Callable[[float], str] = spell,
) -> Iterator[str]:
    """Each feature is named once in a rule, with its tightest bounds, however deep the leaf.

    For the columns that have gaps, the rules also say where a missing value ends up.
    """

    def rule(at: int, conditions: _Conditions) -> str:
        value = nodes[at]["value"]
        answer = classes[int(value)] if classes else spell_mean(value)
        tests = " and ".join(
            _test(columns[feature].name, test, partial(spell_threshold, feature))
            for feature, test in conditions.items()
        )
        return f"if {tests} then {label} = {answer}" if tests else f"{label} = {answer}"

    waiting: list[tuple[int, _Conditions]] = [(0, {})]
    while waiting:
        at, conditions = waiting.pop()
        node = nodes[at]
        feature = int(node["feature"])
        first = int(node["first_child"])
        if feature == LEAF:
            yield rule(at, conditions)
            continue
        gaps_child = missing_child(nodes, at) if has_gaps[feature] else None
        if gaps_child == at:  # a missing category that has no branch gets this node's answer
            yield rule(at, conditions | {feature: LACKING})
        so_far = conditions.get(feature, Extent())
        for child in reversed(range(first, first + node["child_count"])):
            test: Extent | str
            if columns[feature].categories is None and isinstance(so_far, Extent):
                test = so_far._replace(or_missing=so_far.or_missing and child == gaps_child)
                if child == first:
                    test = test._replace(high=min(test.high, node["threshold"]))
                else:
                    test = test._replace(low=max(test.low, node["threshold"]))
            else:
                test = branch_label(nodes, child, columns)
            waiting.append((child, conditions | {feature: test}))


def _test(name: str, test: Extent | str, spelled: Callable[[float], str]) -> str:
    if isinstance(test, str):
        return f"{name} = {test}"
    if test.low >= test.high:
        return f"{name} is missing"
    bounds = []
    if test.low > -math.inf:
        bounds.append(f"{name} > {spelled(test.low)}")
    if test.high < math.inf:
        bounds.append(f"{name} ≤ {spelled(test.high)}")
    words = " and ".join(bounds) or f"{name} is known"
    return f"({words} or {name} is missing)" if test.or_missing else words
