"""Slow facts about the data, worked out in the background and remembered."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from learnscope.workbench.worker import Job, Worker

T = TypeVar("T")


class Findings:
    def __init__(self, on_failure: Callable[[str], None]) -> None:
        self.worker = Worker("findings", on_failure)
        self._asked: dict[Hashable, object] = {}
        self._waiting: dict[Hashable, Job] = {}
        self._known: dict[Hashable, tuple[object, Any]] = {}

    def start(self) -> None:
        """Begin what a drawing has asked for. Begun sooner, it would slow that very drawing."""
        waiting, self._waiting = self._waiting, {}
        for topic, job in waiting.items():
            self.worker.submit(job, topic)

    def latest(self, topic: Hashable, key: object, work: Callable[[], T]) -> T | None:
        """The newest result on a topic, which is for an earlier key until `work` has ended."""
        if not self.wants(topic, key):
            self._asked[topic] = key
            self._waiting[topic] = lambda: self._known.update({topic: (key, work())})
        result: T | None = self.peek(topic)
        return result

    def peek(self, topic: Hashable) -> Any:
        return self._known.get(topic, (None, None))[1]

    def wants(self, topic: Hashable, key: object) -> bool:
        """Long work asks this now and then, and gives up if it is no longer wanted."""
        return self._asked.get(topic) == key

    def get(self, topic: Hashable, subject: object, work: Callable[[], T]) -> T | None:
        """`work()`, or None while it is running. Only a topic's latest subject is remembered."""
        if self._asked.get(topic) is not subject:
            self._asked[topic] = subject
            self._waiting[topic] = lambda: self._known.update({topic: (subject, work())})
        about, result = self._known.get(topic, (None, None))
        return result if about is subject else None
