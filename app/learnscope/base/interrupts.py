"""Ctrl-C, held back until a moment when the state is whole."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def deferring_interrupts(*also: signal.Signals) -> Iterator[list[int]]:
    """Yields the signals received so far. A third is not held back."""
    received: list[int] = []

    def note(number: int, frame: object) -> None:
        if len(received) > 1:  # the code that was to notice must be stuck
            raise KeyboardInterrupt
        received.append(number)

    in_main = threading.current_thread() is threading.main_thread()  # no other gets signals
    before = {kind: signal.signal(kind, note) for kind in (signal.SIGINT, *also) if in_main}
    try:
        yield received
    finally:
        for kind, handler in before.items():
            signal.signal(kind, handler)
