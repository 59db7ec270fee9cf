"""A single tree between two steps, and how a snapshot holds it."""

import math
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np

from learnscope.base.arrays import Bytes, Floats
from learnscope.models.learner import Snapshot
from learnscope.models.trees import pruning
from learnscope.models.trees.nodes import LEAF, Nodes
from learnscope.models.trees.storage.earlier_runs import with_gap_rule
from learnscope.models.trees.storage.packing import unpacked

NONE = -1
"""In a snapshot, no node or no feature."""


class Counts(NamedTuple):
    """The whole numbers of a snapshot, in the order of its array `counts`."""

    steps: int
    next_node: int
    pruned: int
    by_user: int
    chosen_feature: int
    gaps_by_gain: int

    @classmethod
    def of(cls, snapshot: Snapshot) -> "Counts":
        return cls(*upgraded(snapshot)["counts"].tolist())


class Choice(NamedTuple):
    """The split that the user wants next."""

    feature: int
    threshold: float


NO_CHOICE = Choice(NONE, math.nan)


@dataclass(frozen=True, eq=False)
class Stage:
    """The tree between two steps."""

    grown: Bytes
    """Its nodes, packed, as they are before any pruning."""
    next_node: int | None
    cuts: Floats = field(default_factory=lambda: pruning.NO_CUTS)
    """Once it is fully grown, all the pruning that is to be done."""
    pruned: int = 0
    by_user: bool = False
    """Whether the user chose the last split."""
    choice: Choice = NO_CHOICE

    @property
    def nodes(self) -> Nodes:
        return unpacked(self.grown)

    @cached_property
    def splits(self) -> int:
        return int(np.count_nonzero(self.nodes["feature"] != LEAF))

    @classmethod
    def of(cls, snapshot: Snapshot) -> "Stage":
        counts = Counts.of(snapshot)
        return cls(
            grown=np.asarray(snapshot["nodes"], np.uint8),
            next_node=None if counts.next_node == NONE else counts.next_node,
            cuts=np.asarray(snapshot["cuts"], np.float64),
            pruned=counts.pruned,
            by_user=bool(counts.by_user),
            choice=Choice(counts.chosen_feature, float(snapshot["threshold"][0])),
        )


def upgraded(snapshot: Snapshot) -> Snapshot:
    return with_gap_rule(snapshot, "counts", 5)
