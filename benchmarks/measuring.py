"""Timing two things in turn, and reporting how they compare."""

import statistics
import time
from collections.abc import Callable
from typing import NamedTuple


class Result(NamedTuple):
    work: str
    measured: str
    target: str
    met: bool
    detail: str = ""


def seconds(work: Callable[[], object], clock: Callable[[], float] = time.perf_counter) -> float:
    began = clock()
    work()
    return clock() - began


def duration(length: float) -> str:
    unit, scale = ("s", 1.0) if length >= 1 else ("ms", 1e3) if length >= 1e-3 else ("µs", 1e6)
    return f"{float(f'{length * scale:.3g}'):,g} {unit}"


def race(
    work: str,
    ours: Callable[[], object],
    peer: Callable[[], object],
    target: float,
    rounds: int = 9,
    per: int = 1,
    clock: Callable[[], float] = time.perf_counter,
) -> Result:
    """The ratio of medians. An untimed first round takes care of compiling and caches."""
    ours()
    peer()
    times = [(seconds(ours, clock), seconds(peer, clock)) for _ in range(rounds)]
    mine, theirs = (statistics.median(column) / per for column in zip(*times, strict=True))
    detail = f"{duration(mine)} against {duration(theirs)}"
    return Result(work, f"{theirs / mine:.3g}×", f"{target:g}×", theirs / mine >= target, detail)


def budget(work: str, length: float, limit: float, detail: str = "") -> Result:
    return Result(work, duration(length), duration(limit), length <= limit, detail)
