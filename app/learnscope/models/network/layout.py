"""All that differs between a small network and one for images, once it is built."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from learnscope.base.arrays import Reals
from learnscope.models.explanation import Explanation
from learnscope.models.learner import Snapshot
from learnscope.models.network.hyperparameters import Hyperparameters
from learnscope.models.network.kernels.batches import Batch
from learnscope.models.network.kernels.operations import Workspace
from learnscope.models.network.shape import Shape

EXPLAINED = 16
"""How many samples of the last batch are kept for the step card."""


class Counts(NamedTuple):
    """How far a network has come. A snapshot holds them in this order."""

    steps: int = 0
    position: int = 0
    """Samples seen."""
    schedule_from: int = 0
    optimiser_from: int = 0
    """The steps at which those two were chosen."""
    last_batch: int = 0
    """Its size, or 0 unless the present weights came from a step."""


class StepRecorder(ABC):
    """Keeps enough of a network's last step to explain it."""

    @abstractmethod
    def __init__(self, shape: Shape, state: Reals, columns: int, key: np.uint64) -> None:
        """`state` is the network's own, and `columns` the width of its data."""

    @abstractmethod
    def record(
        self, network: Workspace, settings: Hyperparameters, batch: Batch, rate: float
    ) -> None:
        """A step has just been taken. The batch has no rows if it diverged."""

    @abstractmethod
    def explain(self, shape: Shape, counts: Counts) -> Explanation: ...

    @abstractmethod
    def arrays(self) -> Snapshot:
        """Its part of a snapshot, not yet copied."""

    @abstractmethod
    def restore(self, snapshot: Snapshot) -> None: ...

    @abstractmethod
    def accepts(self, snapshot: Snapshot, counts: Counts) -> bool:
        """Whether it could explain these arrays, which have the right shapes."""


class Layout(NamedTuple):
    new_state: Callable[[int, int], Reals]
    """Zeros of at least (rows, weights)."""
    saved_state: Callable[[Reals], dict[str, Reals]]
    """The views of the state that a snapshot holds, by name."""
    workspaces: Callable[[Shape, Reals, int], Sequence[Workspace]]
    """One for each thread, given the weights and the number of samples."""
    largest_shard: int
    """The most samples that a thread takes at a time."""
    recorder: type[StepRecorder]
