"""Workers on this computer: a process for each core, from joblib's pool."""

import os
import pickle
import signal
import threading
import time
import warnings
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass

import joblib
from joblib.externals import loky

from learnscope.runs.sweep.dispatch import Workers
from learnscope.runs.sweep.shared_data import Supply
from learnscope.runs.sweep.trial import Result, Trial, carry_out

_ONE_THREAD = {f"{pool}_NUM_THREADS": "1" for pool in ("NUMBA", "OMP", "OPENBLAS", "MKL")}

_supplies: dict[str, Supply] = {}
"""In a worker: the data, which it is sent once, as it starts."""


@contextmanager
def local_workers(supplies: Mapping[str, Supply], most: int) -> Iterator[Workers]:
    count = min(joblib.cpu_count(), most)
    # Packed, so that a worker takes the data off the pipe before its slow imports, and the next
    # one can start meanwhile.
    welcome = pickle.dumps(_Welcome(os.getpid(), supplies))
    pool = loky.ProcessPoolExecutor(
        count, initializer=pickle.loads, initargs=(welcome,), env=_ONE_THREAD
    )
    try:
        # Ctrl-C reaches every process, but only this one should act. The first task starts the
        # workers, and they inherit its deafness.
        handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
        try:
            pool.submit(int)
        finally:
            signal.signal(signal.SIGINT, handler)
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "A worker stopped")  # replaced for growing large
            yield Workers(lambda trial: pool.submit(_work, trial), count)
    except loky.BrokenProcessPool:
        raise ChildProcessError(
            "A worker was killed, perhaps for lack of memory. Set LOKY_MAX_CPU_COUNT to use "
            "fewer at once; the same command resumes."
        ) from None
    finally:
        pool.shutdown(kill_workers=True)


@dataclass(frozen=True)
class _Welcome:
    """Unpacking it calls `_settle_in`."""

    parent: int
    supplies: Mapping[str, Supply]

    def __reduce__(self) -> tuple[object, ...]:
        return _settle_in, (self.parent, self.supplies)


def _settle_in(parent: int, supplies: Mapping[str, Supply]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    _supplies.update(supplies)
    if os.name == "posix":
        threading.Thread(target=_leave_with, args=(parent,), daemon=True).start()


def _leave_with(parent: int) -> None:
    """A parent that is killed outright has no chance to stop its workers."""
    while os.getppid() == parent:
        time.sleep(0.2)
    os._exit(1)


def _work(trial: Trial) -> Result:
    return carry_out(trial, _supplies[trial.reading])
