"""Doing jobs in order without holding up the window: on a thread, or else between its frames."""

from collections.abc import Callable

from learnscope.base.threads import HAS_THREADS
from learnscope.workbench.workers.threaded import ThreadedWorker
from learnscope.workbench.workers.worker import Worker


def start_worker(name: str, on_failure: Callable[[str], None]) -> Worker:
    if HAS_THREADS:
        return ThreadedWorker(name, on_failure)
    from learnscope.workbench.workers.turn_taking import TurnTakingWorker  # it needs Pyodide

    return TurnTakingWorker(on_failure)
