"""The whole state of the program, short of pixels. It belongs to the window's thread."""

import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Literal, NamedTuple

from learnscope.models.learner import Until
from learnscope.models.network.model import NetworkModel
from learnscope.runs.experiment import Experiment, Values
from learnscope.workbench.background import Background
from learnscope.workbench.display import Display, Tool
from learnscope.workbench.documents.autosave import Autosave
from learnscope.workbench.documents.browsing import is_idx_file
from learnscope.workbench.documents.open_and_save import Documents
from learnscope.workbench.editing.session import Gesture, Session
from learnscope.workbench.faults import Faults
from learnscope.workbench.lessons.lesson import Lesson
from learnscope.workbench.lessons.reading import read_lesson
from learnscope.workbench.lessons.tutor import Tutor
from learnscope.workbench.playback.frame import Frame
from learnscope.workbench.playback.player import Player

Dialog = Literal[
    "help", "by_hand", "digits", "open", "save", "export", "write", "save_lesson", "lessons"
]

FILE_DIALOGS: tuple[Dialog, ...] = ("open", "save", "write", "save_lesson")
FIXED_POINTS = 100


class Message(NamedTuple):
    text: str
    is_error: bool
    until: float


class AppState(Display):
    def __init__(self, *, keep_work: bool) -> None:
        super().__init__(keep_look=keep_work)
        self.message: Message | None = None
        self._autosave = Autosave(self.complain) if keep_work else None
        self.player = Player(self.complain, self._autosave)
        self.documents = Documents(self.player, self._autosave, self.say)
        self.background = Background(self.complain)
        self.faults = Faults()
        self.is_closing = False
        self.dialog: Dialog | None = None
        self.chose_data = False
        self.tutor: Tutor | None = None

    @property
    def frame(self) -> Frame | None:
        return self.player.frame

    def launch(self, what: str | None, changes: Values, lesson: Lesson | None = None) -> None:
        if lesson is None:
            self.documents.launch(what, changes)
        else:
            self._begin(lesson, frozenset(changes))
            self.player.worker.submit(self.documents.fall_back_to_sketch)

    def open(self, path: Path) -> None:
        if lesson := read_lesson(str(path.absolute())):
            self._begin(lesson)
        else:
            self.close_lesson()
            folder = path.parent if is_idx_file(path) else path
            if folder.is_dir() and self.frame and self.frame.side.experiment.data.images:
                images = {"data.source": str(folder.absolute())}  # for the same learner
                self.forget_error()
                self.player.send(lambda session: session.change(images, leave_lesson=True))
                self.player.send(lambda session: self.player.set_playing(session.head == 0))
            else:
                self.documents.open(folder)

    def restore(self) -> None:
        """Open the work that is on offer."""
        self.close_lesson()
        self.documents.answer_offer(restore=True)

    def open_lesson(self, name: str) -> None:
        self.close_dialog()
        if lesson := read_lesson(name):
            self._begin(lesson)

    def _begin(self, lesson: Lesson, chosen: frozenset[str] = frozenset()) -> None:
        self.tutor = Tutor(self, lesson, chosen)
        self.tutor.turn_to(0, afresh=True)

    def close_lesson(self) -> None:
        if self.tutor:
            self.tutor.restore_speed()
        self.tutor = self.player.pause_at = None

    def allows(self, *names: str) -> bool:
        """Whether a lesson leaves these settings or actions free. If not, it says so."""
        if self.tutor and not self.tutor.locked.isdisjoint(names):
            asking = self.tutor.is_asking and not set(names) & set(self.tutor.page.lock)
            self.say(
                "Make your prediction first." if asking else "The lesson has locked that for now."
            )
            return False
        return True

    def say(self, text: str | None) -> None:
        if text:
            self.message = Message(text, False, time.monotonic() + 3 + len(text) / 25)

    def complain(self, text: str) -> None:
        self.message = Message(text, True, time.monotonic() + 8 + len(text) / 15)

    def forget_error(self) -> None:
        """It was about an earlier try."""
        if self.message and self.message.is_error:
            self.message = None

    def tick(self, seconds: float, dragging: bool) -> None:
        """Let the player take the steps for the next frame, unless something holds time still."""
        if (
            self.tree_focus.picking
            and self.frame
            and self.frame.side.experiment.scene == "Trees"
            and self.frame.side.experiment.kind_name == "tree"
        ):
            self.player.set_playing(False)
        if dragging or self.documents.draft:
            self.player.hold()
        else:
            self.player.tick(seconds)

    def change(self, changes: Values, gesture: Gesture = None) -> None:
        self.forget_error()
        if self.allows(*changes):
            self.player.send(lambda session: self.say(session.change(changes, gesture)), gesture)

    def adjust(self, key: str, next_value: Callable[[Experiment], object]) -> None:
        """Change a setting from its value when the command runs, so quick presses all count."""

        def command(session: Session) -> None:
            if key in session.run.experiment.values:  # the learner may have changed since the press
                self.say(session.change({key: next_value(session.run.experiment)}))

        if self.allows(key):
            self.player.send(command)

    def toggle_play(self) -> None:
        frame = self.frame
        player = self.player
        finished = frame and all(side.status == "converged" for side in frame.sides)
        if frame and finished and frame.step == frame.head and not player.playing:
            self.say("There is nothing left to learn. R restarts; N gives new points.")
        player.set_playing(not player.playing)
        self.inspection.walked = None
        self.tree_focus.picking &= not player.playing
        if not player.playing:
            player.send(lambda session: None)  # for a frame that is not hurried

    def step_by(self, steps: int) -> None:
        self.player.set_playing(False)
        if steps > 0:
            self.player.send(lambda session: session.advance(steps, Until.LIMIT))
        else:
            self.player.send(lambda session: session.seek(session.step + steps), label="Replaying")

    def seek(self, step: int, roughly: bool = False) -> None:
        self.player.set_playing(False)
        self.player.send(lambda session: session.seek(step, roughly), "seek", "Replaying")

    def pick_tool(self, tool: Tool) -> None:
        frame = self.frame
        if frame and tool == self.tool == "draw":
            self.brush = (self.brush + 1) % (len(frame.side.classes) or 2)
        self.tool = tool
        self.inspection.open = False
        self.tree_focus.panel = "plane"
        if "plot" in self.pages:
            self.page = "plot"
        if frame and tool != "move" and frame.side.experiment.data.streams:
            self.change({"data.points": FIXED_POINTS})
            self.say("A stream cannot be edited, so this is now a fixed set. Ctrl+Z goes back.")

    def walk(self, direction: int) -> None:
        """One stage of one step: forward through a layer, back through one, or the update."""
        self.player.set_playing(False)
        if self.frame and isinstance(model := self.frame.side.model, NetworkModel):
            self.page = "network"
            if (
                self.inspection.walk(direction, len(model.shape.layers))
                or not self.frame.side.explanation
            ):
                self.step_by(1)

    def set_picking(self, picking: bool) -> None:
        """Hand a tree's splits to the user, from the root if it is already grown."""
        self.tree_focus.picking = picking
        self.tree_focus.select(None)
        self.player.set_playing(not picking)
        if picking and self.frame and self.frame.side.status == "converged":
            self.player.send(Session.restart)

    def open_dialog(self, dialog: Dialog) -> None:
        self.dialog = dialog
        if dialog in ("by_hand", "digits", "export", "save_lesson"):  # they are about this step
            self.player.set_playing(False)

    def close_dialog(self) -> None:
        self.dialog = self.documents.draft = None

    def likeness(self) -> Callable[["AppState"], None]:
        """A function that makes another window show what this one shows now."""
        shown = self.shown()
        speed = self.player.speed
        side = self.frame and self.frame.selected

        def arrange(other: AppState) -> None:
            vars(other).update(shown)
            other.player.speed = speed
            other.player.send(lambda session: session.select(side or 0))

        return arrange

    def wait(self) -> None:
        """Until every command and finding is done. For pictures and tests; a window never waits."""
        self.player.worker.wait()
        self.background.worker.wait()

    def close(self) -> None:
        self.is_closing, last_seen = True, self.message
        self.player.close()
        if self.message is not last_seen and self.message:  # how a save or an export ended
            print(self.message.text, file=sys.stderr)
        self.background.close()
        self.remember_look()
        if self._autosave:
            self._autosave.close()
