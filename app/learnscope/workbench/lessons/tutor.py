"""A student's way through a lesson: the open page, their predictions and the goals they met."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from learnscope.runs.experiment import Values
from learnscope.runs.run import Run
from learnscope.workbench.editing.session import Session
from learnscope.workbench.lessons.lesson import Lesson, Page
from learnscope.workbench.lessons.reading import is_recipe
from learnscope.workbench.lessons.staging import is_met, staged
from learnscope.workbench.playback.frame import Frame
from learnscope.workbench.playback.speeds import SPEEDS, Speed

if TYPE_CHECKING:
    from learnscope.workbench.app_state import AppState

_TIME = frozenset({"play", "forward", "mistake", "walk", "timeline"})


@dataclass(eq=False)
class Tutor:
    app: AppState
    lesson: Lesson
    chosen: frozenset[str] = frozenset()
    """Settings that the user put over the lesson's own, on the command line."""
    at: int = 0
    answers: dict[int, str] = field(default_factory=dict)
    reached: set[int] = field(default_factory=set)
    _asked_for: int | None = None
    """The page whose set-up was last sent to the player."""
    _ready: int | None = None
    """The open page, once its run is there."""
    _tab: str | None = None
    """The tab to go to once the scene is showing that set-up. Empty for its first."""
    _speeds: tuple[int, int] | None = None
    """The speed before a page set one, and the one that it set."""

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
    def locked(self) -> frozenset[str]:
        """A prediction is only worth making before the run can give it away."""
        return frozenset({*self.page.lock, *self.hidden, *(_TIME if self.is_asking else ())})

    def turn_to(self, at: int, *, afresh: bool = False) -> None:
        app = self.app
        lesson = self.lesson
        player = self.app.player
        at = min(max(at, 0), len(lesson.pages) - 1)
        set_up = lesson.set_up_by(at)
        afresh |= set_up != self._asked_for or at < self.at
        self.at = at
        self._asked_for = set_up
        self._ready = None
        page = lesson.pages[at]
        before = app.frame.side.start if app.frame else None
        runs: list[Run] = []

        def stage() -> list[Run]:
            try:
                runs.extend(staged(lesson, at, before, player.progress))
                self._speeds = None  # new runs start at their usual speed
                return runs
            except BaseException:  # its words must not stand over some other run
                if app.tutor is self:
                    app.close_lesson()
                raise

        def begin(session: Session) -> None:
            if session.runs == runs and not is_recipe(lesson):
                session.lesson_settings = tuple(map(self._own_settings, runs))
            if app.tutor is self and self.at == at:  # else the student has already gone on
                self._ready = at
                if page.speed:
                    self._set_speed(SPEEDS.index(Speed(page.speed, per_frame=True)))
                player.pause_at = page.until
                by_default = afresh and page.steps is None if page.play is None else page.play
                if afresh or page.play is not None or self.is_asking:
                    player.set_playing(by_default and not self.is_asking)

        if afresh:
            player.set_playing(False)
            player.open("Setting up", stage, play=False)
        app.show_only(page.show, reset=afresh)
        self._tab = page.tab or ("" if afresh else None)
        player.send(begin)

    def _own_settings(self, run: Run) -> Values:
        return {key: value for key, value in run.experiment.given.items() if key not in self.chosen}

    def _set_speed(self, speed: int) -> None:
        player = self.app.player
        before = self._speeds[0] if self._speeds else player.speed
        self._speeds = (before, speed)
        player.speed = speed

    def restore_speed(self) -> None:
        """Unless the student has chosen another."""
        if self._speeds and self.app.player.speed == self._speeds[1]:
            self.app.player.speed = self._speeds[0]

    def predict(self, choice: str) -> None:
        if self.is_asking:
            self.answers[self.at] = choice
            self.app.player.set_playing(self.page.play is not False)

    def watch(self, frame: Frame) -> bool:
        """Called once the scene is drawn. True if it must be drawn again.

        A goal stays met, so that one which the run only passes through still counts.
        """
        app = self.app
        at = self.at
        goal = self.page.goal
        background = self.app.background
        if not self.is_ready or app.player.task or frame is not app.frame:
            return False
        if at + 1 == len(self.lesson.pages) and not self.is_waiting:
            app.finished_lessons.add(self.lesson.name)
        if self._tab is not None:
            app.page = self._tab if self._tab in app.pages else app.pages[0]
            self._tab = None
            return True
        if not goal or at in self.reached:
            return False

        def check_goal() -> None:
            if is_met(goal, frame):
                self.reached.add(at)

        seconds = 0.5 * (self.app.player.playing and frame.side.experiment.data.images)
        versions = background.paced("goal", [side.version for side in frame.sides], seconds)
        background.latest("goal", (self, at, versions, frame.selected), check_goal)
        return False
