"""What one widget shows. It outlives its views, which come and go with outputs and browser tabs."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

from learnscope.runs.run import Run
from learnscope.ui import theme
from learnscope.ui.backend import Backend
from learnscope.ui.backends.browser.remote import IDLE_SECONDS, Message, Remote, Reply
from learnscope.ui.backends.browser.renderer import ListRenderer
from learnscope.ui.backends.notebook.turns import turn
from learnscope.workbench.app_state import AppState

T = TypeVar("T")
Moment = tuple[int, int]
"""How many commands have been carried out, and the step. It changes whenever the run does."""

NARROW = 1000
"""In a column of fewer CSS pixels, the controls start folded, so that nothing need be shrunk."""
PATIENCE = 0.2
"""Seconds that a frame waits for its turn, before the view is told to ask again."""
ASLEEP_SECONDS = 3600
"""An idle view does not poll, since every message makes the kernel look busy."""


class Scene:
    def __init__(self, backend: Backend, run: Run, *, dark: bool | None, play: bool) -> None:
        """With `dark` at None, it follows the notebook."""
        self.app = AppState(keep_work=False)
        if dark is not None:
            self.app.display.dark = dark
        self.on_change: Callable[[], None] = lambda: None
        """Called when Python has changed what there is to see."""
        self._backend = backend
        self._remote: Remote | None = None
        self.put(run)
        self.app.player.set_playing(play)

    def put(self, run: Run) -> Moment:
        """Show a copy of this run, in place of those that are open."""
        copy = Run.resume(run.record())
        self.app.player.open("Getting ready", lambda: [copy], play=False)
        moment = self._between_steps(self._moment)
        self.on_change()
        return moment

    def run_since(self, known: Moment | None) -> tuple[Moment, Run] | None:
        """A copy of side A as it is now. None if it is still as it was at that moment."""

        def copy() -> tuple[Moment, Run] | None:
            if self._moment() == known:
                return None
            return self._moment(), Run.resume(self.app.player.runs[0].record())

        if threading.current_thread().name == "player":
            return None  # a user's rule is asking, in the middle of a step
        return self._between_steps(copy)

    def set_playing(self, playing: bool) -> None:
        player = self.app.player
        player.send(lambda session: player.set_playing(playing))
        self._between_steps(lambda: None)
        self.on_change()

    def _moment(self) -> Moment:
        return self.app.player.commands, self.app.player.runs[0].step

    def _between_steps(self, work: Callable[[], T]) -> T:
        """On the player's thread, which alone may touch the run."""
        outcome: Future[T] = Future()

        def job() -> None:
            try:
                outcome.set_result(work())
            except Exception as error:
                outcome.set_exception(error)

        self.app.player.worker.submit(job)
        return outcome.result()

    def new_view(self) -> None:
        """The next frame is for a painter that has had none."""
        self._remote = None

    def answer(self, request: Message) -> Reply:
        """Raises `TimeoutError`, with no event taken, if another scene still needs the theme."""
        display = self.app.display
        display.follow_system(request["dark"])
        with turn(display.dark, self.app, PATIENCE):
            if self._remote is None:
                self._remote = self._fitted_remote(request)
            state, picture = self._remote.answer(request)
            if state["wait"] == IDLE_SECONDS and not self._remote.screen.gui.redraw_at:
                state["wait"] = ASLEEP_SECONDS
        return Reply(state | {"playing": self.app.player.playing}, picture)

    def _fitted_remote(self, request: Message) -> Remote:
        display = self.app.display
        remote = Remote(self.app, self._backend)
        if card := display.enlarged:  # a small scene has fewer cards, so lay out the usual one
            display.enlarge(None)
            remote.screen.draw(
                ListRenderer(theme.USUAL_WINDOW, self._backend.raster((1, 1)).width_of)
            )
            display.enlarge(card)
        is_narrow = request["size"][0] / request["density"] < NARROW
        if display.folded is None and is_narrow:
            display.folded = True
        return remote

    def close(self) -> None:
        """Its run can still be read."""
        if not self.app.is_closing:
            self.app.close()
