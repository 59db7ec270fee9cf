"""The parts of the program, short of pixels, put together. It belongs to the window's thread."""

import sys
from collections.abc import Callable, Iterator
from pathlib import Path

from learnscope.base.errors import prefixed
from learnscope.models.registry import BROKEN
from learnscope.runs.experiment import Values
from learnscope.workbench.background import Background
from learnscope.workbench.commands import Commands
from learnscope.workbench.context import Context
from learnscope.workbench.display import Display
from learnscope.workbench.documents.autosave import Autosave
from learnscope.workbench.documents.browsing import is_idx_file
from learnscope.workbench.documents.files import DiskFiles, Files
from learnscope.workbench.documents.open_and_save import Documents
from learnscope.workbench.documents.place import Place, place_in
from learnscope.workbench.editing.session import Session
from learnscope.workbench.family import usual_pace
from learnscope.workbench.faults import Faults
from learnscope.workbench.lessons.lesson import Lesson
from learnscope.workbench.lessons.reading import read_lesson
from learnscope.workbench.lessons.tutor import Tutor
from learnscope.workbench.messages import Messages
from learnscope.workbench.playback.frame import Frame
from learnscope.workbench.playback.player import Player


class AppState:
    """Only the window's frame and its dialogs get this. A view gets a `Context`."""

    def __init__(self, *, keep_work: bool, autosave: type[Autosave] = Autosave) -> None:
        self.messages = Messages()
        complain = self.messages.complain
        self.display = Display(keep_look=keep_work)
        self.autosave = autosave(complain) if keep_work else None
        self.player = Player(complain, self.autosave, usual_pace)
        self.documents = Documents(self.player, self.autosave, self.messages.say)
        self.background = Background(complain)
        self.commands = Commands(self.player, self.display, self.messages, self.documents)
        self.files: Files = DiskFiles()
        self.faults = Faults()
        self.address: str | None = None
        """Of the web page that this is running in, if it is."""
        self.arrival: Iterator[bool] | None = None
        """What is left to do for a link that has just been opened."""
        self.is_closing = False

    @property
    def frame(self) -> Frame | None:
        return self.player.frame

    @property
    def tutor(self) -> Tutor | None:
        lesson = self.commands.lesson
        return lesson if isinstance(lesson, Tutor) else None

    def context(self, frame: Frame | None = None) -> Context:
        """For the frame that is being drawn, or else the latest."""
        frame = frame or self.frame
        assert frame, "nothing is open yet"
        return Context(frame, self.display, self.background, self.player, self.commands)

    def launch(self, what: str | None, changes: Values, lesson: Lesson | None = None) -> None:
        self.messages.say(" ".join(BROKEN.values()))
        if lesson is None:
            self.documents.launch(what, changes)
        else:
            self._begin(lesson, frozenset(changes))
            self.player.worker.submit(self.documents.fall_back_to_sketch)

    def open(self, path: Path) -> None:
        if lesson := read_lesson(str(path.absolute())):
            self._begin(lesson)
            return
        self.commands.close_lesson()
        folder = path.parent if is_idx_file(path) else path
        if folder.is_dir() and self.frame and self.frame.side.experiment.data.images:
            images = {"data.source": str(folder.absolute())}  # for the same learner
            self.messages.forget_error()
            self.player.send(lambda session: session.change(images, leave_lesson=True))
            self.player.send(lambda session: self.player.set_playing(session.head == 0))
        else:
            self.documents.open(folder)

    def restore(self) -> None:
        """Open the work that is on offer."""
        if offer := self.documents.offer:
            self.documents.offer = None
            self.resume(offer)

    def resume(self, work: Path) -> None:
        """Open work that was kept, and go to where the user was in it, if that was noted."""
        place = place_in(work)

        def go_there(session: Session) -> None:
            if place:
                self._go_to(place)

        self.commands.close_lesson()
        self.documents.restore(work, place.side if place else 0, go_there)

    def place(self) -> Place | None:
        """None while there is nothing to be in."""
        tutor = self.tutor
        if self.frame is None or (tutor and not tutor.is_ready):
            return None
        return Place.model_construct(
            side=self.frame.selected,
            playing=self.player.playing,
            speed=self.player.speed,
            tabs=self.display.pages,
            tab=self.display.page,
            tool=self.display.tool,
            switches=tuple(self.display.switched_on()),
            lesson=tutor.lesson.name if tutor else None,
            chosen=tutor.chosen_settings if tutor else {},
            page=tutor.at if tutor else 0,
            answers=dict(tutor.answers) if tutor else {},
            reached=tuple(tutor.reached) if tutor else (),
        )

    def _go_to(self, place: Place) -> None:
        display = self.display
        display.show_only((), reset=True)
        self.player.set_playing(place.playing)
        with prefixed("Your work is back, but not its lesson. "):
            lesson = read_lesson(place.lesson, place.chosen)
        if lesson:
            page = min(place.page, len(lesson.pages) - 1)  # a new release may have fewer
            tutor = self.teach(lesson, frozenset(place.chosen))
            tutor.resume(page, dict(place.answers), set(place.reached))
        display.show_only(place.switches, reset=False)
        display.pages = place.tabs
        display.page = place.tab
        display.tool = place.tool
        # Later, since new runs are first given their usual speed.
        self.player.send(lambda session: setattr(self.player, "speed", place.speed))

    def open_lesson(self, name: str) -> None:
        self.commands.close_dialog()
        if lesson := read_lesson(name):
            self._begin(lesson)

    def _begin(self, lesson: Lesson, chosen: frozenset[str] = frozenset()) -> None:
        self.teach(lesson, chosen).turn_to(0, afresh=True)

    def teach(self, lesson: Lesson, chosen: frozenset[str] = frozenset()) -> Tutor:
        """Make it the open lesson. The tutor is yet to be told which page."""
        tutor = Tutor(
            self.player,
            self.display,
            self.background,
            self.commands,
            self.open_lesson,
            lesson,
            chosen,
        )
        self.commands.lesson = tutor
        return tutor

    def settle_in(self, frame: Frame) -> bool:
        """Called once the scene is drawn. True if a link has changed what it should show."""
        arrival = self.arrival
        if arrival is None or self.player.task or frame is not self.player.frame:
            return False
        return next(arrival, False)

    def tick(self, seconds: float, dragging: bool) -> None:
        """Let the player take the steps for the next frame, unless something holds time still."""
        frame = self.frame
        if frame and any(state.holds_time(frame.side) for state in self.display.states):
            self.player.set_playing(False)
        if dragging or self.documents.draft:
            self.player.hold()
        else:
            self.player.tick(seconds)

    def likeness(self) -> Callable[["AppState"], None]:
        """A function that makes another window show what this one shows now."""
        shown = self.display.copied()
        speed = self.player.speed
        side = self.frame.selected if self.frame else 0

        def arrange(other: AppState) -> None:
            other.display.imitate(shown)
            other.player.speed = speed
            other.player.send(lambda session: session.select(side))

        return arrange

    def wait(self) -> None:
        """Until all work is done. For pictures and tests; a window never waits."""
        self.player.worker.wait()
        self.background.worker.wait()

    def close(self) -> None:
        self.is_closing = True
        last_seen = self.messages.current
        self.player.close()
        message = self.messages.current
        if message and message is not last_seen:  # how a save or an export ended
            print(message.text, file=sys.stderr)
        self.background.close()
        self.display.remember_look()
        if self.autosave:
            self.autosave.close()
