"""Scoring a model on held-out images, in the background: its confusions and its worst mistakes."""

from dataclasses import dataclass

import numpy as np

from learnscope.base.arrays import Floats, Ids, Labels
from learnscope.data.prepared import Part
from learnscope.workbench.context import Context
from learnscope.workbench.images.focus import held_out, score_images

WHILE_TRAINING = 1000
"""Images. Scoring them all would take as much time as the training."""
CHUNK = 500
EVERY_SECONDS = 0.7


@dataclass(frozen=True, eq=False)
class Evaluation:
    start: object
    part: Part
    whole: bool
    """Whether every image of the part was marked."""
    rows: Ids
    """The worst first: by how far the true class fell short of the best."""
    labels: Labels
    guesses: Labels
    confusion: Ids

    @property
    def accuracy(self) -> float:
        return float(self.confusion.trace() / len(self.rows))

    def places(self, cell: tuple[int, int] | None) -> Ids:
        """Of one cell of the confusion matrix, or else of every mistake."""
        if cell is None:
            return np.flatnonzero(self.labels != self.guesses)
        return np.flatnonzero((self.labels == cell[0]) & (self.guesses == cell[1]))


def evaluation_of(context: Context, slot: int) -> Evaluation | None:
    """The newest of one side, which may be a moment old."""
    side = context.frame.sides[slot]
    part = held_out(context.frame.side, context.display.image_focus.part)
    background = context.background
    playing = context.player.playing
    topic = ("evaluation", slot)
    prepared = side.start.prepared
    classes = len(side.classes)
    version = background.paced(topic, side.version, EVERY_SECONDS if playing else 0)
    key = side.start, part, playing, version
    every = prepared.rows[part]
    count = min(WHILE_TRAINING, len(every)) if playing else len(every)

    def evaluate() -> Evaluation | None:
        rows = every[np.arange(count, dtype=np.int64) * len(every) // count].astype(np.int64)
        labels = side.points.labels[rows]
        guesses = np.empty(count, np.int32)
        shortfall: Floats = np.empty(count)
        for start in range(0, count, CHUNK):
            background.give_way()
            if not (playing or background.wants(topic, key)):
                return background.peek(topic)  # type: ignore[no-any-return]
            some = slice(start, start + CHUNK)
            guesses[some], scores, _ = score_images(side, prepared.dataset.values[rows[some]])
            shortfall[some] = scores.max(axis=1) - scores[np.arange(len(scores)), labels[some]]
        order = np.argsort(-shortfall, kind="stable")
        confusion = np.bincount(labels * classes + guesses, minlength=classes**2)
        return Evaluation(
            start=side.start,
            part=part,
            whole=count == len(every),
            rows=rows[order],
            labels=labels[order],
            guesses=guesses[order],
            confusion=confusion.reshape(classes, classes),
        )

    found = background.latest(topic, key, evaluate) if count else None
    return found if found and found.start is side.start and found.part == part else None
