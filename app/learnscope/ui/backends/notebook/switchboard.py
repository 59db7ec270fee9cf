"""The messages between a scene and its views. `line.js` is the other end.

Every view of a widget hears every message, so each has a name: its `viewer`. One at a time is live,
namely the last to have said hello. A question has a `number`, and is asked again until its answer
arrives. The last answer is kept, so that asking twice does nothing twice.
"""

import threading
import traceback
from collections.abc import Callable

from learnscope.base.errors import explain_failure
from learnscope.ui.backends.browser.remote import Message
from learnscope.ui.backends.notebook.scene import Scene
from learnscope.ui.backends.notebook.shipping import fonts

Answer = tuple[dict[str, object], list[bytes]]
Send = Callable[[dict[str, object], list[bytes]], None]

LONGEST_SILENCE = 90.0
"""Seconds, after which a view is taken to be gone. A hidden tab's timers fire once a minute."""
ELSEWHERE = "This scene is live in another view. Click to bring it here."


class Switchboard:
    def __init__(self, scene: Scene, send: Send) -> None:
        self._scene = scene
        self._send = send
        self._viewer: str | None = None
        self._number = 0
        self._answer: Answer = {}, []
        self._watchdog: threading.Timer | None = None
        self._was_heard = False
        scene.on_change = lambda: send({"news": "changed"}, [])

    def hear(self, message: Message) -> None:
        viewer = message["viewer"]
        if message["type"] == "hello" and viewer != self._viewer:
            self._viewer = viewer
            self._number = 0
            self._scene.new_view()
            self._send({"news": "taken", "by": viewer, "stopped": ELSEWHERE}, [])
        if viewer != self._viewer:
            if "number" in message:
                self._reply(message, ({"stopped": ELSEWHERE}, []))
            return
        self._was_heard = True
        if message["type"] == "goodbye":
            self.hang_up()
        elif "number" in message:
            if message["number"] > self._number:
                self._number = message["number"]
                self._answer = self._answer_to(message)
            if message["number"] == self._number:
                self._reply(message, self._answer)
            self._watch_while_playing()

    def hang_up(self) -> None:
        """Nothing trains unwatched."""
        self._viewer = None
        self._answer = {}, []
        self._stop_watching()
        self._scene.app.player.hold()

    def _reply(self, question: Message, answer: Answer) -> None:
        content, buffers = answer
        self._send({"viewer": question["viewer"], "number": question["number"], **content}, buffers)

    def _answer_to(self, question: Message) -> Answer:
        if question["type"] == "hello":
            return {}, fonts() if question["needsFonts"] else []
        try:
            state, picture = self._scene.answer(question)
        except TimeoutError:
            return {"later": True}, []
        except Exception as error:  # or the view would go on asking
            traceback.print_exc()
            return {"stopped": f"{explain_failure(error)} Click to try again."}, []
        if picture is None:
            return {"state": state}, []
        return {"state": state, "text": picture.text}, picture.buffers

    def _watch_while_playing(self) -> None:
        """At full speed a run needs no frames, and a tab that is closed may say no goodbye."""
        if not self._scene.app.player.playing:
            self._stop_watching()
        elif self._watchdog is None:
            self._was_heard = False
            self._watchdog = threading.Timer(LONGEST_SILENCE, self._check_for_silence)
            self._watchdog.daemon = True
            self._watchdog.start()

    def _check_for_silence(self) -> None:
        self._watchdog = None
        if self._was_heard:
            self._watch_while_playing()
        else:
            self._scene.app.player.hold()

    def _stop_watching(self) -> None:
        if watchdog := self._watchdog:
            watchdog.cancel()
        self._watchdog = None
