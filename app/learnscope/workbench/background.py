"""Slow facts about the data, worked out in the background and remembered."""

import math
import threading
import time
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from functools import partial
from types import TracebackType
from typing import Any, TypeVar

from learnscope.base.errors import FORESEEN
from learnscope.workbench.workers import start_worker
from learnscope.workbench.workers.worker import CancelledError, Job

T = TypeVar("T")


class Background:
    def __init__(self, on_failure: Callable[[str], None]) -> None:
        self.worker = start_worker("background", on_failure)
        self._asked: dict[Hashable, object] = {}
        self._waiting: dict[Hashable, tuple[object, Job]] = {}
        self._between_frames = threading.Event()
        self._between_frames.set()
        self._known: dict[Hashable, tuple[object, Any]] = {}
        self._faults: dict[Hashable, tuple[Exception, TracebackType | None]] = {}
        self._paces: dict[Hashable, tuple[object, float]] = {}

    @contextmanager
    def drawing(self) -> Iterator[None]:
        """Work stands aside while a frame is drawn, and what the frame asks for starts after it."""
        if not self._between_frames.is_set():  # within a longer stretch of drawing
            yield
            return
        self._between_frames.clear()
        try:
            yield
        finally:
            waiting = self._waiting
            self._waiting = {}
            for topic, (key, work) in waiting.items():
                # Training asks on every frame. Sent to the back, a topic might never get its turn.
                self.worker.submit(partial(self._find, topic, key, work), topic, keep_place=True)
            self._between_frames.set()

    def give_way(self) -> None:
        """Long work calls this now and then, to leave the window a core and the interpreter."""
        self.worker.give_way()
        self._between_frames.wait()

    def _find(self, topic: Hashable, key: object, work: Job) -> None:
        self.give_way()
        try:
            self._known[topic] = key, work()
        except (CancelledError, *FORESEEN):
            raise  # the worker knows what to do with these
        except Exception as error:
            self._faults[topic] = error, error.__traceback__
        else:
            self._faults.pop(topic, None)

    def _raise_any_fault(self, topic: Hashable) -> None:
        """In the card that asked, which then shows it, until later work on the topic succeeds."""
        if fault := self._faults.get(topic):
            error, origin = fault
            raise error.with_traceback(origin)  # or each raise would lengthen it

    def latest(self, topic: Hashable, key: object, work: Callable[[], T]) -> T | None:
        """The newest result on a topic, which is for an earlier key until `work` has ended."""
        if not self.wants(topic, key):
            self._asked[topic] = key
            self._waiting[topic] = key, work
        self._raise_any_fault(topic)
        result: T | None = self.peek(topic)
        return result

    def paced(self, topic: Hashable, key: object, seconds: float) -> object:
        """`key`, but changing at most once in so many seconds, to leave the cores to training."""
        held, since = self._paces.get(topic, (None, -math.inf))
        if key != held and time.monotonic() >= since + seconds:
            held = key
            self._paces[topic] = held, time.monotonic()
        return held

    def forget(self) -> None:
        """Have everything worked out again, as after a change of colours."""
        self._asked.clear()

    def close(self) -> None:
        """A picture that is being painted must be finished before the back end's fonts are gone."""
        self.forget()
        self.worker.abandon(seconds=1)

    def peek(self, topic: Hashable) -> Any:
        return self._known.get(topic, (None, None))[1]

    def wants(self, topic: Hashable, key: object) -> bool:
        """Long work asks this now and then, and gives up if it is no longer wanted."""
        return self._asked.get(topic) == key

    def get(self, topic: Hashable, subject: object, work: Callable[[], T]) -> T | None:
        """`work()`, or None while it is running. Only a topic's latest subject is remembered."""
        if self._asked.get(topic) is not subject:
            self._asked[topic] = subject
            self._waiting[topic] = subject, work
        self._raise_any_fault(topic)
        about, result = self._known.get(topic, (None, None))
        return result if about is subject else None
