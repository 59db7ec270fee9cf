"""The window's main loop, turned inside out: a browser asks for each frame.

A request has the canvas's `size` in real pixels, its `density`, and the `events` since the last.
A reply has a picture if anything has changed, and a `state`, which `view.js` describes.
"""

import time
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from learnscope.ui import events, theme
from learnscope.ui.backend import Backend
from learnscope.ui.backends.browser.editor import InputEditor
from learnscope.ui.backends.browser.errands import Errands
from learnscope.ui.backends.browser.mirror import Mirror
from learnscope.ui.backends.browser.packing import Packer, Packet
from learnscope.ui.backends.browser.renderer import ListRenderer
from learnscope.ui.backends.browser.shortcuts import BROWSERS_OWN, keys_in_use
from learnscope.ui.backends.browser.touch import Touch
from learnscope.ui.drawing.renderer import css
from learnscope.ui.screen import LONGEST_FRAME, Screen
from learnscope.workbench.app_state import AppState

IDLE_SECONDS = 0.25
"""Between requests, while nothing is expected to change."""
MIRROR_SECONDS = 1.0
"""Between descriptions for a screen reader, while a run plays or something is dragged."""
OUTCOME_SECONDS = 0.15
"""From a key or click until its outcome is described, which the player must first work out."""
Message = Mapping[str, Any]


class Reply(NamedTuple):
    state: dict[str, object]
    picture: Packet | None


def _event_of(message: Message) -> events.Event:
    match message["type"]:
        case "key":
            name = "" if message["name"] in BROWSERS_OWN else message["name"]
            return events.Key(name, message["repeated"], native=message.get("text"))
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
        case "focus":
            return events.Focus(message["id"])
        case "activate":
            return events.Activate(message["id"])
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
        self.screen.grows = False
        self.screen.gui.outside_keys = BROWSERS_OWN
        self._width_of = backend.raster((1, 1)).width_of
        self._packer = Packer()
        self._touch = Touch(self.screen.gui)
        self._shape = ((0, 0), 1.0)
        self._last = time.perf_counter()
        self._mirror_due = 0.0

    def answer(self, request: Message) -> Reply:
        began = time.perf_counter()
        screen = self.screen
        shape = (tuple(request["size"]), request["density"])
        reshaped = shape != self._shape
        self._shape = shape
        screen.handle_all(self._events(request["events"]), self._draw)
        state: dict[str, object] = {}
        picture = None
        if reshaped or request["events"] or screen.is_stale:
            acted = any(each["type"] != "move" for each in request["events"])
            screen.transcribes = reshaped or self._is_worth_describing(acted)
            picture = self._packer.pack(self._draw())
            if screen.transcribes:
                self._mirror_due = began + (OUTCOME_SECONDS if acted else MIRROR_SECONDS)
            screen.transcribes = False
            state = self._description()
            screen.advance(min(began - self._last, LONGEST_FRAME))
        self._last = began
        state["wait"] = self._seconds_to_wait()
        state["errands"] = self._errands()
        return Reply(state, picture)

    def _errands(self) -> list[dict[str, object]]:
        if self.app.display.fullscreen:  # a browser may leave it unasked, so it keeps the state
            self.app.display.fullscreen = False
            self.errands.send("toggleFullscreen")
        return self.errands.take()

    def _events(self, messages: list[Message]) -> Iterator[events.Event]:
        for message in messages:
            if message["type"] == "touch":
                yield from self._touch.follow(message["fingers"], message["cancelled"])
            else:
                yield _event_of(message)

    def _draw(self) -> ListRenderer:
        size, density = self._shape
        renderer = ListRenderer(size, self._width_of)
        self.screen.draw(renderer, density)
        return renderer

    def _is_worth_describing(self, acted: bool) -> bool:
        """What changes in every frame cannot be listened to, and is costly to describe."""
        if time.perf_counter() >= self._mirror_due:
            return True
        if self.screen.gui.drag:
            return False
        return acted or (self.screen.is_stale and not self.app.player.playing)

    def _description(self) -> dict[str, object]:
        """The state's `surface`, or nothing if this drawing was not transcribed."""
        transcript = self.screen.transcript
        if transcript is None:
            return {}
        gui = self.screen.gui
        density = self._shape[1]
        mirror = Mirror(gui, self.app.frame, density)
        return {
            "surface": {
                "sections": mirror.describe(transcript),
                "wheels": mirror.wheels(),
                "focus": mirror.focus(),
                "keys": keys_in_use(self.screen),
                "message": gui.message,
                "editor": self._editor(),
                "look": {
                    "size": 13 * gui.canvas.scale / density,
                    "ink": css(theme.INK),
                    "paper": css(theme.CARD),
                    "accent": css(theme.ACCENT),
                },
            }
        }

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
        return {"id": editor.id, "text": editor.text, "touched": editor.is_touched}
