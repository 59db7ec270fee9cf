"""The decision tree learner: one step is one split, and then one pruned node."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal

import numpy as np

from learnscope.base.arrays import Bytes, Floats
from learnscope.base.errors import InputError
from learnscope.data.source import Rows, Source
from learnscope.models.learner import Learner, LearnerEvent, NoSettings, Snapshot, Stop, Until
from learnscope.models.scoring import scores_of
from learnscope.models.trees.earlier_runs import gap_rule_remark, with_gap_rule, with_other_gap_rule
from learnscope.models.trees.examination import Examination
from learnscope.models.trees.examples import Examples
from learnscope.models.trees.grower import Grower
from learnscope.models.trees.nodes import (
    LEAF,
    Nodes,
    is_a_tree,
    make_leaves,
    packed,
    same_but_for_rounding,
    unpacked,
)
from learnscope.models.trees.pruning import NO_CUTS, plan_cuts
from learnscope.models.trees.records import TreeModel, TreeStep
from learnscope.models.trees.report import by_feature, nested
from learnscope.models.trees.settings import TreeSettings
from learnscope.models.trees.structure import Tree
from learnscope.models.trees.wording import missing_label

NONE = -1
"""In a snapshot, no node or no feature."""


@dataclass(frozen=True, eq=False)
class Stage:
    """The tree between two steps."""

    grown: Bytes
    """Its nodes, packed, as they are before any pruning."""
    next_node: int | None
    cuts: Floats = field(default_factory=lambda: NO_CUTS)
    """Once it is fully grown, all the pruning that is to be done."""
    pruned: int = 0
    by_user: bool = False
    """Whether the user chose the last split."""
    choice: tuple[int, float] = (NONE, math.nan)
    """The feature and threshold that the user wants next."""

    @property
    def nodes(self) -> Nodes:
        return unpacked(self.grown)

    @cached_property
    def splits(self) -> int:
        return int(np.count_nonzero(self.nodes["feature"] != LEAF))

    @classmethod
    def of(cls, snapshot: Snapshot) -> "Stage":
        _, node, pruned, by_user, feature = snapshot["counts"][:5].tolist()
        return cls(
            np.asarray(snapshot["nodes"], np.uint8),
            None if node == NONE else node,
            np.asarray(snapshot["cuts"], np.float64),
            pruned,
            bool(by_user),
            (feature, float(snapshot["threshold"][0])),
        )


@dataclass(frozen=True)
class ChooseSplit(LearnerEvent):
    """The feature for the next split and, for a number, perhaps its threshold."""

    feature: int
    threshold: float | None = None
    type: Literal["split"] = "split"


def _upgraded(snapshot: Snapshot) -> Snapshot:
    return with_gap_rule(snapshot, "counts", 5)


class DecisionTree(Learner[TreeSettings, NoSettings]):
    _same = staticmethod(same_but_for_rounding)

    def __init__(
        self, model: TreeSettings, training: NoSettings, source: Source, seed: int
    ) -> None:
        self._settings = model
        self._steps = 0
        self._use(Examples(source, model))

    def _use(self, examples: Examples) -> None:
        self._examples = examples
        self._known: Stage | None = None
        self._shown: tuple[Bytes, TreeModel] | None = None
        # The grower may be ahead of the present step, which makes going back and forth cheap.
        # Its first `_given` splits were dictated; the rest are ID3's own.
        self._grower: Grower | None = None
        self._given = 0

    def configure(self, model: TreeSettings, training: NoSettings, source: Source) -> None:
        if source is not self._examples.source:
            self._use(Examples(source, self._examples.settings))

    @property
    def _stage(self) -> Stage:
        """After a change of data, the same number of steps are taken again, when first needed."""
        if self._known is None:
            self._known = self._after(self._grower_from(None), self._steps)
        return self._known

    def _grower_from(self, stage: Stage | None) -> Grower:
        """One that has made this stage's splits, and that ID3 alone has taken any further."""
        grower = self._grower
        if grower and stage and self._given <= stage.splits and grower.began_as(stage.nodes):
            return grower
        return self._dictate(stage)

    def _dictate(self, stage: Stage | None) -> Grower:
        self._grower = grower = Grower(self._examples, np.ones(len(self._examples), np.uint8))
        self._given = stage.splits if stage else 0
        if stage:
            grower.repeat(stage.nodes)
        return grower

    def _after(self, grower: Grower, steps: int) -> Stage:
        nodes, next_node = grower.after(steps)
        stage = Stage(packed(nodes), next_node)
        validation = self._examples.validation
        if next_node is not None or not self._settings.prune or validation is None:
            return stage
        cuts = plan_cuts(Tree(nodes, self._examples), validation)
        return replace(stage, cuts=cuts, pruned=min(steps - stage.splits, len(cuts)))

    @property
    def steps(self) -> int:
        return self._steps

    @property
    def done(self) -> bool:
        stage = self._stage
        return self._examples.ready and stage.next_node is None and stage.pruned == len(stage.cuts)

    def advance(self, steps: int, until: Until) -> tuple[int, Stop]:
        if not self._examples.ready:
            return 0, Stop.WAITING
        before = after = self._stage
        if steps > 0 and before.next_node is None:
            after = replace(before, pruned=min(before.pruned + steps, len(before.cuts)))
        elif steps > 0 and before.next_node is not None and before.choice[0] != NONE:
            gaps = Examination(self.model().tree, before.next_node).gaps_for(*before.choice)
            grower = self._dictate(before)
            if gaps is not None:
                self._given += grower.split(before.next_node, *before.choice, gaps)
            after = self._after(grower, before.splits + steps)
            after = replace(after, by_user=after.splits == self._given)
        elif steps > 0:
            after = self._after(self._grower_from(before), before.splits + steps)
        taken = max(after.splits + after.pruned - before.splits - before.pruned, 0)
        self._known, self._steps = after, self._steps + taken
        return taken, Stop.DONE if self.done else Stop.LIMIT

    def apply(self, event: LearnerEvent) -> None:
        assert isinstance(event, ChooseSplit)
        feature = event.feature
        threshold = event.threshold
        model = self.model()
        columns = self._examples.columns
        if model.next_node is None:
            raise InputError("There is no node left to split.")
        if not 0 <= feature < len(columns):
            raise InputError(f"There are only {len(columns)} features to split on.")
        node = Examination(model.tree, model.next_node)
        column = columns[feature]
        if threshold is None or column.categories is not None:
            threshold = node.search(feature).threshold
        if node.gaps_for(feature, float(threshold)) is None:
            reason = "all its rows would take the same branch"
            if self._settings.min_leaf > 1:
                reason = f"it needs branches of at least {self._settings.min_leaf} rows each"
            raise InputError(f"{column.name} cannot split this node like that: {reason}.")
        self._known = replace(self._stage, choice=(int(feature), float(threshold)))

    def model(self, snapshot: Snapshot | None = None) -> TreeModel:
        if snapshot is not None:
            return self._model_of(Stage.of(snapshot))
        stage, shown = self._stage, self._shown  # kept, with the counts that it has cached
        if shown is None or shown[0] is not stage.grown or shown[1].pruned != stage.pruned:
            shown = self._shown = stage.grown, self._model_of(stage)
        return shown[1]

    def _model_of(self, stage: Stage) -> TreeModel:
        nodes = stage.nodes
        if stage.pruned:
            nodes = nodes.copy()
            make_leaves(nodes, stage.cuts[: stage.pruned, 0].astype(np.int64))
        return TreeModel(Tree(nodes, self._examples), stage.next_node, stage.pruned)

    def measure(self, rows: Rows) -> dict[str, float]:
        answers = self.model().tree.predict(rows.inputs, rows.chosen)
        return scores_of(answers, rows.labels[rows.chosen])

    def remark(self, curve: Sequence[Mapping[str, float]]) -> str | None:
        if self._settings.prune and self._examples.validation is None:
            return "Pruning needs validation rows, and there are none. Raise the validation share."
        return gap_rule_remark(self._examples, self._settings)

    def explain(self) -> TreeStep | None:
        return next(iter(self.recall(1)), None)

    def recall(self, count: int) -> list[TreeStep]:
        stage = self._stage
        made = np.flatnonzero(stage.nodes["feature"] != LEAF)  # breadth first, so in step order
        total = len(made) + stage.pruned
        return [
            self._step_of(
                stage,
                total - 1 - at,
                *(stage.cuts[at - len(made)] if at >= len(made) else [made[at]]),
            )
            for at in range(max(total - count, 0), total)
        ]

    def _step_of(
        self,
        stage: Stage,
        ago: int,
        at: float,
        before: float | None = None,
        after: float | None = None,
    ) -> TreeStep:
        node = stage.nodes[int(at)]
        return TreeStep(
            step=self._steps - ago,
            node=int(at),
            action="split" if before is None else "prune",
            feature=int(node["feature"]),
            threshold=float(node["threshold"]),
            name=self._examples.columns[node["feature"]].name,
            size=int(node["size"]),
            impurity=float(node["impurity"]),
            gain=float(node["gain"]),
            missing=missing_label(stage.nodes, int(at), self._examples.columns),
            chosen_by_user=stage.by_user and not (stage.pruned or ago),
            errors_before=before,
            errors_after=after,
        )

    def summary(self) -> dict[str, object]:
        tree = self.model().tree
        importance = by_feature(self._examples, tree.importance)
        return {"tree": nested(tree), **tree.outline(), "importance": importance}

    def outline(self) -> dict[str, object]:
        return dict(self.model().tree.outline())

    def snapshot(self) -> Snapshot:
        stage = self._stage
        node = NONE if stage.next_node is None else stage.next_node
        counts = self._steps, node, stage.pruned, stage.by_user, stage.choice[0]
        return {
            "nodes": stage.grown,
            "cuts": stage.cuts,
            "counts": np.array([*counts, self._examples.gaps_by_gain], np.int64),
            "threshold": np.array(stage.choice[1:]),
        }

    def restore(self, snapshot: Snapshot) -> None:
        counts = _upgraded(snapshot)["counts"]
        if bool(counts[-1]) != self._examples.gaps_by_gain:
            self._use(with_other_gap_rule(self._examples))
        self._known = Stage.of(snapshot)
        self._steps = int(counts[0])

    def is_at(self, snapshot: Snapshot) -> bool:
        return super().is_at(_upgraded(snapshot))

    def accepts(self, snapshot: Snapshot) -> bool:
        columns = self._examples.columns
        snapshot = _upgraded(snapshot)
        forms = {name: (array.shape[-1:], array.dtype) for name, array in snapshot.items()}
        if forms != {name: (a.shape[-1:], a.dtype) for name, a in self.snapshot().items()}:
            return False
        if [snapshot[name].ndim for name in ("cuts", "counts", "threshold")] != [2, 1, 1]:
            return False
        if not is_a_tree(snapshot["nodes"], columns, self._examples.classes):
            return False
        stage = Stage.of(snapshot)
        nodes = stage.nodes
        (feature, threshold) = stage.choice
        return bool(
            (stage.next_node is None or nodes["parent"][-1] < stage.next_node < len(nodes))
            and np.isfinite(stage.cuts).all()
            and np.isin(stage.cuts[:, 0], np.flatnonzero(nodes["feature"] != LEAF)).all()
            and 0 <= stage.pruned <= len(stage.cuts)
            and NONE <= feature < len(columns)
            and (feature == NONE or math.isnan(threshold) == bool(columns[feature].categories))
        )
