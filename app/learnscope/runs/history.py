"""What a run remembers of its past, in bounded memory however long it goes on.

Checkpoints and curve points are taken every `stride` steps. Whenever there would be too many, the
stride doubles and every other one is dropped.
"""

from __future__ import annotations

from bisect import bisect_right
from dataclasses import dataclass, field, replace
from operator import itemgetter
from typing import NamedTuple

from learnscope.models.learner import Snapshot
from learnscope.runs.events import Dated

CURVE_POINTS = 512
FIRST_STEPS = 128
"""A small model keeps every checkpoint of these, when its weights move fastest."""
CHECKPOINT_BYTES = 64 * 2**20
WAYPOINTS = (4096, 256, 16)
"""How many steps short of its goal a costly replay leaves extra checkpoints."""

_step_of = itemgetter(0)


class Checkpoint(NamedTuple):
    step: int
    events: int
    """How many of the run's events had been applied."""
    position: int
    snapshot: Snapshot


class CurvePoint(NamedTuple):
    step: int
    position: int
    scores: dict[str, float]


def stride_for(steps: int, capacity: int = CURVE_POINTS) -> int:
    """The smallest power of two that spans `steps` with at most `capacity` marks."""
    return 1 << (max(steps - 1, 0) // capacity).bit_length()


def next_mark(step: int, advance: int, cost: int) -> int:
    """The step of the next curve point, during an advance of so many steps.

    `cost` is how many steps take as long as scoring one point.
    """
    # A long advance need not take marks that it would soon thin out.
    stride = stride_for(max(step + 1, min(8 * advance, 512 * step + 2**22)))
    if cost > 1:
        # Costly points come seldom. But a short advance is being watched, so its first come sooner.
        watched = max(stride_for(step + 1, 64), min(stride_for(step + 1, 2), cost))
        stride = max(stride, 16 * cost if advance > 32 * cost else min(watched, 16 * cost))
    return step - step % stride + stride


@dataclass
class History:
    checkpoints: list[Checkpoint]
    curve: list[CurvePoint]
    events: list[Dated] = field(default_factory=list)
    head: int = 0
    """The furthest step reached."""
    inherited: int = 0
    """Steps up to here were read from a file, so this machine may not replay them exactly."""

    def __post_init__(self) -> None:
        self._thinned_for = self.snapshot_bytes = 0
        self._waypoints: list[Checkpoint] = []
        self._weigh()

    def _weigh(self) -> None:
        """By what the last checkpoint does not share with the one before: a model may grow."""
        *earlier, last = self.checkpoints[-2:]
        shared = {id(array) for kept in earlier for array in kept.snapshot.values()}
        size = sum(array.nbytes for array in last.snapshot.values() if id(array) not in shared)
        self.snapshot_bytes = max(self.snapshot_bytes, size, 1)
        self._capacity = min(max(CHECKPOINT_BYTES // self.snapshot_bytes, 2), CURVE_POINTS)

    def copy(self) -> History:
        """Cheap, since the entries themselves never change."""
        checkpoints = self.checkpoints[:]
        curve = self.curve[:]
        events = self.events[:]
        return replace(self, checkpoints=checkpoints, curve=curve, events=events)

    def wants_checkpoint(self, step: int) -> bool:
        return step % stride_for(step, self._capacity) == 0

    def add(self, point: CurvePoint, checkpoint: Checkpoint | None) -> None:
        self.curve.append(point)
        if checkpoint:
            self.checkpoints.append(checkpoint)
            if len(self.checkpoints) % 4 == 0:
                self._weigh()
        stride = stride_for(point.step)
        early = FIRST_STEPS if self._capacity == CURVE_POINTS else 0
        if stride != self._thinned_for or len(self.checkpoints) > self._capacity + early + 2:
            self._thinned_for = stride
            self.curve = [point for point in self.curve if point.step % stride == 0]
            stride = stride_for(point.step, self._capacity)
            self.checkpoints = [
                kept
                for kept in self.checkpoints
                if kept.step % stride == 0 or kept.step < early or kept.step == self.inherited
            ]

    def pin(self, checkpoint: Checkpoint) -> None:
        """Keep the state at the head, in place of an earlier one kept only for that reason."""
        last = self.checkpoints[-1]
        stray = not self.wants_checkpoint(last.step) and last.step != self.inherited
        if last.step == checkpoint.step or stray:
            self.checkpoints.pop()
        self.checkpoints.append(checkpoint)

    def cut(self, step: int) -> None:
        """Forget everything after this step."""
        for entries in (self.checkpoints, self.curve, self.events):
            del entries[bisect_right(entries, step, key=_step_of) :]
        self._waypoints = []
        self.head = step
        self.inherited = min(self.inherited, step)

    def at_or_before(self, step: int) -> Checkpoint:
        return self.checkpoints[bisect_right(self.checkpoints, step, key=_step_of) - 1]

    def leave_waypoint(self, checkpoint: Checkpoint) -> None:
        """Kept for a while in memory only, and not beyond any change to the past."""
        self._waypoints = [checkpoint, *self._waypoints[: len(WAYPOINTS)]]

    def nearest(self, step: int) -> Checkpoint:
        """As `at_or_before`, but waypoints count too."""
        passed = (waypoint for waypoint in self._waypoints if waypoint.step <= step)
        return max(self.at_or_before(step), *passed, self.checkpoints[0], key=_step_of)

    def before_position(self, position: int) -> Checkpoint:
        """The last one that had seen at most this many samples."""
        return self.checkpoints[bisect_right(self.checkpoints, position, key=itemgetter(2)) - 1]

    def after(self, step: int) -> Checkpoint:
        """The next checkpoint. In the past there always is one, since the head is pinned."""
        return self.checkpoints[bisect_right(self.checkpoints, step, key=_step_of)]
