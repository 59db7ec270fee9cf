"""The real window and its main loop."""

import gc
import os
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing

import pygame

from learnscope.base.errors import InputError
from learnscope.runs.run import Run
from learnscope.ui import theme
from learnscope.ui.backends.desktop import DESKTOP, sprites
from learnscope.ui.backends.desktop.events import Translator
from learnscope.ui.backends.desktop.renderer import SurfaceRenderer
from learnscope.ui.backends.desktop.text_input import TextInput
from learnscope.ui.backends.desktop.warm_up import warm_up_in_background
from learnscope.ui.events import Event
from learnscope.ui.screen import LONGEST_FRAME, Screen
from learnscope.workbench.app_state import AppState

FRAME_SECONDS = 1 / 60
CLOSING_SECONDS = 0.5 if sys.platform == "darwin" else 0.0
"""macOS fades a window out, and only for as long as events are pumped."""


def _start_display() -> pygame.Window:
    os.environ.setdefault("SDL_WINDOWS_DPI_SCALING", "1")
    os.environ.setdefault("SDL_IME_SHOW_UI", "1")  # or Windows hides an input method's candidates
    try:
        pygame.display.init()  # not pygame.init(), which can spend seconds on audio
        has_display = pygame.display.get_driver() != "offscreen" or "SDL_VIDEODRIVER" in os.environ
    except pygame.error:
        has_display = False
    if not has_display:
        raise InputError(
            "There is no display to open a window on. `learnscope train` and "
            "`learnscope render` work without one."
        )
    pygame.key.set_repeat(400, 40)
    desktop = pygame.display.get_desktop_sizes()[0]
    width, height = (
        max(min(usual, room), least)
        for usual, room, least in zip(
            theme.USUAL_WINDOW, desktop, theme.SMALLEST_WINDOW, strict=True
        )
    )
    window = pygame.Window("learnscope", (width, height), resizable=True, allow_high_dpi=True)
    window.minimum_size = theme.SMALLEST_WINDOW
    window.set_icon(sprites.disc(64, theme.CARD, theme.ACCENT, 14))
    return window


class MainLoop:
    def __init__(self, app: AppState) -> None:
        self._window = _start_display()
        self._app = app
        self.screen = Screen(app, DESKTOP)
        self._translator = Translator()
        self._text_input = TextInput(self.screen.gui)
        self._fullscreen = False
        self._density = 1.0

    def frames(self) -> Iterator[float]:
        """Run until the window is closed, yielding the seconds of work in each drawn frame."""
        last = time.perf_counter()
        due = last
        while True:
            began = time.perf_counter()
            events = pygame.event.get()
            if any(event.type in (pygame.QUIT, pygame.WINDOWCLOSE) for event in events):
                return
            self._handle(events)
            if drawing := bool(events) or self.screen.is_stale:
                with self._app.background.drawing():  # the display may need a core as well
                    self._draw()
                    self._window.flip()
                self.screen.advance(min(began - last, LONGEST_FRAME))
                yield time.perf_counter() - began
            last = began
            awake = drawing or self._app.player.playing
            due = max(due + FRAME_SECONDS * (1 if awake else 2), time.perf_counter())
            time.sleep(max(due - time.perf_counter(), 0))

    def close(self) -> None:
        self._window.destroy()
        gone_at = time.monotonic() + CLOSING_SECONDS
        pygame.event.pump()
        while time.monotonic() < gone_at:
            time.sleep(FRAME_SECONDS)
            pygame.event.pump()

    def _handle(self, events: list[pygame.Event]) -> None:
        self.screen.handle_all(self._translated(events), self._draw)
        if self._fullscreen != self._app.display.fullscreen:
            self._fullscreen = self._app.display.fullscreen
            if self._fullscreen:
                self._window.set_fullscreen(desktop=True)
            else:
                self._window.set_windowed()

    def _translated(self, events: list[pygame.Event]) -> Iterator[Event]:
        for event in events:
            if self._text_input.takes(event):
                continue
            if hasattr(event, "pos"):
                event.pos = event.pos[0] * self._density, event.pos[1] * self._density
            if translated := self._translator.translate(event):
                yield translated

    def _draw(self) -> None:
        surface = self._window.get_surface()
        self._density = surface.width / self._window.size[0]
        self.screen.draw(SurfaceRenderer(surface), self._density)
        self._text_input.follow(self._density)


def start(app: AppState, launch: Callable[[AppState], object]) -> MainLoop:
    sys.setswitchinterval(0.0005)  # or a busy worker thread would starve the window
    loop = MainLoop(app)
    launch(app)
    # Everything loaded so far stays. Left in, it would make each full collection drop a frame.
    app.player.worker.submit(gc.freeze)
    app.player.send(lambda session: warm_up_in_background())
    return loop


def open_window(launch: Callable[[AppState], object]) -> Sequence[Run]:
    """Until it is closed. Returns the runs as they were left."""
    interval = sys.getswitchinterval()
    try:
        with closing(AppState(keep_work=True)) as app, closing(start(app, launch)) as loop:
            for _ in loop.frames():
                pass
    finally:  # a program that opened the window goes on after it
        sys.setswitchinterval(interval)
        pygame.display.quit()
    return app.player.runs
