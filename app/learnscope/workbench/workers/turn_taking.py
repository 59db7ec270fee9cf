"""A worker for a page, where one thread both draws and works, in turns.

A turn is a callback of the browser's event loop, so a frame that is asked for meanwhile comes next.
Where the browser can switch stacks, a long job is paused in `give_way` or after a kernel, and goes
on in a later turn. Elsewhere each job runs to its end.
"""

import asyncio
import math
import time
from collections.abc import Callable, Hashable

from pyodide.ffi import can_run_sync, run_sync
from pyodide.ffi.wrappers import set_timeout

from learnscope.base.precompiled import Precompiled
from learnscope.workbench.workers.worker import Job, Worker

TURN_SECONDS = 0.004


def _later(callback: Callable[[], object], seconds: float = 0) -> None:
    """By way of a timer, since Chromium takes many of the loop's own callbacks in a row.

    The loop then makes the call, which lets it switch stacks.
    """

    def call_in_loop() -> None:
        asyncio.get_event_loop().call_soon(callback)

    set_timeout(call_in_loop, math.ceil(1000 * seconds))


def _pause() -> None:
    resumed = asyncio.get_event_loop().create_future()
    _later(lambda: resumed.set_result(None))
    run_sync(resumed)


class _Turn:
    """The one that is being taken. Only one job runs at a time, whichever worker it belongs to."""

    ends = 0.0

    def begin(self) -> None:
        self.ends = time.monotonic() + TURN_SECONDS

    def give_way(self) -> None:
        if time.monotonic() > self.ends and can_run_sync():
            _pause()
            self.begin()


_turn = _Turn()
Precompiled.give_way = _turn.give_way


class TurnTakingWorker(Worker):
    def __init__(self, on_failure: Callable[[str], None]) -> None:
        super().__init__(on_failure)
        self._has_turn_coming = False
        self._rest_ends = 0.0

    def submit(self, job: Job, topic: Hashable = None, *, keep_place: bool = False) -> None:
        super().submit(job, topic, keep_place=keep_place)
        self._ask_for_turn()

    def give_way(self) -> None:
        _turn.give_way()

    def rest(self, seconds: float) -> None:
        self._rest_ends = time.monotonic() + seconds

    def wait(self) -> None:
        """Whoever waits does the jobs."""
        while not self.idle:
            if self._running:  # a job that has given way, which only its own stack can finish
                _pause()
            else:
                self._do_next()
                self.give_way()

    def close(self) -> None:
        self._rest_ends = 0.0

    def abandon(self, seconds: float) -> None:
        self._jobs.clear()

    def _ask_for_turn(self) -> None:
        if self._jobs and not (self._running or self._has_turn_coming):
            self._has_turn_coming = True
            delay = max(self._rest_ends - time.monotonic(), 0)
            _later(self._take_turn, delay)

    def _take_turn(self) -> None:
        _turn.begin()
        while self._jobs and not self._running:
            if not self._rest_ends <= time.monotonic() <= _turn.ends:
                break
            self._do_next()
        self._has_turn_coming = False
        self._ask_for_turn()

    def _do_next(self) -> None:
        self._do(self._take_job())
        self._end_job()
