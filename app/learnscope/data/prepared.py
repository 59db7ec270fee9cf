"""A dataset made ready for learning: split into parts, then encoded. Fixed until a restart."""

from __future__ import annotations

from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from learnscope.base.arrays import Bytes, Floats, Index, Labels
from learnscope.base.words import counted
from learnscope.data.dataset import Dataset
from learnscope.data.encoder import Encoder
from learnscope.data.randomness import Purpose, random_for
from learnscope.data.settings import DataSettings


class Part(IntEnum):
    TRAIN = 0
    VALIDATION = 1
    TEST = 2


def split(labels: Labels, test: float, validation: float, seed: int) -> Bytes:
    """Give each row a `Part`: the same shares of every class, and at least one row to train on."""
    parts = np.zeros(len(labels), np.uint8)
    if test or validation:
        random = random_for(seed, Purpose.SPLIT)
        for label in np.flatnonzero(np.bincount(labels)):
            rows = np.flatnonzero(labels == label)
            held_out = random.permutation(rows)[1:]
            tested = int(len(rows) * test + 0.5)
            validated = int(len(rows) * validation + 0.5)
            parts[held_out[:tested]] = Part.TEST
            parts[held_out[tested : tested + validated]] = Part.VALIDATION
    return parts


def own_split(labels: Labels, test_from: int, validation: float) -> Bytes:
    """Keep a set's own test rows, and validate on the last of each class, whatever the seed."""
    parts = np.full(len(labels), Part.TEST, np.uint8)
    lateness = np.empty(test_from)
    for label in np.unique(labels[:test_from]):
        rows = np.flatnonzero(labels[:test_from] == label)
        lateness[rows] = np.arange(len(rows)) / len(rows)
    kept = max(round(test_from * (1 - validation)), 1)
    parts[:test_from] = Part.VALIDATION
    parts[np.argsort(lateness, kind="stable")[:kept]] = Part.TRAIN
    return parts


def rows_by_part(parts: Bytes) -> dict[Part, Index]:
    return {part: np.flatnonzero(parts == part).astype(np.uint32) for part in Part}


class TableSize(NamedTuple):
    rows: int
    """To train on."""
    inputs: int
    classes: int
    """0 for regression."""

    @property
    def is_tiny(self) -> bool:
        """Like a truth table: an example to follow by hand, in which every row is needed."""
        return self.rows < 30


@dataclass(frozen=True, eq=False)
class Prepared:
    dataset: Dataset
    parts: Bytes
    encoder: Encoder
    inputs: Floats
    rows: dict[Part, Index]
    notes: tuple[str, ...]
    """What was set aside, left out or filled."""

    @property
    def size(self) -> TableSize:
        return TableSize(
            len(self.rows[Part.TRAIN]), len(self.encoder.names), len(self.dataset.classes)
        )

    @classmethod
    def assemble(cls, dataset: Dataset, parts: Bytes, encoder: Encoder) -> Prepared:
        inputs = encoder.encode(dataset.values)
        return cls(
            dataset,
            parts,
            encoder,
            inputs,
            rows_by_part(parts),
            dataset.notes if encoder.raw or dataset.image else notes_on(dataset),
        )


def prepare(
    dataset: Dataset, settings: DataSettings, seed: int, *, centre: bool, raw: bool
) -> Prepared:
    test = settings.test_share_of(len(dataset))
    validation = settings.validation_share
    if settings.streams:
        test = validation = 0
    strata = dataset.labels if dataset.classes else np.zeros(len(dataset), np.int32)
    if dataset.test_from is None:
        parts = split(strata, test, validation, seed)
    else:
        parts = own_split(strata, dataset.test_from, validation)
    train = rows_by_part(parts)[Part.TRAIN]
    encoder = Encoder.fit(
        dataset, train, scale=settings.scale == "standard", centre=centre, raw=raw
    )
    return Prepared.assemble(dataset, parts, encoder)


def notes_on(dataset: Dataset) -> tuple[str, ...]:
    """What was left out in reading it, and what encoding does with its missing cells."""
    _, columns = np.nonzero(np.isnan(dataset.values))
    counts = np.bincount(columns, minlength=len(dataset.columns))
    notes = list(dataset.notes)
    for is_number, remedy in (
        (True, "Missing numbers were filled with the training mean"),
        (False, "Missing categories count as none of the known ones"),
    ):
        found = [
            f"{counted(int(count), 'cell')} in {column.name}"
            for column, count in zip(dataset.columns, counts, strict=True)
            if count and (column.categories is None) == is_number
        ]
        if found:
            more = f" and more in {len(found) - 6} other columns" if len(found) > 6 else ""
            notes.append(f"{remedy}: {', '.join(found[:6])}{more}.")
    return tuple(notes)
