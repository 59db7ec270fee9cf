"""The random forest learner: one step is one tree."""

import math
from collections import deque

import numpy as np

from learnscope.base.arrays import Bytes
from learnscope.base.settings import Settings
from learnscope.data.source import Rows, Source
from learnscope.models.learner import Learner, ModelSettings, Snapshot, Stop, Until
from learnscope.models.scoring import scores_of
from learnscope.models.trees.bagging import Nursery
from learnscope.models.trees.examples import Examples
from learnscope.models.trees.nodes import is_a_tree, packed, same_but_for_rounding, unpacked
from learnscope.models.trees.records import ForestModel, ForestStep
from learnscope.models.trees.report import by_feature
from learnscope.models.trees.settings import ForestSettings
from learnscope.models.trees.structure import Tree
from learnscope.models.trees.voting import Ballot


def _packed_trees(snapshot: Snapshot) -> list[Bytes]:
    return [np.asarray(snapshot[f"tree{at}"], np.uint8) for at in range(len(snapshot) - 2)]


class Forest(Learner):
    _same = staticmethod(same_but_for_rounding)

    def __init__(self, model: ModelSettings, training: Settings, source: Source, seed: int) -> None:
        assert isinstance(model, ForestSettings)
        self._settings, self._seed, self._steps = model, seed, 0
        self._checked: dict[int, Bytes] = {}
        self._use(source)

    def _use(self, source: Source) -> None:
        self._examples = Examples(source, self._settings)
        self._nursery = Nursery(self._examples, self._settings, self._seed)
        self._adopt([], [])

    def _adopt(self, trees: list[Bytes], out_of_bag: list[float]) -> None:
        # Trees beyond the present step are kept, so going back and forth grows nothing twice.
        self._packed, self._grown = trees, self._unpack(trees)
        self._out_of_bag = out_of_bag
        """The score after each tree. NaN while there is none."""
        self._unseen: Ballot | None = None
        self._ballots: deque[Ballot] = deque(maxlen=6)
        self._shown = ForestModel((), self._examples, self._seed)

    def _unpack(self, trees: list[Bytes]) -> list[Tree]:
        return [self._nursery.tree_of(at, unpacked(tree)) for at, tree in enumerate(trees)]

    def configure(self, model: ModelSettings, training: Settings, source: Source) -> None:
        if source is not self._examples.source:
            self._use(source)

    def _trees(self) -> list[Tree]:
        """One for each step. After a change of data they are grown again, when first needed."""
        while self._examples.ready and len(self._grown) < self._steps:
            tree = self._nursery.take(len(self._grown))
            self._grown.append(tree)
            self._packed.append(packed(tree.nodes))
            self._out_of_bag.append(self._score_out_of_bag())
        return self._grown[: self._steps]

    def _score_out_of_bag(self) -> float:
        """Each training row is judged by the trees that did not draw it."""
        examples = self._examples
        self._unseen = self._unseen or Ballot(examples, examples.rows.inputs, examples.rows.chosen)
        judged = self._unseen.catch_up(self._grown, out_of_bag=True).voters > 0
        if not judged.any():
            return math.nan
        answers, labels = self._unseen.winners()[judged], examples.labels[judged]
        return scores_of(answers, labels, examples.classes).get(self._score_name, math.nan)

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
        taken = self.steps_within(steps)
        self._steps += taken
        self._trees()
        return taken, Stop.DONE if self.done else Stop.LIMIT

    def model(self, snapshot: Snapshot | None = None) -> ForestModel:
        if snapshot is not None:
            trees = self._unpack(_packed_trees(snapshot))
            return ForestModel(tuple(trees), self._examples, self._seed)
        if len(trees := self._trees()) != len(self._shown.trees):
            self._shown = ForestModel(tuple(trees), self._examples, self._seed)
        return self._shown

    def measure(self, rows: Rows) -> dict[str, float]:
        """The same rows are scored at every step, so only the new trees need to be asked."""
        trees = self._trees()
        for ballot in self._ballots:
            same = ballot.inputs is rows.inputs and ballot.chosen is rows.chosen
            if same and ballot.trees <= len(trees):
                break
        else:
            ballot = Ballot(self._examples, rows.inputs, rows.chosen)
            self._ballots.appendleft(ballot)
        answers = ballot.catch_up(trees).winners()
        return scores_of(answers, rows.labels[rows.chosen], self._examples.classes)

    def gauges(self) -> dict[str, float]:
        count = len(self._trees())
        score = self._out_of_bag[count - 1] if count else math.nan
        return {} if math.isnan(score) else {f"oob_{self._score_name}": score}

    def explain(self) -> ForestStep | None:
        model = self.model()
        if not model.trees:
            return None
        distinct = int(np.count_nonzero(model.draw(len(model.trees) - 1)))
        return ForestStep(self._steps, model.trees[-1], distinct, len(self._examples) - distinct)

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
            "steps": np.array([self._steps], np.int64),
            "out_of_bag": np.array(self._out_of_bag[:count], np.float64),
            **{f"tree{at}": tree for at, tree in enumerate(self._packed[:count])},
        }

    def restore(self, snapshot: Snapshot) -> None:
        trees, self._steps = _packed_trees(snapshot), int(snapshot["steps"][0])
        shared = sum(mine is theirs for mine, theirs in zip(self._packed, trees, strict=False))
        if shared < len(trees):
            self._adopt(trees, snapshot["out_of_bag"].tolist())

    def accepts(self, snapshot: Snapshot) -> bool:
        names = [f"tree{at}" for at in range(len(snapshot) - 2)]
        if snapshot.keys() != {"steps", "out_of_bag", *names}:
            return False
        steps, scores = snapshot["steps"], snapshot["out_of_bag"]
        shaped = steps.shape == (1,) and scores.shape == (len(names),)
        if not (shaped and steps.dtype == np.int64 and scores.dtype == np.float64):
            return False
        for tree in (snapshot[name] for name in names):
            if id(tree) not in self._checked:  # a file's snapshots share nearly all their trees
                if not is_a_tree(tree, self._examples.columns, self._examples.classes):
                    return False
                self._checked[id(tree)] = np.asarray(tree, np.uint8)
        return len(names) <= int(steps[0]) <= self._settings.trees
