"""Frames: everything that the window shows of the runs at one step, frozen.

The thread that trains builds them; the thread that draws reads nothing else.
"""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from learnscope.base.arrays import Ids, Labels
from learnscope.data.prepared import Part
from learnscope.data.source import Points, Rows
from learnscope.models.learner import Explanation, Model
from learnscope.runs.events import Dated
from learnscope.runs.experiment import Experiment
from learnscope.runs.history import CurvePoint
from learnscope.runs.report import obstacle
from learnscope.runs.run import CURVE_ROWS, Run, Status
from learnscope.runs.start import Start
from learnscope.workbench.session import Session

TRAIL_LENGTH, TRAIL_SPACING = 10, 24


@dataclass(frozen=True, eq=False)
class Side:
    """One run."""

    start: Start
    experiment: Experiment
    step: int
    status: Status
    obstacle: str | None
    model: Model
    trail: tuple[Model, ...]
    """Earlier models, newest first."""
    explanation: Explanation | None
    points: Points
    predicted: Labels
    confusion: Ids
    """Counts of the points, by [part, true class, predicted class]."""
    training_rows: Rows | None
    """None for a stream, or if there are none."""
    curve: tuple[CurvePoint, ...]
    scores: dict[str, float]
    """The curves' values at this step."""
    events: tuple[Dated, ...]
    snapping: bool

    def rows(self, part: Part) -> int:
        return int(self.confusion[part].sum())

    def accuracy(self, part: Part = Part.TRAIN) -> float | None:
        return int(self.confusion[part].trace()) / self.rows(part) if self.rows(part) else None

    @property
    def baseline(self) -> float | None:
        """The training accuracy of always guessing the largest class."""
        sizes = self.confusion[Part.TRAIN].sum(axis=1)
        return float(sizes.max() / sizes.sum()) if sizes.any() else None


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

    @property
    def comparing(self) -> bool:
        return len(self.sides) > 1


@lru_cache(2)
def _sizes(points: Points, classes: int) -> Ids:
    cells = points.parts.astype(np.int32) * classes + points.labels
    return np.bincount(cells, minlength=len(Part) * classes).reshape(-1, classes)


def _confusion(points: Points, predicted: Labels, classes: int) -> Ids:
    """Only the wrong rows are counted afresh, which is what keeps a million points smooth."""
    wrong = np.flatnonzero(predicted != points.labels)
    cells = (points.parts[wrong].astype(np.intp) * classes + points.labels[wrong]) * classes
    counts = np.bincount(cells + predicted[wrong], minlength=len(Part) * classes**2)
    counts = counts.reshape(-1, classes, classes)
    counts[:, range(classes), range(classes)] = _sizes(points, classes) - counts.sum(axis=2)
    return counts


def _side_of(run: Run) -> Side:
    points, model = run.source.points(run.step), run.learner.model()
    predicted, classes = model.predict(points.inputs), len(run.source.classes)
    newest = run.step - run.step % TRAIL_SPACING
    steps = range(newest, max(newest - TRAIL_LENGTH * TRAIL_SPACING, -1), -TRAIL_SPACING)
    earlier = {kept.step: kept.snapshot for kept in map(run.history.at_or_before, steps)}
    return Side(
        start=run.start,
        experiment=run.experiment,
        step=run.step,
        status=run.status,
        obstacle=obstacle(run),
        model=model,
        trail=tuple(map(run.learner.model, earlier.values())),
        explanation=run.learner.explain(),
        points=points,
        predicted=predicted,
        confusion=_confusion(points, predicted, classes),
        training_rows=run.source.scored(run.step)[Part.TRAIN] if run.source.epoch else None,
        curve=tuple(run.history.curve),
        scores=run.scores(CURVE_ROWS),
        events=tuple(run.history.events),
        snapping=run.snapping,
    )


def frame_of(session: Session) -> Frame:
    sides = tuple(map(_side_of, session.runs))
    return Frame(
        sides, session.side, session.step, session.head, session.can_undo, session.can_redo
    )
