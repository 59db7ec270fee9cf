"""A worker with a thread of its own."""

import os
import sys
import threading
from collections.abc import Callable, Hashable
from contextlib import suppress

from learnscope.workbench.workers.worker import Job, Worker


class ThreadedWorker(Worker):
    def __init__(self, name: str, on_failure: Callable[[str], None]) -> None:
        super().__init__(on_failure)
        self._changed = threading.Condition()
        self._closed = False
        threading.Thread(target=self._work, name=name, daemon=True).start()

    def submit(self, job: Job, topic: Hashable = None, *, keep_place: bool = False) -> None:
        with self._changed:
            super().submit(job, topic, keep_place=keep_place)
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
                self._changed.wait_for(lambda: self._jobs or self._closed)
                if not self._jobs:
                    return
                job = self._take_job()
            self._do(job)
            with self._changed:
                self._end_job()
                self._changed.notify_all()
