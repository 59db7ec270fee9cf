"""The random forest learner: one step is one tree."""

import math
import operator
from collections import deque
from collections.abc import Mapping, Sequence
from functools import partial

import numpy as np

from learnscope.base.arrays import Bytes
from learnscope.base.memory import free_bytes
from learnscope.data.source import Rows, Source
from learnscope.models.learner import Code, Learner, NoSettings, Snapshot, Stop, Until
from learnscope.models.scoring import scores_of
from learnscope.models.trees import bagging, id3
from learnscope.models.trees.bagging import Votes
from learnscope.models.trees.examples import Examples
from learnscope.models.trees.explanation import ForestStep
from learnscope.models.trees.kernels.parallel import ParallelGrower
from learnscope.models.trees.model import ForestModel
from learnscope.models.trees.settings import ForestSettings
from learnscope.models.trees.storage.compact import (
    RecentTrees,
    StoredTree,
    TreeData,
    same_stored_tree,
)
from learnscope.models.trees.storage.earlier_runs import (
    as_stored,
    gap_rule_remark,
    is_a_forests_tree,
    with_gap_rule,
    with_other_gap_rule,
)
from learnscope.models.trees.summary import by_feature


def _packed_trees(snapshot: Snapshot) -> list[Bytes]:
    return [np.asarray(snapshot[f"tree{at}"], np.uint8) for at in range(len(snapshot) - 2)]


def _upgraded(snapshot: Snapshot) -> Snapshot:
    return with_gap_rule(snapshot, "steps", 1)


