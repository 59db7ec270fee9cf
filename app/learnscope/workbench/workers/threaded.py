"""A worker with a thread of its own, for as long as it has work."""

import os
import sys
import threading
from collections.abc import Callable, Hashable
from contextlib import suppress

from learnscope.workbench.workers.worker import Job, Worker

LINGER_SECONDS = 2.0
"""An idle thread ends after this long, so that a notebook's forgotten widgets hold none."""


class ThreadedWorker(Worker):
    def __init__(self, name: str, on_failure: Callable[[str], None]) -> None:
        super().__init__(on_failure)
        self._changed = threading.Condition()
        self._closed = False
        self._name = name
        self._has_thread = False

    def submit(self, job: Job, topic: Hashable = None, *, keep_place: bool = False) -> None:
        with self._changed:
            super().submit(job, topic, keep_place=keep_place)
            if not self._has_thread:
                threading.Thread(target=self._work, name=self._name, daemon=True).start()
                self._has_thread = True
            self._changed.notify_all()

    def give_way(self) -> None:
        """The system shares out the time between threads."""

    def rest(self, seconds: float) -> None:
        with self._changed:
            self._changed.wait_for(lambda: self._closed, seconds)

    def wait(self) -> None:
        with self._changed:
            self._changed.wait_for(lambda: self.idle)

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify_all()

    def abandon(self, seconds: float) -> None:
        self.close()
        with self._changed:
            self._jobs.clear()
            self._changed.wait_for(lambda: self.idle, seconds)

    def _work(self) -> None:
        if sys.platform == "linux":  # where this lowers one thread, so that drawing comes first
            os.nice(12)
            with suppress(OSError):  # waking up, it must not take the core that is drawing
                os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._jobs or self._closed, LINGER_SECONDS)
                if not self._jobs:
                    self._has_thread = False
                    return
                job = self._take_job()
            self._do(job)
            with self._changed:
                self._end_job()
                self._changed.notify_all()
