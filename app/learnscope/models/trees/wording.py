"""A tree's branches and leaves in words."""

from collections.abc import Iterator, Sequence

from learnscope.base.arrays import Flags
from learnscope.data.dataset import Column
from learnscope.models.trees.nodes import LEAF, MISSING, Nodes

_SIGNS = ("≤", ">")


def _exactly(number: float) -> str:
    """The shortest text that reads back as the same number."""
    return repr(float(number)).removesuffix(".0")


def branch_label(nodes: Nodes, at: int, columns: Sequence[Column]) -> str:
    parent, branch = nodes[nodes[at]["parent"]], int(nodes[at]["branch"])
    if at == 0 or parent["feature"] == LEAF:
        return ""
    categories = columns[parent["feature"]].categories
    if categories is None:
        threshold = float(parent["threshold"])
        digits = 6 if abs(threshold) < 1e5 else 15  # so that a large one needs no exponent
        return f"{_SIGNS[branch]} {threshold:.{digits}g}"
    return "(missing)" if branch == MISSING else categories[branch]


def rules(
    nodes: Nodes, columns: Sequence[Column], classes: Sequence[str], label: str, has_gaps: Flags
) -> Iterator[str]:
    """Each feature is named once in a rule, with its tightest bounds, however deep the leaf.

    For the columns that have gaps, a rule also says if it is the one that missing numbers follow.
    """
    # By feature: the condition from above, the one from below, and whether gaps come this way.
    waiting: list[tuple[int, dict[int, tuple[str, str, bool]]]] = [(0, {})]
    while waiting:
        at, conditions = waiting.pop()
        node = nodes[at]
        feature, first = int(node["feature"]), int(node["first_child"])
        if feature == LEAF:
            answer = classes[int(node["value"])] if classes else _exactly(node["value"])
            tests = " and ".join(_test(columns[f], *c) for f, c in conditions.items())
            yield f"if {tests} then {label} = {answer}" if tests else f"{label} = {answer}"
            continue
        low, high, gaps = conditions.get(feature, ("", "", bool(has_gaps[feature])))
        for child in reversed(range(first, first + node["child_count"])):
            if columns[feature].categories is not None:
                condition = "", f"= {branch_label(nodes, child, columns)}", False
            else:
                bound = _exactly(node["threshold"])
                with_gaps = gaps and child == first + nodes["size"][first : first + 2].argmax()
                bounds = (low, f"≤ {bound}") if child == first else (f"> {bound}", high)
                condition = *bounds, bool(with_gaps)
            waiting.append((child, conditions | {feature: condition}))


def _test(column: Column, low: str, high: str, or_missing: bool) -> str:
    test = " and ".join(f"{column.name} {bound}" for bound in (low, high) if bound)
    return f"({test} or {column.name} is missing)" if or_missing else test
