"""How the learning rate falls over time, and the settings that every stepwise learner shares."""

import math
from typing import Annotated, Literal, get_args

from pydantic import Field

from learnscope.base.compiler import inlined
from learnscope.base.settings import Setting, Settings

Schedule = Literal["constant", "step", "inverse", "cosine"]
SCHEDULES: tuple[Schedule, ...] = get_args(Schedule)
AnySchedule = Literal[Schedule, "one-cycle"]
ALL_SCHEDULES: tuple[AnySchedule, ...] = get_args(AnySchedule)
CONSTANT, STEP, INVERSE, COSINE, ONE_CYCLE = range(5)
"""ONE_CYCLE spans a whole run, so it is only for learners that plan their length."""


@inlined
def scheduled_rate(rate: float, schedule: int, t: int, period: int) -> float:
    """The rate `t` steps after the schedule was chosen."""
    if schedule == STEP:
        return rate * math.pow(0.5, float(math.floor(t / period)))
    if schedule == INVERSE:
        return rate / (1 + t / period)
    if schedule == COSINE:
        return rate * (0.01 + 0.99 * (1 + math.cos(math.pi * min(t / (5 * period), 1.0))) / 2)
    if schedule == ONE_CYCLE:  # up for a fifth of the period, then down to nearly nothing
        share = (t + 0.5) / period
        return rate * max(min(share / 0.2, (1 - share) / 0.8), 0.001)
    return rate


class RateSettings(Settings):
    learning_rate: Annotated[
        float,
        Field(gt=0),
        Setting(
            "Learning rate",
            "How far one step moves the weights.",
            live=True,
            slider=(0.0001, 10),
            logarithmic=True,
            default="`0.01`; for a network, `0.05` on images and by size on tables",
        ),
    ] = 0.01
    schedule: Annotated[
        Schedule,
        Setting(
            "Schedule",
            "How the rate falls, t steps after the schedule is chosen. Step halves it every "
            "period T; inverse is rate / (1 + t/T); cosine falls to 1% at 5T and stays.",
            live=True,
            names={name: name.capitalize() for name in SCHEDULES},
        ),
    ] = "constant"
    period: Annotated[
        int,
        Field(ge=1, le=10**12),
        Setting(
            "Period",
            "The schedule's period T, in steps.",
            live=True,
            slider=(10, 100_000),
            logarithmic=True,
        ),
    ] = 1000
    order: Annotated[
        Literal["given", "shuffled"],
        Setting(
            "Order",
            "Visit the training rows as they stand, or shuffled afresh on each pass.",
            names={"given": "Given", "shuffled": "Shuffled"},
            default="`shuffled`; `given` for textbook data",
        ),
    ] = "shuffled"
