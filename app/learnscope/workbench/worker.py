"""A thread that runs jobs in order, so that the window never waits for one."""

import os
import sys
import threading
import traceback
from collections.abc import Callable, Hashable
from contextlib import suppress

from learnscope.base.errors import FORESEEN, explain_failure
from learnscope.base.precompiled import IN_BROWSER

Job = Callable[[], object]


class CancelledError(Exception):
    """Raised inside a job that the user has given up on."""


class Worker:
    def __init__(self, name: str, on_failure: Callable[[str], None]) -> None:
        self._jobs: dict[Hashable, Job] = {}
        self._changed = threading.Condition()
        self._running = False
        self._closed = False
        self._on_failure = on_failure
        self.finished = 0
        """How many jobs have ended. When it changes, there may be something new to draw."""
        if not IN_BROWSER:
            threading.Thread(target=self._work, name=name, daemon=True).start()

    @property
    def idle(self) -> bool:
        return not (self._jobs or self._running)

    def submit(self, job: Job, topic: Hashable = None, *, keep_place: bool = False) -> None:
        """A job replaces any other on the same topic that has not started.

        It goes to the back of the queue, unless it is to keep that one's place.
        """
        with self._changed:
            if not keep_place:
                self._jobs.pop(topic, None)
            self._jobs[object() if topic is None else topic] = job
            self._changed.notify_all()

    def wait(self) -> None:
        while IN_BROWSER and self._jobs:  # where there are no threads
            self._do(self._jobs.pop(next(iter(self._jobs))))
        with self._changed:
            self._changed.wait_for(lambda: self.idle)

    def close(self) -> None:
        """Let the thread end once it has nothing to do."""
        with self._changed:
            self._closed = True
            self._changed.notify_all()

    def abandon(self, seconds: float) -> None:
        """Close, drop the jobs that have not started, and give the one in hand a while to end."""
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
                self._running = True
                job = self._jobs.pop(next(iter(self._jobs)))
            self._do(job)

    def _do(self, job: Job) -> None:
        try:
            job()
        except CancelledError:
            pass
        except Exception as error:  # the window outlives any one job
            if not isinstance(error, FORESEEN):
                traceback.print_exc()  # for a bug report
            self._on_failure(explain_failure(error))
        with self._changed:
            self._running = False
            self.finished += 1
            self._changed.notify_all()
