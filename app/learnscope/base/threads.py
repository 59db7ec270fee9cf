"""Several threads inside one compiled loop.

A step of training lasts well under a millisecond, too short to hand out from Python. So every
thread runs the whole loop. At each stage they take numbered tasks from shared `counters` until
none is left, and wait for the last to be finished. A thread that starts late, or never, merely
finds its tasks done by the others.
"""

import ctypes
import os
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import Any

import llvmlite.binding
import numba
import numpy as np

from learnscope.base.arrays import Ids
from learnscope.base.compiler import inlined
from learnscope.base.precompiled import IN_BROWSER

TAKEN, FINISHED, NOTE = range(0, 48, 16)
"""The counters, each on a cache line of its own. NOTE is the loop's to use."""
MOST_THREADS = 16
HAS_THREADS = not IN_BROWSER


def new_counters() -> Ids:
    return np.zeros(48, np.int64)


def thread_count() -> int:
    """Every core that this process may use, unless NUMBA_NUM_THREADS says fewer."""
    if not HAS_THREADS:
        return 1
    return int(min(numba.config.NUMBA_NUM_THREADS, _usable_cores(), MOST_THREADS))


@cache
def _usable_cores() -> int:
    """numba counts the cores that may be run on. joblib also knows a container's quota."""
    import joblib  # slow to import, and the opening sketch has no use for it

    return int(joblib.cpu_count())


@cache
def _pool_of(process: int) -> ThreadPoolExecutor:
    return ThreadPoolExecutor(MOST_THREADS, "threads")


def thread_pool() -> ThreadPoolExecutor:
    return _pool_of(os.getpid())  # a forked process inherits the pool but not its threads


def _atomic(operation: Callable[..., Any]) -> Callable[[Ids, int, int], int]:
    def typed(typing_context: object, counters: object, at: object, value: object) -> Any:
        def generate(context: Any, builder: Any, signature: object, arguments: Any) -> Any:
            start = context.make_array(counters)(context, builder, arguments[0]).data
            return operation(builder, builder.gep(start, [arguments[1]]), arguments[2])

        return numba.int64(counters, numba.int64, numba.int64), generate

    compiled: Callable[[Ids, int, int], int] = numba.extending.intrinsic(typed)
    return compiled


# Each is one indivisible operation, and returns what the entry held before.
_read = _atomic(
    lambda builder, entry, zero: builder.load_atomic(entry, "acquire", 8, typ=zero.type)
)
_add = _atomic(lambda builder, entry, more: builder.atomic_rmw("add", entry, more, "acq_rel"))
_raise_if_still = _atomic(
    lambda builder, entry, seen: builder.extract_value(
        builder.cmpxchg(entry, seen, builder.add(seen, seen.type(1)), "acq_rel", "acquire"), 0
    )
)

if sys.platform == "win32":
    _system_yield = ctypes.windll.kernel32.SwitchToThread
    llvmlite.binding.add_symbol("sched_yield", ctypes.cast(_system_yield, ctypes.c_void_p).value)
_yield_core = numba.types.ExternalFunction("sched_yield", numba.int32())


@inlined
def next_task(counters: Ids, first: int, count: int, finished_one: bool) -> int:
    """One of this stage's `count` tasks, or −1 once they are all finished.

    `first` is how many tasks the earlier stages had.
    """
    if finished_one:
        _add(counters, FINISHED, 1)
    seen = _read(counters, TAKEN, 0)
    while seen < first + count:
        if _raise_if_still(counters, TAKEN, seen) == seen:
            return seen - first
        seen = _read(counters, TAKEN, 0)
    spins = 0
    while _read(counters, FINISHED, 0) < first + count:
        spins += 1
        if spins > 20_000:  # the thread being waited for may need this very core
            _yield_core()
    return -1
