"""What every learner can do. Runs, the window and the command line know no more than this."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, IntEnum
from typing import Generic, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from learnscope.base.arrays import Floats, Targets
from learnscope.base.settings import Settings
from learnscope.data.source import Rows, Source
from learnscope.models.explanation import Explanation
from learnscope.models.model import Model
from learnscope.models.scoring import scores_of

Snapshot = Mapping[str, NDArray[np.generic]]
"""A learner's whole state as named arrays, which are never changed afterwards.

Snapshots may share arrays, which are then kept and saved only once. Names hold no slash.
"""


class Until(IntEnum):
    """What may end an `advance` before its last step. Each includes the one before."""

    LIMIT = 0
    DONE = 1
    MISTAKE = 2


class Stop(Enum):
    LIMIT = "took every step asked for"
    DONE = "has nothing left to learn"
    MISTAKE = "just made a mistake"
    DIVERGED = "would leave the finite numbers on its next step"
    WAITING = "has no data to learn from"


def sample_limit(epoch: int | None, most: int = 2_000_000) -> int:
    """10,000 samples of a stream. Else 1,000 passes, cut to `most`, but never under 5 passes."""
    if epoch is None:
        return 10_000
    return epoch * min(max(most // max(epoch, 1), 5), 1000)


class Forecast(NamedTuple):
    """How long a learner has found that it should train, at its present settings."""

    passes: int
    reason: str
    """A sentence."""


Code = Sequence[Callable[..., object]]
"""Functions, as the Code button shows them."""


@dataclass(frozen=True)
class LearnerEvent:
    """Something that the user does to a learner between two steps, such as typing its weights.

    A subclass is a frozen dataclass with a last field such as `type: Literal["split"] = "split"`,
    which names it in a saved run.
    """


class NoSettings(Settings):
    """For a learner that has no rate, batches or order."""


class ModelSettings(Settings):
    @property
    def has_bias(self) -> bool:
        """Whether the model could undo a shift of its inputs."""
        return True


M = TypeVar("M", bound=ModelSettings)
T = TypeVar("T", bound=Settings)


class Learner(ABC, Generic[M, T]):
    """Advances in steps. `advance(n)` equals n times `advance(1)`, bit for bit.

    M and T are the classes of its `model.*` and `training.*` settings.
    """

    steps_per_reading = 1
    """How many steps cost as much as scoring a point of its curves: a power of two."""
    failure: BaseException | None = None
    """What the user's own code raised, if that is why it last stopped."""
    forecast: Forecast | None = None
    """What `look_ahead` has found. It is no part of a snapshot, since no step depends on it."""

    @abstractmethod
    def __init__(self, model: M, training: T, source: Source, seed: int) -> None: ...

    @property
    @abstractmethod
    def steps(self) -> int: ...

    @property
    def position(self) -> int:
        """How many samples it has seen."""
        return self.steps

    @property
    def planned(self) -> int | None:
        """How many samples its settings mean it to see, if they say."""
        return None

    def look_ahead(self, steps: int | None = None) -> bool:
        """Do a little of the work of making a `forecast`, for a learner that makes one.

        False once there is none left to do, or it is sure to go on beyond this many more steps.
        """
        return False

    def steps_within(self, samples: int) -> int:
        """How many whole steps, at the present settings, use at most this many more samples."""
        return samples

    @property
    def done(self) -> bool:
        """Whether there is nothing left to learn."""
        return False

    @property
    def is_able(self) -> bool:
        """Whether it has all that it needs to take a step, data aside."""
        return True

    def obstacle(self) -> str | None:
        """Why it is not able to go on, or has failed, where it knows better than the run."""
        return None

    @abstractmethod
    def advance(self, steps: int, until: Until) -> tuple[int, Stop]:
        """The steps taken, and why no more were.

        After DIVERGED only `steps` can be trusted: restore a snapshot and advance to there.
        """

    @abstractmethod
    def configure(self, model: M, training: T, source: Source) -> None:
        """Carry on from the present state with other live settings or data."""

    def apply(self, event: LearnerEvent) -> None:
        """Take one of the events that its `Kind` lists, or raise `InputError` and stay as is."""
        raise NotImplementedError

    @abstractmethod
    def model(self, snapshot: Snapshot | None = None) -> Model:
        """The present model, or the one in a snapshot."""

    def measure(self, rows: Rows) -> dict[str, float]:
        """Scores by name: `accuracy` for classes, and `loss` if it has one."""
        return scores_of(self.predict(rows.inputs[rows.chosen]), rows.labels[rows.chosen])

    def recall(self, count: int) -> Sequence[Explanation] | None:
        """The last few steps, from a learner whose state still holds them all. Else None."""
        return None

    def gauges(self) -> dict[str, float]:
        """Readings of its own state that deserve a curve."""
        return {}

    def remark(self, curve: Sequence[Mapping[str, float]]) -> str | None:
        """Why it is not getting anywhere, judging by the curves so far."""
        return None

    @abstractmethod
    def explain(self) -> Explanation | None:
        """The last step, if the present state came from one."""

    def code(self) -> Code:
        """The functions that hold the mathematics of a step: the very ones that run."""
        return (self.advance,)

    def summary(self) -> dict[str, object]:
        """Facts particular to this kind of learner, fit for JSON."""
        return {}

    def outline(self) -> dict[str, object]:
        """The summary, without any part that takes long to work out."""
        return self.summary()

    @abstractmethod
    def snapshot(self) -> Snapshot: ...

    @abstractmethod
    def restore(self, snapshot: Snapshot) -> None: ...

    def is_at(self, snapshot: Snapshot) -> bool:
        """Whether a replay has arrived at this state."""
        mine = self.snapshot()
        return mine.keys() == snapshot.keys() and all(
            array is snapshot[name] or self._same(array, snapshot[name])
            for name, array in mine.items()
        )

    @staticmethod
    def _same(mine: NDArray[np.generic], theirs: NDArray[np.generic]) -> bool:
        return mine.tobytes() == theirs.tobytes()

    def accepts(self, snapshot: Snapshot) -> bool:
        """Whether a snapshot from a file is safe to restore. Compiled code trusts its indices."""
        mine, theirs = (
            {n: (a.shape, a.dtype) for n, a in s.items()} for s in (self.snapshot(), snapshot)
        )
        return mine == theirs

    def predict(self, inputs: Floats) -> Targets:
        return self.model().predict(inputs)
