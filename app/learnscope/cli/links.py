"""A link in the place of a file's name, for the window, `train` and `render`."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from learnscope.cli.progress_bar import progress_bar
from learnscope.runs.experiment import Values
from learnscope.runs.run import Run
from learnscope.workbench.app_state import AppState
from learnscope.workbench.links.opening import OPENING, arrive_at, open_link
from learnscope.workbench.links.reading import read_link
from learnscope.workbench.links.replaying import runs_of


def show_link(text: str, changes: Values) -> None:
    read_link(text, changes)  # so that a mistake is told before any window opens
    from learnscope.ui.backends.desktop.window import open_window

    open_window(lambda app: open_link(app, text, changes))


def replay_link(text: str, changes: Values) -> tuple[list[Run], bool, Callable[[AppState], None]]:
    """Its runs, whether it gives their step, and what makes a picture show them as it says."""
    link = read_link(text, changes)
    if link.look.page is None:  # as for the lesson's name alone, which ignores its pages here
        link = replace(link, lesson=None)
    with progress_bar(OPENING) as progress:
        runs = runs_of(link, progress)

    def arrange(app: AppState) -> None:
        still = replace(link, look=link.look.model_copy(update={"play": False}))
        app.player.send(partial(arrive_at, app, still))

    return runs, link.has_step, arrange
