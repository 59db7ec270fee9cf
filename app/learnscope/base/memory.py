"""How much more memory this process can take: the least that any of its limits allows."""

import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import psutil

LEFT_FOR_OTHERS = 0.05
"""The share of the machine's memory that is not ours to take."""
PROC = Path("/proc")
CGROUPS = Path("/sys/fs/cgroup")


def free_bytes() -> int:
    machine = psutil.virtual_memory()
    limits = [int(machine.available - LEFT_FOR_OTHERS * machine.total)]
    if sys.platform == "linux":  # the only system that enforces the others
        limits += _left_by_ulimit()
        with suppress(OSError):  # a sandbox may hide them
            limits += _left_by_container()
    return max(min(limits), 0)


def _left_by_ulimit() -> Iterator[int]:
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
