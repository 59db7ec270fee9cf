"""Keeping workers busy, wherever they are, and passing on each result as it arrives."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from contextlib import suppress
from itertools import islice
from queue import Empty, SimpleQueue
from typing import NamedTuple

from learnscope.runs.sweep.trial import Result, Trial


class Workers(NamedTuple):
    submit: Callable[[Trial], Future[Result]]
    size: int
    """How many runs they can work on at once."""


def results_from(workers: Workers, trials: Sequence[Trial]) -> Iterator[tuple[Trial, Result]]:
    """A task is one run, never a batch: no finished row waits for a slower one."""
    waiting = iter(trials)
    sent: dict[Future[Result], Trial] = {}
    finished: SimpleQueue[Future[Result]] = SimpleQueue()
    while True:
        # Several each, so that nobody idles while a result and the next task are on their way.
        for trial in islice(waiting, 8 * workers.size - len(sent)):
            future = workers.submit(trial)
            sent[future] = trial
            future.add_done_callback(finished.put)
        if not sent:
            return
        with suppress(Empty):
            future = finished.get(timeout=0.5)  # on Windows, Ctrl-C cannot end an endless wait
            yield sent.pop(future), future.result()
