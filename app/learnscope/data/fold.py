"""Cross-validation: the training rows again, with a different share of them held out each time."""

from collections.abc import Mapping

import numpy as np

from learnscope.base.arrays import Index
from learnscope.data.prepared import Part
from learnscope.data.randomness import Purpose, random_for
from learnscope.data.source import Points, Rows, Source


class Fold(Source):
    """Trains on some of another source's training rows, and validates on the others."""

    def __init__(self, whole: Source, held_out: Index, seed: int, shuffled: bool) -> None:
        self.encoder = whole.encoder
        self.classes = whole.classes
        self.image = whole.image
        self._typed = {}
        self._whole = whole
        self._seed = seed
        self._shuffled = shuffled
        rows = whole.scored(0)[Part.TRAIN]
        self._train = rows._replace(chosen=rows.chosen[~np.isin(rows.chosen, held_out)])
        self.held_out = rows._replace(chosen=held_out)
        self.epoch: int = len(self._train.chosen)

    def _upcoming(self, position: int) -> Rows:
        passes, offset = divmod(position, self.epoch)
        order = self._train.chosen
        if self._shuffled:
            order = random_for(self._seed, Purpose.ORDER, passes).permutation(order)
        return self._train._replace(chosen=order[offset:])

    def points(self, position: int) -> Points:
        return self._whole.points(position)

    def scored(self, position: int, limit: int | None = None) -> Mapping[Part, Rows]:
        return {Part.TRAIN: self._train, Part.VALIDATION: self.held_out}


def deal(rows: Rows, hands: int, seed: int) -> list[Index]:
    """Deal rows out like cards sorted by label, so that each hand has its share of every class."""
    shuffled = random_for(seed, Purpose.SPLIT, 1).permutation(rows.chosen)
    by_label = shuffled[np.argsort(rows.labels[shuffled], kind="stable")]
    return [by_label[hand::hands] for hand in range(hands)]
