"""A run: one learner, its data and its history. No threads and no clocks.

The window, the commands and the Python API all drive this same object. Here it takes new steps and
events, and writes them down. `replay` goes back to them.
"""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from learnscope.base.arrays import Reals, Targets
from learnscope.base.errors import InputError
from learnscope.base.progress import Progress, unwatched
from learnscope.data.prepared import Part
from learnscope.models.learner import Forecast, Stop, Until
from learnscope.runs.events import Change, Event
from learnscope.runs.experiment import Experiment
from learnscope.runs.history import Checkpoint, CurvePoint, History, next_mark
from learnscope.runs.replay import Replay
from learnscope.runs.start import Start, begin_again

CURVE_ROWS = 500
"""Curves score a fixed sample of this many rows of each part. Final figures use every row."""

Status = Literal["learning", "converged", "diverged", "waiting"]
Watcher = Callable[[int], bool]
"""Told the step now and then during a long advance. It returns False to end the advance there."""

_PREFIXES = {part: f"{part.name.lower()}_" for part in Part}


@dataclass(frozen=True, eq=False)
class Record:
    """A whole run at one moment, frozen: what undo keeps and what a saved file holds."""

    start: Start
    history: History
    now: Checkpoint
    diverged: bool
    forecast: Forecast | None = None


class Run(Replay):
    def __init__(self, start: Start) -> None:
        super().__init__(start)
        self.history = History([self._checkpoint()], [self.reading()])
        self._diverged = False

    @classmethod
    def resume(cls, record: Record) -> Run:
        run = cls(record.start)
        run.history = record.history.copy()
        run._diverged = record.diverged
        run._restore(record.now)
        run.learner.forecast = record.forecast
        return run

    def record(self) -> Record:
        history = self.history.copy()
        now = self._checkpoint()
        if self.step == history.head:
            history.pin(now)
        return Record(self.start, history, now, self._diverged, self.learner.forecast)

    @property
    def status(self) -> Status:
        if self._diverged and self.step == self.history.head:
            return "diverged"
        if not (self.source.ready(self.position) and self.learner.is_able):
            return "waiting"
        return "converged" if self.learner.done else "learning"

    def scores(self, limit: int | None = None) -> dict[str, float]:
        """`train_accuracy`, `test_loss` and the like, on at most `limit` rows of each part."""
        return {
            _PREFIXES[part] + name: score
            for part, rows in self.source.scored(self.position, limit).items()
            for name, score in self.learner.measure(rows).items()
        }

    def reading(self) -> CurvePoint:
        """The curves' values at this step."""
        return CurvePoint(self.step, self.position, self.scores(CURVE_ROWS) | self.learner.gauges())

    def curve_so_far(self) -> list[CurvePoint]:
        return [*(point for point in self.history.curve if point.step < self.step), self.reading()]

    def last_reading(self) -> CurvePoint:
        """The same, but with the scores of the curves' last point, which cost nothing."""
        curve = self.history.curve
        last = curve[max(bisect_right(curve, self.step, key=lambda point: point.step) - 1, 0)]
        return CurvePoint(self.step, self.position, last.scores | self.learner.gauges())

    def predict(self, values: Reals) -> Targets:
        """Class numbers, or measurements, for rows in the data's own units."""
        return self.learner.predict(self.source.encoder.encode(values))

    def advance(
        self, steps: int, until: Until = Until.DONE, carry_on: Watcher | None = None
    ) -> Stop:
        """Take up to this many steps: through the recorded future first, if there is one."""
        if not self.experiment.kind.counts_samples:  # it may know how few steps are left
            steps = min(steps, max(self.learner.steps_within(steps), 1))
        end = self.step + steps
        while self.step < min(end, self.history.head):
            if self._replay_towards(end, until) is Stop.MISTAKE:
                return Stop.MISTAKE
        if end - self.step < 2048 or self.is_costly:
            return self._explore(end, until, carry_on)
        began = self._checkpoint()
        stop = self._explore(end, until, carry_on)
        reached = self.step
        if stop is not Stop.LIMIT and 0 < 16 * (reached - began.step) < min(steps, 2**24):
            # It ended so early that its curve has few points. The stretch is short: do it again.
            self._restore(began)
            self.drop_future()
            self._explore(reached, Until.LIMIT, None)
            self._diverged = stop is Stop.DIVERGED
        return stop

    def _explore(self, end: int, until: Until, carry_on: Watcher | None) -> Stop:
        """Take steps that have never been taken, leaving curve points and checkpoints."""
        steps = end - self.step
        while self.step < end:
            if self._diverged:
                return Stop.DIVERGED
            mark = next_mark(self.step, steps, self.learner.steps_per_reading)
            count = min(mark - self.step, end - self.step, self._stretch())
            taken, stop = self.learner.advance(count, until)
            self.step = self.history.head = self.step + taken
            if stop is Stop.DIVERGED:
                self._recover()
            elif self.step == mark:
                wanted = self.history.wants_checkpoint(mark)
                self.history.add(self.reading(), self._checkpoint() if wanted else None)
            if stop is not Stop.LIMIT or (carry_on and not carry_on(self.step)):
                return stop
        return Stop.LIMIT

    def follow(self, position: int, *, beyond_head: bool) -> None:
        """Go to the last step that has seen at most this many samples."""
        earlier = self.history.before_position(position)
        if position < self.position or earlier.step > self.step:
            self.seek(earlier.step)
        while (steps := self.learner.steps_within(position - self.position)) > 0:
            later = self.history.events[self._applied :]  # which may change the batch size
            if later:
                steps = min(steps, later[0][0] - self.step)
            elif not beyond_head:
                steps = min(steps, self.history.head - self.step)
            if not steps or self.advance(steps, Until.LIMIT) is not Stop.LIMIT:
                return

    def apply(self, event: Event) -> None:
        """Make something happen at this step. It replaces any later steps."""
        setup = self._setup.after([(self.step, event)])
        if isinstance(event, Change) and self.experiment.must_restart_for(setup.experiment):
            raise InputError(f"Changing {', '.join(event.values)} needs a restart.")
        self._take_effect(event, setup)  # first, so that a refused event costs no history
        self.drop_future()
        self.history.events.append((self.step, event))

    def drop_future(self) -> None:
        self.history.cut(self.step)
        self._diverged = False

    def restarted(self, experiment: Experiment, progress: Progress = unwatched) -> Run:
        """A new run at step 0, on as much of the present data as the settings allow."""
        return Run(begin_again(self.start, self.every_edit, experiment, progress))

    def _recover(self) -> None:
        """Return to the last finite state, which the failed step has overwritten."""
        last_finite = self.step
        self._restore(self.history.at_or_before(last_finite))
        for step, _ in [*self.history.events[self._applied :], (last_finite, None)]:
            self.step += self.learner.advance(step - self.step, Until.LIMIT)[0]
            self._apply_due()
        self.history.cut(self.step)  # a user's rule may fail sooner the second time
        self._diverged = True
