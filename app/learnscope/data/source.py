"""What a learner asks of its data. `FixedSet` and `Stream` are the two answers."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from learnscope.base.arrays import Bytes, Floats, Ids, Index, Labels, Targets
from learnscope.data.edits import Row, as_values
from learnscope.data.prepared import Part, Prepared
from learnscope.data.randomness import Purpose, random_for

BLOCK = 16_384
"""Samples are handed out in blocks of about this many, each made from the seed alone."""


class Rows(NamedTuple):
    """Some rows, without copying them: `inputs[chosen]` and `labels[chosen]`."""

    inputs: Floats
    labels: Targets
    chosen: Index


@dataclass(frozen=True, eq=False)
class Points:
    """Every row to show at some step."""

    inputs: Floats
    labels: Targets
    parts: Bytes
    ids: Ids


def all_rows(inputs: Floats, labels: Targets) -> Rows:
    return Rows(inputs, labels, np.arange(len(labels), dtype=np.uint32))


def mislabel(labels: Labels, classes: int, share: float, seed: int, block: int = 0) -> Labels:
    """Give a share of the rows another class. Raising the share only ever adds to those rows."""
    if share == 0 or classes < 2:
        return labels
    chance, pick = random_for(seed, Purpose.LABEL_NOISE, block).random((len(labels), 2)).T
    another = (labels + 1 + (pick * (classes - 1)).astype(np.int32)) % classes
    return np.where(chance < share, another, labels).astype(np.int32)


class Source(ABC):
    """An immutable view of the data. Any change to it makes a new source."""

    epoch: int | None
    """How many training rows there are. None for a stream, which never repeats."""

    def __init__(self, prepared: Prepared, typed: Mapping[int, Row]) -> None:
        self.encoder = prepared.encoder
        self.classes = prepared.dataset.classes
        self.image = prepared.dataset.image
        self._typed = {
            position: all_rows(
                self.encoder.encode(as_values([row], self.encoder.columns)),
                np.array([row.label], prepared.dataset.labels.dtype),
            )
            for position, row in typed.items()
        }

    def upcoming(self, position: int) -> Rows:
        """The samples from this position on: at least one, and as many as are to hand."""
        return self._typed.get(position) or self._upcoming(position)

    def reordered(self, seed: int) -> Self:
        """The same rows, shuffled as that seed would shuffle them."""
        return self

    def ready(self, position: int) -> bool:
        """Whether there is anything to learn from."""
        return len(self.classes) != 1 and (self.epoch != 0 or position in self._typed)

    @abstractmethod
    def _upcoming(self, position: int) -> Rows: ...

    @abstractmethod
    def points(self, position: int) -> Points: ...

    @abstractmethod
    def scored(self, position: int, limit: int | None = None) -> Mapping[Part, Rows]:
        """The rows of each part that has any; with a limit, a fixed sample of them."""
