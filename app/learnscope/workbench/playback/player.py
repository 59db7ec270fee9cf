"""Plays a session on its own thread: takes commands, publishes frames.

The window calls `tick` once for each frame that it draws. That buys the next frame's steps, which
are taken while this one is being drawn.
"""

import time
from collections.abc import Callable, Hashable, Sequence
from typing import NamedTuple

from learnscope.models.kind import UNLIMITED, Pace
from learnscope.models.learner import Stop, Until
from learnscope.runs.run import Run
from learnscope.workbench.documents.autosave import Autosave
from learnscope.workbench.editing.session import Session
from learnscope.workbench.playback.frame import Frame, Side, frame_of
from learnscope.workbench.playback.slicing import Slicer
from learnscope.workbench.playback.speeds import DEFAULT_SPEED, SPEEDS, Speed, nearest_speed
from learnscope.workbench.playback.throughput import Throughput
from learnscope.workbench.workers import start_worker
from learnscope.workbench.workers.worker import CancelledError

Command = Callable[[Session], object]
SLICE_SECONDS = 0.006


class Task(NamedTuple):
    """A command that may take long enough to need a progress bar."""

    label: str
    since: float
    share: float | None = None


class Player:
    def __init__(
        self,
        on_failure: Callable[[str], None],
        autosave: Autosave | None,
        usual_pace: Callable[[Side], Pace],
    ) -> None:
        self.frame: Frame | None = None
        self.task: Task | None = None
        self.commands = 0
        """How many have been carried out."""
        self.playing = False
        self.pause_at: int | None = None
        """A step that a lesson wants looked at."""
        self.speed = DEFAULT_SPEED
        self.worker = start_worker("player", on_failure)
        self._autosave = autosave
        self._usual_pace = usual_pace
        self._session: Session | None = None
        self._until = Until.DONE
        self._resume_when_able = False
        self._resume_at_restart = False
        self._latest: tuple[Hashable, object] = None, None
        self._usual: tuple[object, int] | None = None
        self.throughput = Throughput()
        self._owed = 0
        self._part_step = 0.0
        self._cancelled = False
        self._frame_wanted = False
        self._slicer = Slicer(SLICE_SECONDS)

    @property
    def session(self) -> Session | None:
        """Only for the worker's jobs."""
        return self._session

    @property
    def runs(self) -> list[Run]:
        """For when it has been closed."""
        return self._session.runs if self._session else []

    def open(
        self,
        label: str,
        load: Callable[[], Sequence[Run]],
        play: bool = True,
        side: int = -1,
        then: Command | None = None,
    ) -> None:
        """Open other runs. New ones may play; ones that have been trained wait.

        `side` is the one that is then in control. `then` is done only if they open.
        """

        def job() -> None:
            runs = load()
            if self._session is None:
                self._session = Session(runs, self.progress)
            else:
                self._session.replace(runs)
            self._session.select(side)
            if self._autosave:
                self._autosave.note_opened(self._session)
            self._usual = None
            self.set_playing(play and runs[0].history.head == 0)
            if then:
                then(self._session)

        self._submit(job, None, label)

    def send(self, command: Command, topic: Hashable = None, label: str = "Working") -> None:
        """Queue a command. It replaces a waiting one on the same topic, as in a drag."""
        self._submit(lambda: self._session and command(self._session), topic, label)

    def progress(self, share: float) -> None:
        """For commands to report to, on the player's thread."""
        self.worker.give_way()
        if self._cancelled:
            raise CancelledError
        if self.task:
            self.task = self.task._replace(share=share)

    def cancel(self) -> None:
        self._cancelled = True

    def set_playing(self, playing: bool, until: Until = Until.DONE) -> None:
        self.playing = playing
        self._until = until
        self._resume_when_able = False
        self._resume_at_restart = False
        self._owed = 0
        self._part_step = 0.5

    def hold(self) -> None:
        """Take no more steps until the next `tick`."""
        self._owed = 0

    def tick(self, seconds: float) -> None:
        """A frame is being drawn, this long after the one before."""
        self._frame_wanted = True
        if not self.playing or not self.worker.idle:
            return
        steps, per_frame = SPEEDS[self.speed]
        if self._until == Until.MISTAKE:
            steps = UNLIMITED
        elif not per_frame:
            due = self._part_step + steps * seconds
            steps = int(due)
            self._part_step = due % 1
        if steps:
            self._owed = steps
            self.worker.submit(self._play_slice)

    def close(self) -> None:
        """Finish what was asked for, such as a save, and keep what is not saved."""
        self.set_playing(False)
        self.cancel()
        self.worker.submit(lambda: self._keep(urgent=True))
        self.worker.wait()
        self.worker.close()

    def _submit(self, job: Callable[[], object], topic: Hashable, label: str) -> None:
        def command() -> None:
            self._cancelled = False
            self.task = Task(label, time.monotonic())
            self._slicer = Slicer(SLICE_SECONDS)  # steps may be about to cost far more
            try:
                self._keep(urgent=True)
                job()
            finally:
                self._publish()
                self.task = None
                self.commands += 1

        if topic is None or topic != self._latest[0]:  # only the last in the queue may be replaced
            self._latest = topic, object()
        self.worker.submit(command, self._latest)

    def _play_slice(self) -> None:
        session = self._session
        steps = min(self._owed, self._slicer.steps)
        if session is None:
            return
        if steps and self._look_ahead(session.run, steps):
            self.worker.submit(self._play_slice)  # behind any command that has come meanwhile
            return
        began = time.perf_counter()
        until = self._until
        ahead = session.steps_planned(), max((self.pause_at or 0) - session.step, 0)
        planned = min(filter(None, ahead), default=None)
        steps = min(steps, planned or steps)
        if session.step == 0:  # the first step may have to be compiled
            self.task = Task("Getting ready", time.monotonic())
        try:
            stop = session.advance(steps, until)
        except Exception:
            self.set_playing(False)
            raise
        finally:
            self.task = None
        self._slicer.took(steps, time.perf_counter() - began)
        self._owed = max(self._owed - steps, 0)
        if stop is not Stop.LIMIT:
            self.set_playing(False)
            self._resume_when_able = until == Until.DONE
        elif steps == planned:
            self.set_playing(False)
            self._resume_at_restart = steps == ahead[0]
        if self._frame_wanted or not self._owed:
            began = time.perf_counter()
            self._publish()
            # Where frames are costly, spend at least as long learning as showing.
            self._slicer.seconds = max(SLICE_SECONDS, time.perf_counter() - began)
        if self._owed and self.playing:
            self.worker.submit(self._play_slice)

    def _look_ahead(self, run: Run, steps: int) -> bool:
        """Whether the learner had to work on finding out if it should pause within these steps."""
        if any(step > 0 for step, _ in run.history.events):
            return False  # someone who steers a run also decides when it stops
        self.task = self.task or Task("Finding when to stop", time.monotonic())
        busy = False
        try:
            busy = run.learner.look_ahead(steps)
        finally:
            if not busy:
                self.task = None
        return busy

    def _publish(self) -> None:
        if self._session is None:
            return
        self._frame_wanted = False
        self.frame = frame_of(self._session, hurried=self.playing)
        self.throughput.note(self._session.run.position, self.playing)
        self._follow_usual_speed(self.frame.side)
        # A run that stopped only for lack of work goes on when it is given more.
        able = any(side.status == "learning" for side in self.frame.sides)
        if (self._resume_when_able and able) or (self._resume_at_restart and not self.frame.head):
            self.set_playing(True)
        self._keep(urgent=not self.playing)

    def _follow_usual_speed(self, side: Side) -> None:
        """Each kind of learner has its own. One that the user chose lasts while the kind does."""
        kind = side.experiment.kind
        wanted = Speed(*self._usual_pace(side))
        usual = nearest_speed(wanted)
        if self._usual is None or self._usual[0] != kind.pace or self._usual[1] == self.speed:
            self.speed = usual
        self._usual = kind.pace, usual

    def _keep(self, urgent: bool) -> None:
        if self._autosave and self._session:
            self._autosave.consider(self._session, urgent)
