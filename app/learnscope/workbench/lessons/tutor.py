"""A student's way through a lesson: the open page, their predictions and the goals they met."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from typing import Any

from learnscope.runs.experiment import Values
from learnscope.runs.run import Run
from learnscope.workbench.background import Background
from learnscope.workbench.commands import Commands
from learnscope.workbench.display import Display
from learnscope.workbench.editing.session import Session
from learnscope.workbench.lessons.lesson import PICTURES, Lesson, Page
from learnscope.workbench.lessons.reading import is_recipe
from learnscope.workbench.lessons.readings import Reading, read_goal
from learnscope.workbench.lessons.staging import staged
from learnscope.workbench.playback.frame import Frame
from learnscope.workbench.playback.player import Player
from learnscope.workbench.playback.speeds import SPEEDS, Speed

_TIME = frozenset({"play", "forward", "mistake", "walk", "timeline"})


@dataclass(eq=False)
class Tutor:
    player: Player
    display: Display
    background: Background
    commands: Commands
    open_lesson: Callable[[str], None]
    lesson: Lesson
    chosen: frozenset[str] = frozenset()
    """Settings that the user put over the lesson's own, on the command line."""
    at: int = 0
    answers: dict[int, str] = field(default_factory=dict)
    reached: set[int] = field(default_factory=set)
    readings: list[Reading] = field(default_factory=list)
    """Where the run stands on the open page's goal."""
    _asked_for: int | None = None
    """The page whose set-up was last sent to the player."""
    _ready: int | None = None
    """The open page, once its run is there."""
    _tab: str | None = None
    """The tab to go to once the scene is showing that set-up. Empty for its first."""
    _speeds: tuple[int, int] | None = None
    """The speed before a page set one, and the one that it set."""

    @property
    def chosen_settings(self) -> dict[str, Any]:
        return {key: self.lesson.settings[key] for key in sorted(self.chosen)}

    @property
    def page(self) -> Page:
        return self.lesson.pages[self.at]

    @property
    def is_ready(self) -> bool:
        return self._ready == self.at

    @property
    def is_asking(self) -> bool:
        return bool(self.page.question) and self.at not in self.answers

    @property
    def is_waiting(self) -> bool:
        """Whether the open page still wants a prediction, or its goal met."""
        return self.is_asking or (bool(self.page.goal) and self.at not in self.reached)

    @property
    def hidden(self) -> frozenset[str]:
        """On a page with a question, only until it is answered."""
        return frozenset(() if self.at in self.answers else self.page.hide)

    @property
    def subject(self) -> str:
        """The card that the page talks about, or the one that answering it has just revealed."""
        revealed = [name for name in self.page.hide if name not in self.hidden]
        named = (*revealed, self.page.view, self.page.point, self.page.mentioned_view)
        return next((name for name in named if name in PICTURES), "main")

    @property
    def locked(self) -> frozenset[str]:
        """A prediction is only worth making before the run can give it away."""
        return self.hidden.union(self.page.lock, _TIME if self.is_asking else ())

    def refusal(self, names: Collection[str]) -> str | None:
        """Why these settings or actions cannot be used, if they cannot."""
        if self.locked.isdisjoint(names):
            return None
        if self.is_asking and set(names).isdisjoint(self.page.lock):
            return "Make your prediction first."
        return "The lesson has locked that for now."

    def asks_to_change(self, key: str) -> bool:
        return self.page.asks_to_change(key)

    def turn_by(self, pages: int) -> None:
        if 0 <= self.at + pages < len(self.lesson.pages):
            self.turn_to(self.at + pages)

    def turn_to(self, at: int, *, afresh: bool = False) -> None:
        lesson = self.lesson
        player = self.player
        at = min(max(at, 0), len(lesson.pages) - 1)
        set_up = lesson.set_up_by(at)
        afresh |= set_up != self._asked_for or at < self.at
        self.at = at
        self._asked_for = set_up
        self._ready = None
        self.readings = []
        self.display.folded = None  # or the new page could not be read
        self.display.enlarge(None)
        page = lesson.pages[at]
        before = self.player.frame.side.start if self.player.frame else None
        runs: list[Run] = []

        def stage() -> list[Run]:
            try:
                runs.extend(staged(lesson, at, before, player.progress))
                self._speeds = None  # new runs start at their usual speed
                return runs
            except BaseException:  # its words must not stand over some other run
                if self.commands.lesson is self:
                    self.commands.close_lesson()
                raise

        def begin(session: Session) -> None:
            if session.runs == runs and not is_recipe(lesson):
                session.lesson_settings = tuple(map(self._own_settings, runs))
            if (
                self.commands.lesson is self and self.at == at
            ):  # else the student has already gone on
                self._make_ready(at)
                if afresh or page.play is not None or self.is_asking:
                    player.set_playing(page.plays_at_first and not self.is_asking)

        if afresh:
            player.set_playing(False)
            player.open("Setting up", stage, play=False)
        self.display.show_only(page.show, reset=afresh)
        self._tab = page.tab or ("" if afresh else None)
        player.send(begin)

    def resume(self, at: int, answers: dict[int, str], reached: set[int]) -> None:
        """Show a page over the runs that are open, as they stand."""
        self.at = at
        self.answers = answers
        self.reached = reached
        self._asked_for = self.lesson.set_up_by(at)
        self.display.folded = None
        self.display.show_only(self.page.show, reset=True)

        def begin(session: Session) -> None:
            if not is_recipe(self.lesson):
                session.lesson_settings = tuple(map(self._own_settings, session.runs))
            if self.commands.lesson is self and self.at == at:
                self._make_ready(at)

        self.player.send(begin)

    def _make_ready(self, at: int) -> None:
        page = self.lesson.pages[at]
        self._ready = at
        if page.speed:
            self._set_speed(SPEEDS.index(Speed(page.speed, per_frame=True)))
        self.player.pause_at = page.until

    def _own_settings(self, run: Run) -> Values:
        return {key: value for key, value in run.experiment.given.items() if key not in self.chosen}

    def _set_speed(self, speed: int) -> None:
        player = self.player
        before = self._speeds[0] if self._speeds else player.speed
        self._speeds = (before, speed)
        player.speed = speed

    def restore_speed(self) -> None:
        """Unless the student has chosen another."""
        if self._speeds and self.player.speed == self._speeds[1]:
            self.player.speed = self._speeds[0]

    def predict(self, choice: str) -> None:
        if self.is_asking:
            self.answers[self.at] = choice
            self.player.set_playing(self.page.play is not False)

    def watch(self, frame: Frame) -> bool:
        """Called once the scene is drawn. True if it must be drawn again.

        A goal stays met, so that one which the run only passes through still counts.
        """
        at = self.at
        goal = self.page.goal
        background = self.background
        if not self.is_ready or self.player.task or frame is not self.player.frame:
            return False
        if at + 1 == len(self.lesson.pages) and not self.is_waiting:
            self.display.finished_lessons.add(self.lesson.name)
        if self._tab is not None:
            self.display.page = (
                self._tab if self._tab in self.display.pages else self.display.pages[0]
            )
            self._tab = None
            return True
        if not goal or at in self.reached:
            return False

        def check_goal() -> None:
            readings = read_goal(goal, frame)
            if self.at == at:
                self.readings = readings
            if all(reading.holds for reading in readings):
                self.reached.add(at)

        seconds = 0.5 if self.player.playing and frame.side.experiment.data.images else 0.0
        versions = background.paced("goal", [side.version for side in frame.sides], seconds)
        background.latest("goal", (self, at, versions, frame.selected), check_goal)
        return False