class Forest(Learner[ForestSettings, NoSettings]):
    def __init__(
        self, model: ForestSettings, training: NoSettings, source: Source, seed: int
    ) -> None:
        self._settings = model
        self._seed = seed
        self._steps = 0
        self._checked: dict[int, Bytes] = {}
        self._use(Examples(source, model))

    def _use(self, examples: Examples) -> None:
        self._examples = examples
        self._features_per_node = bagging.features_per_node(
            len(examples.columns), self._settings.features_per_node, regression=not examples.classes
        )
        self._grower = ParallelGrower(
            examples, self._settings.trees, self._features_per_node, self._seed
        )
        self._recent = RecentTrees()
        self._packed: list[Bytes] = []
        """Each tree as its snapshots hold it."""
        self._grown: list[StoredTree] = []
        self._adopt([], [])

    def _adopt(self, trees: list[Bytes], out_of_bag: list[float]) -> None:
        # Trees beyond the present step are kept, so going back and forth grows nothing twice.
        self._grown = self._unpack(trees)
        self._packed = trees
        self._out_of_bag = out_of_bag
        """The score after each tree. NaN while there is none."""
        self._out_of_bag_votes: Votes | None = None
        self._votes: deque[Votes] = deque(maxlen=6)
        """On each of the sets of rows that were last scored."""
        self._shown = self._model_of([])
        self._retry_with = 0
        """If memory has run out, how many bytes must be free before it tries again."""

    def _unpack(self, trees: list[Bytes]) -> list[StoredTree]:
        known = {id(packed): tree for packed, tree in zip(self._packed, self._grown, strict=False)}
        return [
            known.get(id(tree)) or self._tree_of(at, as_stored(tree, self._examples))
            for at, tree in enumerate(trees)
        ]

    def _tree_of(self, index: int, stored: Bytes) -> StoredTree:
        draw = partial(bagging.bootstrap, len(self._examples), self._seed, index)
        return StoredTree(TreeData(stored, self._examples, draw), self._recent)

    def _model_of(self, trees: list[StoredTree]) -> ForestModel:
        return ForestModel(tuple(trees), self._examples, self._features_per_node, self._seed)

    def configure(self, model: ForestSettings, training: NoSettings, source: Source) -> None:
        if source is not self._examples.source:
            self._use(Examples(source, self._examples.settings))

    def _trees(self) -> list[StoredTree]:
        """One for each step. After a change of data they are grown again, when first needed."""
        self._grow_to(self._steps)
        return self._grown[: self._steps]

    def _grow_to(self, count: int) -> None:
        """Or as far as memory allows."""
        if len(self._grown) >= count or not self._examples.ready or self._is_short_of_memory:
            return
        self._retry_with = 0
        try:
            while len(self._grown) < count:
                index = len(self._grown)
                tree = self._tree_of(index, self._grower.take(index))
                self._out_of_bag.append(self._score_out_of_bag([*self._grown, tree]))
                self._grown.append(tree)
                self._packed.append(tree.stored)
        except MemoryError:
            self._out_of_bag_votes = None  # it may hold part of the last tree's votes
            # More than it gives back merely by stopping, or it would stop and start for ever.
            self._retry_with = free_bytes() + self._grower.bytes_needed()

    @property
    def _is_short_of_memory(self) -> bool:
        return self._retry_with > 0 and free_bytes() < self._retry_with

    @property
    def is_able(self) -> bool:
        return self._steps < len(self._grown) or not self._is_short_of_memory

    def obstacle(self) -> str | None:
        if self.is_able:
            return None
        return (
            f"Memory is nearly full, so the forest stopped at {len(self._grown):,} of its "
            f"{self._settings.trees:,} trees. It can be used and saved as it is. For smaller "
            "trees, raise model.min_leaf or set model.max_depth."
        )

    def remark(self, curve: Sequence[Mapping[str, float]]) -> str | None:
        return gap_rule_remark(self._examples, self._settings)

    def _score_out_of_bag(self, trees: list[StoredTree]) -> float:
        if self._out_of_bag_votes is None:
            rows = self._examples.rows
            self._out_of_bag_votes = Votes(self._examples, rows.inputs, rows.chosen)
        scores = bagging.out_of_bag_scores(self._out_of_bag_votes, trees)
        return scores.get(self._score_name, math.nan)

    @property
    def _score_name(self) -> str:
        return "accuracy" if self._examples.classes else "r2"

    @property
    def steps(self) -> int:
        return self._steps

    def steps_within(self, samples: int) -> int:
        return min(samples, self._settings.trees - self._steps)

    @property
    def done(self) -> bool:
        return self._examples.ready and self._steps >= self._settings.trees

    def advance(self, steps: int, until: Until) -> tuple[int, Stop]:
        if not self._examples.ready:
            return 0, Stop.WAITING
        wanted = self.steps_within(steps)
        self._grow_to(self._steps + wanted)
        taken = min(max(len(self._grown) - self._steps, 0), wanted)
        self._steps += taken
        if taken < wanted:
            return taken, Stop.WAITING
        return taken, Stop.DONE if self.done else Stop.LIMIT

    def model(self, snapshot: Snapshot | None = None) -> ForestModel:
        if snapshot is not None:
            trees = self._unpack(_packed_trees(snapshot))
            return self._model_of(trees)
        trees = self._trees()
        if len(trees) != len(self._shown.trees):
            self._shown = self._model_of(trees)
        return self._shown

    def measure(self, rows: Rows) -> dict[str, float]:
        trees = self._trees()
        answers = bagging.predict(self._votes_on(rows, len(trees)), trees)
        return scores_of(answers, rows.labels[rows.chosen])

    def _votes_on(self, rows: Rows, trees: int) -> Votes:
        """The same rows are scored at every step, so only the new trees need to be asked."""
        for votes in self._votes:
            if votes.inputs is rows.inputs and votes.chosen is rows.chosen and votes.trees <= trees:
                return votes
        votes = Votes(self._examples, rows.inputs, rows.chosen)
        self._votes.appendleft(votes)
        return votes

    def gauges(self) -> dict[str, float]:
        count = len(self._trees())
        score = self._out_of_bag[count - 1] if count else math.nan
        return {} if math.isnan(score) else {f"oob_{self._score_name}": score}

    def explain(self) -> ForestStep | None:
        model = self.model()
        if not model.trees:
            return None
        distinct = int(np.count_nonzero(model.draw(len(model.trees) - 1)))
        left_out = len(self._examples) - distinct
        return ForestStep(self._steps, model.trees[-1], distinct, left_out, self._features_per_node)

    def code(self) -> Code:
        return (
            bagging.grow_tree,
            bagging.bootstrap,
            bagging.features_per_node,
            id3.best_split,
            Votes.add,
            Votes.winners,
            bagging.out_of_bag_scores,
        )

    def summary(self) -> dict[str, object]:
        model = self.model()
        outlines = [tree.outline() for tree in model.trees]
        return {
            "oob_accuracy": None,
            **self.gauges(),
            "trees": len(outlines),
            "nodes": sum(outline["nodes"] for outline in outlines),
            "leaves": sum(outline["leaves"] for outline in outlines),
            "depth": max((outline["depth"] for outline in outlines), default=0),
            "importance": by_feature(self._examples, model.importance),
        }

    def snapshot(self) -> Snapshot:
        count = len(self._trees())
        return {
            "steps": np.array([self._steps, self._examples.gaps_by_gain], np.int64),
            "out_of_bag": np.array(self._out_of_bag[:count], np.float64),
            **{f"tree{at}": tree for at, tree in enumerate(self._packed[:count])},
        }

    def restore(self, snapshot: Snapshot) -> None:
        self._steps, gaps_by_gain = _upgraded(snapshot)["steps"].tolist()
        if bool(gaps_by_gain) != self._examples.gaps_by_gain:
            self._use(with_other_gap_rule(self._examples))
        trees = _packed_trees(snapshot)
        has_them = len(trees) <= len(self._packed) and all(map(operator.is_, self._packed, trees))
        if not has_them:
            self._adopt(trees, snapshot["out_of_bag"].tolist())

    def is_at(self, snapshot: Snapshot) -> bool:
        """The trees decide all the rest."""
        mine = self._trees()
        theirs = self._unpack(_packed_trees(snapshot))
        if self._steps != snapshot["steps"][0] or len(mine) != len(theirs):
            return False
        pairs = zip(mine, theirs, strict=True)
        return all(a is b or same_stored_tree(a.stored, b.stored) for a, b in pairs)

    def accepts(self, snapshot: Snapshot) -> bool:
        names = [f"tree{at}" for at in range(len(snapshot) - 2)]
        if snapshot.keys() != {"steps", "out_of_bag", *names}:
            return False
        steps = _upgraded(snapshot)["steps"]
        scores = snapshot["out_of_bag"]
        shaped = steps.shape == (2,) and scores.shape == (len(names),)
        if not (shaped and steps.dtype == np.int64 and scores.dtype == np.float64):
            return False
        for tree in (snapshot[name] for name in names):
            if id(tree) not in self._checked:  # a file's snapshots share nearly all their trees
                if not is_a_forests_tree(tree, self._examples):
                    return False
                self._checked[id(tree)] = np.asarray(tree, np.uint8)
        return len(names) <= int(steps[0]) <= self._settings.trees
