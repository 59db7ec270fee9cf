"""The arithmetic of one step: a tree's split or pruned node, or a forest's new tree."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np

from learnscope.models.explanation import Working
from learnscope.models.trees.impurity import GAIN, GAIN_RATIO, GINI, VARIANCE, split_information
from learnscope.models.trees.structure import Tree

_IMPURITY = {
    GAIN: "entropy: −Σ p × log₂ p, over the classes' shares p",
    GAIN_RATIO: "entropy: −Σ p × log₂ p, over the classes' shares p",
    GINI: "Gini: 1 − Σ p², over the classes' shares p",
    VARIANCE: "variance: Σ (y − mean)² / rows",
}


@cache
def _over_branches(term: str, branches: int) -> str:
    """A sum written out, with each branch's number in place of #."""
    terms = [term.replace("#", str(number)) for number in range(1, branches + 1)]
    if branches > 3:
        terms[1:-1] = ["…"]
    return " + ".join(terms)


class TreeStep(NamedTuple):
    step: int
    node: int
    action: str
    """"split" or "prune"."""
    feature: int
    """What the node asks about, or did until it was pruned."""
    threshold: float
    name: str
    """The feature's."""
    size: int
    impurity: float
    gain: float
    missing: str | None
    """The branch for a row that lacks the feature, if there is one."""
    criterion: int
    branch_sizes: tuple[int, ...]
    branch_impurities: tuple[float, ...]
    chosen_by_user: bool = False
    errors_before: float | None = None
    """Validation rows that were wrong; for regression, the sum of their squared errors."""
    errors_after: float | None = None

    def rows(self, detail: bool = True) -> Iterator[Working]:
        yield Working("step", "", self.step)
        yield Working("action", "", self.action)
        yield Working("node", "", self.node)
        yield Working("rows", "", self.size)
        yield Working("impurity", _IMPURITY[self.criterion], self.impurity)
        yield Working("feature", "", self.name)
        yield Working("threshold", "", self.threshold if math.isfinite(self.threshold) else "")
        if detail:
            yield from self._branch_rows()
        yield Working("gain", "impurity − impurity_after", self.gain)
        if detail and self.criterion == GAIN_RATIO:
            yield from self._ratio_rows()
        yield Working("chosen_by_user", "", int(self.chosen_by_user))
        yield Working("errors_before", "", "" if self.errors_before is None else self.errors_before)
        yield Working("errors_after", "", "" if self.errors_after is None else self.errors_after)
        # In ASCII, so that plain data gives a plain trace.
        yield Working("missing", "", (self.missing or "").replace("≤", "<="))

    def _branch_rows(self) -> Iterator[Working]:
        total = 0.0
        branches = zip(self.branch_sizes, self.branch_impurities, strict=True)
        for number, (size, impurity) in enumerate(branches, 1):
            yield Working(f"rows_{number}", "", size)
            yield Working(f"impurity_{number}", "", impurity)
            total += size * impurity
        terms = _over_branches("rows_# × impurity_#", len(self.branch_sizes))
        yield Working("impurity_after", f"({terms}) / rows", total / self.size)

    def _ratio_rows(self) -> Iterator[Working]:
        information = split_information(np.array(self.branch_sizes))
        formula = f"−({_over_branches('rows_#/rows × log₂(rows_#/rows)', len(self.branch_sizes))})"
        yield Working("split_information", formula, information)
        ratio = self.gain / information
        yield Working("gain_ratio", "gain / split_information", ratio)


@dataclass(frozen=True, eq=False)
class ForestStep:
    step: int
    tree: Tree
    """The one just grown: number `step` − 1 in the forest."""
    distinct: int
    """How many training rows it drew at least once."""
    left_out: int
    features_per_node: int

    def rows(self, detail: bool = True) -> Iterator[Working]:
        yield Working("step", "", self.step)
        yield Working("distinct_rows", "", self.distinct)
        yield Working("left_out_rows", "training_rows − distinct_rows", self.left_out)
        if detail:
            yield from self._bootstrap_rows()
        for name, count in self.tree.outline().items():
            yield Working(name, "", count)

    def _bootstrap_rows(self) -> Iterator[Working]:
        n = self.distinct + self.left_out
        yield Working("training_rows", "", n)
        share = self.left_out / n
        yield Working("left_out_share", "left_out_rows / training_rows", share)
        expected = (1 - 1 / n) ** n
        formula = "(1 − 1 / training_rows) ^ training_rows"
        yield Working("expected_share", formula, expected)
        yield Working("features_per_node", "", self.features_per_node)
