"""The decision tree learner: one step is one split, and then one pruned node."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from learnscope.base.arrays import Bytes
from learnscope.base.errors import InputError
from learnscope.data.source import Rows, Source
from learnscope.models.learner import Code, Learner, LearnerEvent, NoSettings, Snapshot, Stop, Until
from learnscope.models.scoring import scores_of
from learnscope.models.trees import id3, impurity, pruning
from learnscope.models.trees.examples import Examples
from learnscope.models.trees.explanation import TreeStep
from learnscope.models.trees.kernels.grower import Grower
from learnscope.models.trees.model import TreeModel
from learnscope.models.trees.nodes import LEAF, Nodes, make_leaves
from learnscope.models.trees.settings import TreeSettings
from learnscope.models.trees.split_analysis import SplitAnalysis
from learnscope.models.trees.storage.earlier_runs import gap_rule_remark, with_other_gap_rule
from learnscope.models.trees.storage.packing import is_a_tree, packed, same_but_for_rounding
from learnscope.models.trees.storage.stage import NONE, Choice, Counts, Stage, upgraded
from learnscope.models.trees.structure import Tree
from learnscope.models.trees.summary import by_feature, nested
from learnscope.models.trees.wording import missing_label

_ENTROPY: Code = (impurity.entropy, impurity.n_times_entropy, impurity.c_log_c_table)
_CRITERION_CODE: dict[int, Code] = {
    impurity.GAIN: (*_ENTROPY, impurity.gain),
    impurity.GAIN_RATIO: (
        *_ENTROPY,
        impurity.gain,
        impurity.split_information,
        impurity.gain_ratio,
    ),
    impurity.GINI: (impurity.gini, impurity.n_times_gini, impurity.gain),
    impurity.VARIANCE: (impurity.mean, impurity.variance, impurity.variance_term, impurity.gain),
}


@dataclass(frozen=True)
class ChooseSplit(LearnerEvent):
    """The feature for the next split and, for a number, perhaps its threshold."""

    feature: int
    threshold: float | None = None
    type: Literal["split"] = "split"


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
        self._shown: TreeModel | None = None
        self._shown_nodes: Bytes | None = None
        # The grower may be ahead of the present step, which makes going back and forth cheap.
        # Its first `_given` splits were given to it; the rest are ID3's own.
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
        return self._new_grower(stage)

    def _new_grower(self, stage: Stage | None) -> Grower:
        """One that has made this stage's splits, and no others."""
        grower = Grower(self._examples, np.ones(len(self._examples), np.uint8))
        if stage:
            grower.repeat_splits(stage.nodes)
        self._grower = grower
        self._given = stage.splits if stage else 0
        return grower

    def _after(self, grower: Grower, steps: int) -> Stage:
        nodes, next_node = grower.after(steps)
        stage = Stage(packed(nodes), next_node)
        validation = self._examples.validation
        if next_node is not None or not self._settings.prune or validation is None:
            return stage
        cuts = pruning.plan_cuts(Tree(nodes, self._examples), validation)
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
        before = self._stage
        after = self._advanced(before, steps) if steps > 0 else before
        taken = max(after.splits + after.pruned - before.splits - before.pruned, 0)
        self._known = after
        self._steps += taken
        return taken, Stop.DONE if self.done else Stop.LIMIT

    def _advanced(self, stage: Stage, steps: int) -> Stage:
        if stage.next_node is None:
            return replace(stage, pruned=min(stage.pruned + steps, len(stage.cuts)))
        feature, threshold = stage.choice
        if feature == NONE:
            return self._after(self._grower_from(stage), stage.splits + steps)
        gaps = SplitAnalysis(self.model().tree, stage.next_node).gaps_for(feature, threshold)
        grower = self._new_grower(stage)
        if gaps is not None and grower.split(stage.next_node, feature, threshold, gaps):
            self._given += 1
        after = self._after(grower, stage.splits + steps)
        return replace(after, by_user=after.splits == self._given)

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
        node = SplitAnalysis(model.tree, model.next_node)
        column = columns[feature]
        if threshold is None or column.categories is not None:
            threshold = node.search(feature).threshold
        if node.gaps_for(feature, float(threshold)) is None:
            reason = "all its rows would take the same branch"
            if self._settings.min_leaf > 1:
                reason = f"it needs branches of at least {self._settings.min_leaf} rows each"
            raise InputError(f"{column.name} cannot split this node like that: {reason}.")
        self._known = replace(self._stage, choice=Choice(int(feature), float(threshold)))

    def model(self, snapshot: Snapshot | None = None) -> TreeModel:
        if snapshot is not None:
            return self._model_of(Stage.of(snapshot))
        stage = self._stage
        shown = self._shown  # kept, with the counts that it has cached
        if shown is None or self._shown_nodes is not stage.grown or shown.pruned != stage.pruned:
            shown = self._model_of(stage)
            self._shown = shown
            self._shown_nodes = stage.grown
        return shown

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
        nodes = stage.nodes
        made = np.flatnonzero(nodes["feature"] != LEAF)  # breadth first, so in step order
        total = len(made) + stage.pruned
        steps = []
        for number in range(max(total - count, 0), total):
            ago = total - 1 - number
            step = self._steps - ago
            if number < len(made):
                by_user = stage.by_user and stage.pruned == 0 and ago == 0
                steps.append(self._split_step(step, nodes, int(made[number]), by_user))
            else:
                at, before, after = stage.cuts[number - len(made)].tolist()
                undone = self._split_step(step, nodes, int(at), by_user=False)
                steps.append(
                    undone._replace(action="prune", errors_before=before, errors_after=after)
                )
        return steps

    def _split_step(self, step: int, nodes: Nodes, at: int, by_user: bool) -> TreeStep:
        node = nodes[at]
        first = int(node["first_child"])
        children = nodes[first : first + int(node["child_count"])]
        feature = int(node["feature"])
        columns = self._examples.columns
        return TreeStep(
            step=step,
            node=at,
            action="split",
            feature=feature,
            threshold=float(node["threshold"]),
            name=columns[feature].name,
            size=int(node["size"]),
            impurity=float(node["impurity"]),
            gain=float(node["gain"]),
            missing=missing_label(nodes, at, columns),
            criterion=self._examples.criterion,
            branch_sizes=tuple(children["size"].tolist()),
            branch_impurities=tuple(children["impurity"].tolist()),
            chosen_by_user=by_user,
        )

    def code(self) -> Code:
        growing = (*_CRITERION_CODE[self._examples.criterion], id3.best_split, id3.grow)
        if not self._settings.prune:
            return growing
        cutting = (pruning.plan_cuts, pruning.errors_as_leaves, pruning.errors)
        if self._stage.pruned:  # what the last step did comes first
            return (*cutting, *growing)
        return (*growing, *cutting)

    def summary(self) -> dict[str, object]:
        tree = self.model().tree
        importance = by_feature(self._examples, tree.importance)
        return {"tree": nested(tree), **tree.outline(), "importance": importance}

    def outline(self) -> dict[str, object]:
        return dict(self.model().tree.outline())

    def snapshot(self) -> Snapshot:
        stage = self._stage
        counts = Counts(
            steps=self._steps,
            next_node=NONE if stage.next_node is None else stage.next_node,
            pruned=stage.pruned,
            by_user=stage.by_user,
            chosen_feature=stage.choice.feature,
            gaps_by_gain=self._examples.gaps_by_gain,
        )
        return {
            "nodes": stage.grown,
            "cuts": stage.cuts,
            "counts": np.array(counts, np.int64),
            "threshold": np.array([stage.choice.threshold]),
        }

    def restore(self, snapshot: Snapshot) -> None:
        counts = Counts.of(snapshot)
        if bool(counts.gaps_by_gain) != self._examples.gaps_by_gain:
            self._use(with_other_gap_rule(self._examples))
        self._known = Stage.of(snapshot)
        self._steps = counts.steps

    def is_at(self, snapshot: Snapshot) -> bool:
        return super().is_at(upgraded(snapshot))

    def accepts(self, snapshot: Snapshot) -> bool:
        columns = self._examples.columns
        snapshot = upgraded(snapshot)
        forms = {name: (array.shape[-1:], array.dtype) for name, array in snapshot.items()}
        if forms != {name: (a.shape[-1:], a.dtype) for name, a in self.snapshot().items()}:
            return False
        if [snapshot[name].ndim for name in ("cuts", "counts", "threshold")] != [2, 1, 1]:
            return False
        if not is_a_tree(snapshot["nodes"], columns, self._examples.classes):
            return False
        stage = Stage.of(snapshot)
        nodes = stage.nodes
        feature, threshold = stage.choice
        return bool(
            (stage.next_node is None or nodes["parent"][-1] < stage.next_node < len(nodes))
            and np.isfinite(stage.cuts).all()
            and np.isin(stage.cuts[:, 0], np.flatnonzero(nodes["feature"] != LEAF)).all()
            and 0 <= stage.pruned <= len(stage.cuts)
            and NONE <= feature < len(columns)
            and (feature == NONE or math.isnan(threshold) == bool(columns[feature].categories))
        )
