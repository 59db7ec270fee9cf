"""A progress bar on standard error, which appears only if the job turns out to be long."""

import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from learnscope.base.progress import Progress

PATIENCE = 0.5


@contextmanager
def progress_bar(label: str) -> Iterator[Progress]:
    due = time.monotonic() + PATIENCE
    shown: list[Progress] = []
    with ExitStack() as stack:

        def report(share: float) -> None:
            if not shown and time.monotonic() > due and sys.stderr.isatty():
                shown.append(_show(label, stack))
            for update in shown:
                update(share)

        yield report


def _show(label: str, stack: ExitStack) -> Progress:
    import rich.console
    import rich.progress

    console = rich.console.Console(stderr=True)
    bar = rich.progress.Progress(console=console, transient=True, redirect_stdout=False)
    task = stack.enter_context(bar).add_task(label, total=1)
    return lambda share: bar.update(task, completed=share)
