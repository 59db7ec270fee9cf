"""How much more memory this process can take: the least that any of its limits allows."""

import ctypes
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from learnscope.base.precompiled import IN_BROWSER

LEFT_FOR_OTHERS = 0.05
"""The share of the machine's memory that is not ours to take."""
PROC = Path("/proc")
CGROUPS = Path("/sys/fs/cgroup")
TAB_BYTES = 1536 * 2**20
"""What a page allows itself. A browser tells no tab its limit, and closes one that passes it."""


class _HeapReport(ctypes.Structure):
    """C's `struct mallinfo`."""

    _fields_ = (
        ("before", ctypes.c_size_t * 7),
        ("in_use", ctypes.c_size_t),
        ("after", ctypes.c_size_t * 2),
    )


def free_bytes() -> int:
    return max(_left_in_tab() if IN_BROWSER else _left_on_machine(), 0)


def require_room(needed: int) -> None:
    """Before work that would take a tab down with it. A desktop can swap, so there it is tried."""
    if IN_BROWSER and needed > free_bytes():
        raise MemoryError


def _left_in_tab() -> int:
    report = ctypes.CDLL(None).mallinfo
    report.argtypes = []
    report.restype = _HeapReport
    return TAB_BYTES - int(report().in_use)


def _left_on_machine() -> int:
    import psutil  # a page has none

    machine = psutil.virtual_memory()
    limits = [int(machine.available - LEFT_FOR_OTHERS * machine.total)]
    if sys.platform == "linux":  # the only system that enforces the others
        limits += _left_by_ulimit()
        with suppress(OSError):  # a sandbox may hide them
            limits += _left_by_container()
    return min(limits)


def _left_by_ulimit() -> Iterator[int]:
    import psutil

    process = psutil.Process()
    used = process.memory_info()
    for limit, taken in ((psutil.RLIMIT_AS, used.vms), (psutil.RLIMIT_DATA, used.data)):
        cap, _ = process.rlimit(limit)
        if cap != psutil.RLIM_INFINITY:
            yield cap - taken


def _left_by_container() -> Iterator[int]:
    """What its control groups leave, of version 2 or 1. Cached files count as free."""
    for line in (PROC / "self/cgroup").read_text().splitlines():
        _, controller, group = line.split(":", 2)
        if controller == "":
            limit = "memory.max"
            usage = "memory.current"
            prefix = ""
        elif controller == "memory":
            limit = "memory.limit_in_bytes"
            usage = "memory.usage_in_bytes"
            prefix = "total_"
        else:
            continue
        own = Path(group.lstrip("/"))
        for folder in (CGROUPS / controller / above for above in (own, *own.parents)):
            with suppress(FileNotFoundError, ValueError):  # no limit, or the word "max"
                room = int((folder / limit).read_text()) - int((folder / usage).read_text())
                held = dict(map(str.split, (folder / "memory.stat").read_text().splitlines()))
                cached = [held.get(f"{prefix}{kind}_file", 0) for kind in ("active", "inactive")]
                yield room + sum(map(int, cached))
