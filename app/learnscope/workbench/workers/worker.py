"""A queue of jobs, which are done in order. A subclass finds the time to do them."""

import traceback
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable

from learnscope.base.errors import FORESEEN, explain_failure

Job = Callable[[], object]


class CancelledError(Exception):
    """Raised inside a job that the user has given up on."""


class Worker(ABC):
    def __init__(self, on_failure: Callable[[str], None]) -> None:
        self._jobs: dict[Hashable, Job] = {}
        self._running = False
        self._on_failure = on_failure
        self.finished = 0
        """How many jobs have ended. When it changes, there may be something new to draw."""

    @property
    def idle(self) -> bool:
        return not (self._jobs or self._running)

    def submit(self, job: Job, topic: Hashable = None, *, keep_place: bool = False) -> None:
        """A job replaces any other on the same topic that has not started.

        It goes to the back of the queue, unless it is to keep that one's place.
        """
        if not keep_place:
            self._jobs.pop(topic, None)
        self._jobs[object() if topic is None else topic] = job

    @abstractmethod
    def give_way(self) -> None:
        """A long job calls this now and then, so that frames can be drawn meanwhile."""

    @abstractmethod
    def rest(self, seconds: float) -> None:
        """A job calls this last, to hold back the next one. Closing ends the rest."""

    @abstractmethod
    def wait(self) -> None:
        """Until it is idle."""

    @abstractmethod
    def close(self) -> None:
        """It still does the jobs that it has."""

    @abstractmethod
    def abandon(self, seconds: float) -> None:
        """Close, drop the jobs that have not started, and give the one in hand a while to end."""

    def _take_job(self) -> Job:
        self._running = True
        return self._jobs.pop(next(iter(self._jobs)))

    def _do(self, job: Job) -> None:
        try:
            job()
        except CancelledError:
            pass
        except Exception as error:  # the window outlives any one job
            if not isinstance(error, FORESEEN):
                traceback.print_exc()  # for a bug report
            self._on_failure(explain_failure(error))

    def _end_job(self) -> None:
        self._running = False
        self.finished += 1
