"""The top of a tree as plain data, for scripts."""

import math

from learnscope.base.arrays import Floats
from learnscope.models.trees.examples import Examples
from learnscope.models.trees.nodes import LEAF
from learnscope.models.trees.split_analysis import SplitAnalysis
from learnscope.models.trees.structure import Tree
from learnscope.models.trees.wording import missing_label

LEVELS = 6


def by_feature(examples: Examples, numbers: Floats | list[float]) -> dict[str, float]:
    pairs = zip(examples.columns, numbers, strict=True)
    return {column.name: float(number) for column, number in pairs if not math.isnan(number)}


def nested(tree: Tree, node: int = 0) -> dict[str, object]:
    """`entropy` holds the impurity in use. `gains` leaves out features that cannot split."""
    examples = tree.examples
    feature = tree.feature[node]
    threshold = float(tree.threshold[node])
    value = tree.nodes["value"][node]
    classes = examples.source.classes
    shown = tree.children(node) if tree.depth[node] + 1 < LEVELS else ()
    gains = [s.gain for s in SplitAnalysis(tree, node).searches()] if tree.impurity[node] else []
    return {
        "feature": None if feature == LEAF else examples.columns[feature].name,
        "threshold": threshold if math.isfinite(threshold) else None,
        "missing": missing_label(tree.nodes, node, examples.columns),
        "rows": int(tree.size[node]),
        "prediction": classes[int(value)] if classes else float(value),
        "entropy": float(tree.impurity[node]),
        "gains": by_feature(examples, gains) if gains else {},
        "children": {tree.branch_label(c, examples.columns): nested(tree, c) for c in shown},
    }
