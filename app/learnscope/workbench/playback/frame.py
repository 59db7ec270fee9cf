"""Frames: everything that the window shows of the runs at one step, frozen.

The thread that trains builds them; the thread that draws reads nothing else.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from learnscope.base.arrays import Ids, Labels, Targets
from learnscope.data.edits import Edits
from learnscope.data.prepared import Part
from learnscope.data.randomness import scrambled
from learnscope.data.source import Points, Rows
from learnscope.models.explanation import Explanation
from learnscope.models.learner import Code, Snapshot
from learnscope.models.model import Model
from learnscope.runs.events import Dated, EditRows
from learnscope.runs.experiment import Experiment
from learnscope.runs.history import Checkpoint, CurvePoint
from learnscope.runs.report import obstacle, remark
from learnscope.runs.run import Run, Status
from learnscope.runs.start import Start
from learnscope.workbench.editing.session import Session

EFFORT = {True: 2e7, False: 4e8}
"""Multiplications to spend on a frame's predictions, when playing and when paused."""


@dataclass(frozen=True, eq=False)
class Side:
    """One run."""

    start: Start
    experiment: Experiment
    step: int
    head: int
    status: Status
    obstacle: str | None
    remark: str | None
    model: Model
    explanation: Explanation | None
    code: Code
    """The functions that hold the mathematics of its steps."""
    points: Points
    predicted: Targets
    """For each point. Empty for images, which are too costly for that, and are marked apart."""
    thinned: int
    """1, unless only one row in so many is shown because predicting them all would be slow."""
    sizes: Ids
    """Counts of the points, by [part, class]."""
    confusion: Ids | None
    """The same by [part, true class, predicted class], where classes were predicted."""
    every_row: Mapping[Part, Rows]
    """Of the parts that have any. Empty for a stream."""
    curve: tuple[CurvePoint, ...]
    now: CurvePoint
    checkpoints: tuple[Checkpoint, ...]
    model_in: Callable[[Snapshot], Model]
    """The model in one of the checkpoints."""
    events: tuple[Dated, ...]
    edits: Edits
    """Those in force at this step."""
    snapping: bool
    planned: int | None
    """How many samples it is meant to see, if its settings say."""

    @property
    def version(self) -> object:
        """Equal for two frames that show the same model."""
        return self.start, self.step, self.events

    @property
    def training_rows(self) -> Rows | None:
        return self.every_row.get(Part.TRAIN)

    @property
    def scores(self) -> dict[str, float]:
        return self.now.scores

    @property
    def classes(self) -> tuple[str, ...]:
        """Empty for regression."""
        return self.start.prepared.dataset.classes

    @property
    def epochs(self) -> int | None:
        """Whole passes over the training rows. None if they have no end, or changed on the way."""
        edits = (step for step, event in self.events if isinstance(event, EditRows))
        if self.training_rows is None or any(0 < step <= self.step for step in edits):
            return None
        return self.now.position // len(self.training_rows.chosen)

    def rows(self, part: Part) -> int:
        return int(self.sizes[part].sum())

    def accuracy(self, part: Part = Part.TRAIN) -> float | None:
        if self.confusion is None or not self.rows(part):
            return None
        return int(self.confusion[part].trace()) / self.rows(part)

    @property
    def baseline(self) -> float | None:
        """The training accuracy of always guessing the largest class."""
        sizes = self.sizes[Part.TRAIN]
        return float(sizes.max() / sizes.sum()) if sizes.any() and self.classes else None


@dataclass(frozen=True, eq=False)
class Frame:
    sides: tuple[Side, ...]
    selected: int
    step: int
    head: int
    can_undo: bool
    can_redo: bool

    @property
    def side(self) -> Side:
        return self.sides[self.selected]

    def alone(self) -> "Frame":
        """With only the selected side."""
        return replace(self, sides=(self.side,), selected=0)

    @property
    def comparing(self) -> bool:
        return len(self.sides) > 1


@lru_cache(2)
def _sizes(points: Points, classes: int) -> Ids:
    if not classes:
        return np.bincount(points.parts, minlength=len(Part))[:, None]
    cells = points.parts.astype(np.int32) * classes + points.labels
    return np.bincount(cells, minlength=len(Part) * classes).reshape(-1, classes)


def _confusion(points: Points, predicted: Labels, classes: int) -> Ids:
    """Only the wrong rows are counted afresh, which is what keeps a million points smooth."""
    wrong = np.flatnonzero(predicted != points.labels)
    cells = (points.parts[wrong].astype(np.intp) * classes + points.labels[wrong]) * classes
    flat = np.bincount(cells + predicted[wrong], minlength=len(Part) * classes**2)
    counts = flat.reshape(-1, classes, classes)
    counts[:, range(classes), range(classes)] = _sizes(points, classes) - counts.sum(axis=2)
    return counts


@lru_cache(2)
def _every(points: Points, nth: int) -> Points:
    kept = np.flatnonzero(scrambled(points.ids) * nth < 1)
    return Points(points.inputs[kept], points.labels[kept], points.parts[kept], points.ids[kept])


def _side_of(run: Run, hurried: bool) -> Side:
    points = run.source.points(run.position)
    model = run.learner.model()
    thinned = max(len(points.ids) // max(int(EFFORT[hurried] / model.cost), 1000), 1)
    images = run.experiment.data.images
    classes = len(run.source.classes)
    if thinned > 1 and not images:
        points = _every(points, thinned)
    predicted = points.labels[:0] if images else model.predict(points.inputs)
    return Side(
        start=run.start,
        experiment=run.experiment,
        step=run.step,
        head=run.history.head,
        status=run.status,
        obstacle=obstacle(run),
        remark=remark(run),
        thinned=1 if images else thinned,
        checkpoints=tuple(run.history.checkpoints),
        model_in=run.learner.model,
        model=model,
        explanation=run.learner.explain(),
        code=run.learner.code(),
        points=points,
        predicted=predicted,
        sizes=_sizes(points, classes),
        confusion=_confusion(points, predicted, classes) if classes and not images else None,
        every_row={} if run.source.epoch is None else run.source.scored(0),
        curve=tuple(run.history.curve),
        now=run.last_reading() if images and hurried else run.reading(),
        planned=run.learner.planned,
        events=tuple(run.history.events),
        edits=run.edits,
        snapping=run.snapping,
    )


def frame_of(session: Session, hurried: bool = False) -> Frame:
    sides = tuple(_side_of(run, hurried) for run in session.runs)
    stack = session.stack
    return Frame(
        sides,
        session.side,
        session.step,
        session.run.history.head,
        bool(stack.past),
        bool(stack.future),
    )
