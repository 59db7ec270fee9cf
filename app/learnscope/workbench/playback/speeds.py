"""How fast a run can be played."""

from typing import NamedTuple

from learnscope.base.words import counted
from learnscope.models.kind import UNLIMITED


class Speed(NamedTuple):
    steps: int
    per_frame: bool
    """Otherwise per second."""

    def describe(self, unit: str) -> str:
        if self.steps == UNLIMITED:
            return "Full speed"
        return f"{counted(self.steps, unit)} / {'frame' if self.per_frame else 'second'}"


SPEEDS = (
    *(Speed(steps, per_frame=False) for steps in (1, 3, 10, 30)),
    *(Speed(steps, per_frame=True) for steps in (1, 3, 10, 100, 1000, 10_000, UNLIMITED)),
)
DEFAULT_SPEED = SPEEDS.index(Speed(1, per_frame=True))


def nearest_speed(wanted: Speed) -> int:
    """The place in `SPEEDS` of one that a learner asks for, which need not be among them."""
    alike = [speed for speed in SPEEDS if speed.per_frame == wanted.per_frame]
    return SPEEDS.index(min(alike, key=lambda speed: abs(speed.steps - wanted.steps)))
