"""The window's main loop, turned inside out: a browser asks for each frame.

A request has the canvas's `size` in real pixels, its `density`, and the `events` since the last.
A reply has a picture if anything has changed, and a `state` that says when to ask again.
"""

import time
from collections.abc import Mapping
from typing import Any, NamedTuple

from learnscope.ui import events
from learnscope.ui.backend import Backend
from learnscope.ui.backends.browser.editor import InputEditor
from learnscope.ui.backends.browser.errands import Errands
from learnscope.ui.backends.browser.packing import Packer, Packet
from learnscope.ui.backends.browser.renderer import ListRenderer
from learnscope.ui.screen import Screen
from learnscope.workbench.app_state import AppState

IDLE_SECONDS = 0.25
"""Between requests, while nothing is expected to change."""
Message = Mapping[str, Any]


class Reply(NamedTuple):
    state: dict[str, object]
    picture: Packet | None


def _event_of(message: Message) -> events.Event:
    match message["type"]:
        case "key":
            return events.Key(message["name"], message["repeated"])
        case "typed":
            return events.Typed(native=message["text"])
        case "move":
            return events.Move((message["x"], message["y"]))
        case "press":
            return events.Press((message["x"], message["y"]), message["button"])
        case "release":
            return events.Release((message["x"], message["y"]))
        case "wheel":
            return events.Wheel(message["turn"])
        case "leave":
            return events.Leave()
        case "blur":
            return events.Blur()
        case "redraw":
            return events.Event()
    raise ValueError(f"There is no event called {message['type']!r}.")


class Remote:
    def __init__(self, app: AppState, backend: Backend) -> None:
        """`backend` measures text, and takes the pictures that are exported."""
        self.app = app
        self.errands = Errands()
        self.screen = Screen(app, backend._replace(editor=InputEditor, copy=self.errands.copy))
        self._width_of = backend.raster((1, 1)).width_of
        self._packer = Packer()
        self._shape = ((0, 0), 1.0)
        self._last = time.perf_counter()

    def answer(self, request: Message) -> Reply:
        began = time.perf_counter()
        shape = (tuple(request["size"]), request["density"])
        reshaped = shape != self._shape
        self._shape = shape
        self.screen.handle_all([_event_of(each) for each in request["events"]], self._draw)
        picture = None
        if reshaped or request["events"] or self.screen.is_stale:
            picture = self._packer.pack(self._draw())
            self.screen.advance(began - self._last)
        self._last = began
        state: dict[str, object] = {"wait": self._seconds_to_wait(), "editor": self._editor()}
        state["errands"] = self._errands()
        return Reply(state, picture)

    def _errands(self) -> list[dict[str, object]]:
        if self.app.display.fullscreen:  # a browser may leave it unasked, so it keeps the state
            self.app.display.fullscreen = False
            self.errands.send("toggleFullscreen")
        return self.errands.take()

    def _draw(self) -> ListRenderer:
        size, density = self._shape
        renderer = ListRenderer(size, self._width_of)
        self.screen.draw(renderer, density)
        return renderer

    def _seconds_to_wait(self) -> float:
        app = self.app
        working = not (app.player.worker.idle and app.background.worker.idle)
        if working or app.player.playing or self.screen.is_stale:
            return 0
        redraw_at = self.screen.gui.redraw_at
        return min(redraw_at - time.monotonic(), IDLE_SECONDS) if redraw_at else IDLE_SECONDS

    def _editor(self) -> Message | None:
        editor = self.screen.gui.editor
        if not isinstance(editor, InputEditor):
            return None
        return {"id": editor.id, "text": editor.text, "box": editor.box}
