"""How much more memory this process can take: the least that any of its limits allows."""

import ctypes
import os
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

LEFT_FOR_OTHERS = 0.05
"""The share of the machine's memory that is not ours to take."""


def free_bytes() -> int:
    return max(min(_headrooms(), default=sys.maxsize), 0)


if sys.platform == "win32":

    def _headrooms() -> Iterator[int]:
        status = (ctypes.c_uint64 * 8)()  # a MEMORYSTATUSEX, which starts with its own length
        status[0] = ctypes.sizeof(status)
        if ctypes.windll.kernel32.GlobalMemoryStatusEx(status):
            _, total, free, _, free_to_commit, *_ = status
            yield int(free - LEFT_FOR_OTHERS * total)
            yield free_to_commit

elif sys.platform == "darwin":

    def _headrooms() -> Iterator[int]:
        """A Mac has no containers, and does not enforce `ulimit -v`."""
        percent, size = ctypes.c_int(), ctypes.c_size_t(ctypes.sizeof(ctypes.c_int))
        name, system = b"kern.memorystatus_level", ctypes.CDLL(None)
        if not system.sysctlbyname(name, ctypes.byref(percent), ctypes.byref(size), None, None):
            total = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
            yield int(total * (percent.value / 100 - LEFT_FOR_OTHERS))

else:
    import resource

    PROC, CGROUPS = Path("/proc"), Path("/sys/fs/cgroup")

    def _headrooms() -> Iterator[int]:
        for limits in (_of_machine, _of_process, _of_container):
            with suppress(OSError, KeyError):  # a sandbox may hide any of them
                yield from limits()

    def _amounts(path: Path) -> dict[str, int]:
        """In bytes, from lines such as `MemTotal: 16 kB` and `inactive_file 4096`."""
        lines = re.findall(r"^(\w+):?\s+(\d+)( kB)?$", path.read_text("latin-1"), re.MULTILINE)
        return {name: int(number) * (1024 if unit else 1) for name, number, unit in lines}

    def _of_machine() -> Iterator[int]:
        machine = _amounts(PROC / "meminfo")
        yield int(machine["MemAvailable"] - LEFT_FOR_OTHERS * machine["MemTotal"])

    def _of_process() -> Iterator[int]:
        """What `ulimit -v` and `ulimit -d` leave."""
        for limit, used in ((resource.RLIMIT_AS, "VmSize"), (resource.RLIMIT_DATA, "VmData")):
            cap, _ = resource.getrlimit(limit)
            if cap != resource.RLIM_INFINITY:
                yield cap - _amounts(PROC / "self/status")[used]

    def _of_container() -> Iterator[int]:
        """What its control groups leave, of version 2 or 1. Cached files count as free."""
        for line in (PROC / "self/cgroup").read_text().splitlines():
            _, controller, group = line.split(":", 2)
            if controller == "":
                limit, usage, prefix = "memory.max", "memory.current", ""
            elif controller == "memory":
                limit, usage, prefix = "memory.limit_in_bytes", "memory.usage_in_bytes", "total_"
            else:
                continue
            own = Path(group.lstrip("/"))
            for folder in (CGROUPS / controller / above for above in (own, *own.parents)):
                with suppress(FileNotFoundError, ValueError):  # no limit, or the word "max"
                    room = int((folder / limit).read_text()) - int((folder / usage).read_text())
                    held = _amounts(folder / "memory.stat")
                    cached = (
                        held.get(f"{prefix}{kind}_file", 0) for kind in ("active", "inactive")
                    )
                    yield room + sum(cached)
