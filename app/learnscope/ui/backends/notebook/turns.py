"""Taking turns to draw, since a process has one theme at a time and a notebook has many pictures.

A kernel may answer widgets on one thread while it runs a cell on another.
"""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from weakref import WeakKeyDictionary

from learnscope.ui import theme
from learnscope.workbench.app_state import AppState

_drawing = threading.RLock()
_last_drawn_dark: WeakKeyDictionary[AppState, bool] = WeakKeyDictionary()


@contextmanager
def turn(dark: bool, app: AppState | None = None, patience: float | None = None) -> Iterator[None]:
    """Draw in this theme. Raises `TimeoutError` if the other is still needed after `patience`."""
    deadline = None if patience is None else time.monotonic() + patience
    if not _drawing.acquire(timeout=-1 if patience is None else patience):
        raise TimeoutError
    try:
        while _is_in_use(not dark):
            if deadline and time.monotonic() > deadline:
                raise TimeoutError
            time.sleep(0.002)
        theme.use(dark)
        yield
        if app:
            _note_drawn(app, dark)
    finally:
        _drawing.release()


def _is_in_use(dark: bool) -> bool:
    """After its frame, a scene still paints maps in the background, and perhaps an export."""
    return any(
        app.player.task or not app.background.worker.idle
        for app, was_dark in _last_drawn_dark.items()
        if was_dark == dark
    )


def _note_drawn(app: AppState, began_dark: bool) -> None:
    _last_drawn_dark[app] = app.display.dark
    if app.display.dark != began_dark:  # the user switched, perhaps under another's half-made map
        for other in _last_drawn_dark:
            other.background.forget()
