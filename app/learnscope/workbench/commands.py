"""What views and actions can ask for, subject to what an open lesson has locked."""

from collections.abc import Callable, Collection
from typing import Protocol

from learnscope.models.learner import Until
from learnscope.runs.experiment import Experiment, Values
from learnscope.runs.start import Start
from learnscope.workbench.display import Display, Tool
from learnscope.workbench.documents.open_and_save import Documents
from learnscope.workbench.editing.session import Gesture, Session
from learnscope.workbench.messages import Messages
from learnscope.workbench.playback.player import Player

FIXED_POINTS = 100
_ABOUT_THIS_STEP = ("digits", "export", "save_lesson")
"""The dialogs that pause the run."""


class OpenLesson(Protocol):
    @property
    def is_asking(self) -> bool: ...

    def refusal(self, names: Collection[str]) -> str | None: ...

    def asks_to_change(self, key: str) -> bool: ...

    def turn_by(self, pages: int) -> None: ...

    def restore_speed(self) -> None: ...


class Commands:
    def __init__(
        self, player: Player, display: Display, messages: Messages, documents: Documents
    ) -> None:
        self._player = player
        self._display = display
        self._messages = messages
        self._documents = documents
        self.lesson: OpenLesson | None = None
        self.chose_data = False
        """Whether the user has picked the data, which a change of scene must then keep."""

    def say(self, text: str | None) -> None:
        self._messages.say(text)

    def forget_error(self) -> None:
        self._messages.forget_error()

    def allows(self, *names: str) -> bool:
        """Whether a lesson leaves these settings or actions free. If not, it says so."""
        refusal = self.lesson.refusal(names) if self.lesson else None
        self.say(refusal)
        return refusal is None

    def close_lesson(self) -> None:
        if self.lesson:
            self.lesson.restore_speed()
            self._display.folded = None
        self.lesson = None
        self._player.pause_at = None

    def change(self, changes: Values, gesture: Gesture = None) -> None:
        self.forget_error()
        if self.allows(*changes):
            self._player.send(lambda session: self.say(session.change(changes, gesture)), gesture)

    def adjust(self, key: str, next_value: Callable[[Experiment], object]) -> None:
        """Change a setting from its value when the command runs, so quick presses all count."""

        def command(session: Session) -> None:
            if key in session.run.experiment.values:  # the learner may have changed since the press
                self.say(session.change({key: next_value(session.run.experiment)}))

        if self.allows(key):
            self._player.send(command)

    def toggle_play(self) -> None:
        frame = self._player.frame
        player = self._player
        finished = frame and all(side.status == "converged" for side in frame.sides)
        if frame and finished and frame.step == frame.head and not player.playing:
            self.say("There is nothing left to learn. R restarts; N gives new points.")
        player.set_playing(not player.playing)
        for state in self._display.states:
            state.on_play(player.playing)
        if not player.playing:
            player.send(lambda session: None)  # for a frame that is not hurried

    def step_by(self, steps: int) -> None:
        self._player.set_playing(False)
        if steps > 0:
            self._player.send(lambda session: session.advance(steps, Until.LIMIT))
        else:
            self._player.send(lambda session: session.seek(session.step + steps), label="Replaying")

    def seek(self, step: int, roughly: bool = False) -> None:
        self._player.set_playing(False)
        self._player.send(lambda session: session.seek(step, roughly), "seek", "Replaying")

    def pick_tool(self, tool: Tool) -> None:
        frame = self._player.frame
        if frame and tool == self._display.tool == "draw":
            self._display.brush = (self._display.brush + 1) % (len(frame.side.classes) or 2)
        self._display.tool = tool
        for state in self._display.states:
            state.on_tool()
        if "plot" in self._display.pages:
            self._display.page = "plot"
        if frame and tool != "move" and frame.side.experiment.data.streams:
            self.change({"data.points": FIXED_POINTS})
            self.say("A stream cannot be edited, so this is now a fixed set. Ctrl+Z goes back.")

    def review_table(self, start: Start) -> None:
        self._documents.review(start)

    def open_dialog(self, dialog: str) -> None:
        self._display.dialog = dialog
        if dialog in _ABOUT_THIS_STEP:
            self._player.set_playing(False)

    def close_dialog(self) -> None:
        self._display.dialog = None
        self._documents.draft = None
