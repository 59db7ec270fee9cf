"""A run: one learner, its data and its history. No threads and no clocks.

The window, the command line and the tests all drive this same object. Going back in time restores
a checkpoint and replays the steps and events since, which gives the very same bits.
"""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from learnscope.base.arrays import Reals, Targets
from learnscope.base.errors import InputError
from learnscope.base.progress import Progress, unwatched
from learnscope.data.edits import Edits
from learnscope.data.prepared import Part
from learnscope.models.learner import Explanation, Stop, Until
from learnscope.runs.events import Change, ChooseSplit, Event, Setup, TypeWeights
from learnscope.runs.experiment import Experiment
from learnscope.runs.history import WAYPOINTS, Checkpoint, CurvePoint, History, next_mark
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


class Run:
    def __init__(self, start: Start) -> None:
        self.start, experiment = start, start.experiment
        self._setup, self._applied = Setup(experiment, start.edits), 0
        self.source = self._setup.source(start.prepared)
        self.learner = experiment.kind.learner(
            experiment.model, experiment.training, self.source, experiment.seed
        )
        self.step = 0
        self.history = History([self._checkpoint()], [self.reading()])
        self.snapping = False
        """Whether replay has missed a stored checkpoint, so that seeking keeps to checkpoints."""
        self._diverged = False
        # A sample's cost goes with the size of the model. This keeps a watcher well informed.
        self._longest_stretch = max(2**27 // self.history.snapshot_bytes, 1)

    @classmethod
    def resume(cls, record: Record) -> Run:
        run = cls(record.start)
        run.history, run._diverged = record.history.copy(), record.diverged
        run._restore(record.now)
        return run

    def record(self) -> Record:
        history, now = self.history.copy(), self._checkpoint()
        if self.step == history.head:
            history.pin(now)
        return Record(self.start, history, now, self._diverged)

    @property
    def experiment(self) -> Experiment:
        """The settings in force at this step."""
        return self._setup.experiment

    @property
    def position(self) -> int:
        """How many samples have been seen. Runs that are compared keep level by this."""
        return self.learner.position

    @property
    def edits(self) -> Edits:
        return self._setup.edits

    @property
    def status(self) -> Status:
        if self._diverged and self.step == self.history.head:
            return "diverged"
        if not (self.source.ready(self.position) and self.learner.is_able):
            return "waiting"
        return "converged" if self.learner.done else "learning"

    @property
    def is_costly(self) -> bool:
        """Whether replaying from a checkpoint takes long enough to notice."""
        return self.learner.steps_per_reading > 1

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

    def step_unchanged(self) -> Explanation | None:
        """Replay one step, and explain it as it was before any event that followed it."""
        self.learner.advance(1, Until.LIMIT)
        self.step, explanation = self.learner.steps, self.learner.explain()
        ahead = self.history.at_or_before(self.step)
        if ahead.step == self.step:
            self._apply_due(ahead.events)
            self.snapping |= not ahead.matches(self.learner.snapshot())
        self._apply_due()
        return explanation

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

    def _stretch(self) -> int:
        """The most steps to take before a watcher is told."""
        cost = self.learner.steps_per_reading
        return max(self.learner.steps_within(self._longest_stretch), 1 if cost == 1 else 4 * cost)

    def seek(self, step: int, progress: Progress = unwatched) -> None:
        """Go to any step up to the furthest reached. If cancelled, it stops on the way there."""
        history = self.history
        step = min(max(step, 0), history.head)
        if step == self.step:
            return
        if self.step == history.head:
            history.pin(self._checkpoint())
        forwards, earlier = step > self.step, history.at_or_before(step)
        if earlier.step < step < history.inherited:
            later = history.after(step)
            self._replay(
                earlier, later.step, progress
            )  # a trial, to see whether it lands on `later`
            if self.snapping:
                earlier = later if forwards else earlier
                step = earlier.step
        self._replay(history.nearest(step) if step > history.inherited else earlier, step, progress)

    def follow(self, position: int, *, beyond_head: bool) -> None:
        """Go to the last step that has seen at most this many samples."""
        earlier = self.history.before_position(position)
        if position < self.position or earlier.step > self.step:
            self.seek(earlier.step)
        while (steps := self.learner.steps_within(position - self.position)) > 0:
            later = self.history.events[self._applied :]  # which may change the batch size
            horizon = later[0][0] if later else None if beyond_head else self.history.head
            steps = steps if horizon is None else min(steps, horizon - self.step)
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

    @property
    def every_edit(self) -> Edits:
        """Including those made at later steps."""
        return self._setup.after(self.history.events[self._applied :]).edits

    def _checkpoint(self) -> Checkpoint:
        return Checkpoint(self.step, self._applied, self.position, self.learner.snapshot())

    def _switch_to(self, setup: Setup) -> None:
        if not setup.same_data_as(self._setup):
            self.source = setup.source(self.start.prepared)
        self._setup = setup
        self.learner.configure(setup.experiment.model, setup.experiment.training, self.source)

    def _take_effect(self, event: Event, setup: Setup) -> None:
        if isinstance(event, TypeWeights):
            self.learner.set_weights(event.weights)
        elif isinstance(event, ChooseSplit):
            self.learner.choose_split(event.feature, event.threshold)
        else:
            self._switch_to(setup)
        self._applied += 1

    def _apply_due(self, up_to: int | None = None) -> None:
        """Apply again the recorded events of this step."""
        events = self.history.events
        last = len(events) if up_to is None else up_to
        while self._applied < last and events[self._applied][0] == self.step:
            dated = events[self._applied]
            self._take_effect(dated[1], self._setup.after([dated]))

    def _restore(self, checkpoint: Checkpoint) -> None:
        if checkpoint.events != self._applied:
            first = Setup(self.start.experiment, self.start.edits)
            self._switch_to(first.after(self.history.events[: checkpoint.events]))
        self.learner.restore(checkpoint.snapshot)
        self.step, self._applied = checkpoint.step, checkpoint.events
        self._apply_due()

    def _replay(self, checkpoint: Checkpoint, step: int, progress: Progress) -> None:
        self._restore(checkpoint)
        # Someone who has come back to a step is likely to want the one before it next.
        for short_of in (*(WAYPOINTS if self.is_costly else ()), 0):
            stop = step - short_of
            while self.step < stop:
                self._replay_towards(min(stop, self.step + self._stretch()), Until.LIMIT)
                progress((self.step - checkpoint.step) / (step - checkpoint.step))
                if short_of and self.step == stop:
                    self.history.leave_waypoint(self._checkpoint())

    def _replay_towards(self, end: int, until: Until) -> Stop:
        """Replay as far as the next event or checkpoint. Being done is no reason to stop here."""
        ahead, events = self.history.after(self.step), self.history.events
        if self._applied < len(events):
            end = min(end, events[self._applied][0])
        watching = until == Until.MISTAKE and not self.learner.done
        taken, stop = self.learner.advance(
            min(end, ahead.step) - self.step, until if watching else Until.LIMIT
        )
        self.step += taken
        stuck = stop in (Stop.DIVERGED, Stop.WAITING) or not (taken or watching)
        if self.step == ahead.step or stuck:
            self._apply_due(ahead.events)
            self.snapping |= not ahead.matches(self.learner.snapshot())
            self._restore(ahead)
        else:
            self._apply_due()
        return stop

    def _recover(self) -> None:
        """Return to the last finite state, which the failed step has overwritten."""
        last_finite = self.step
        self._restore(self.history.at_or_before(last_finite))
        for step, _ in [*self.history.events[self._applied :], (last_finite, None)]:
            self.step += self.learner.advance(step - self.step, Until.LIMIT)[0]
            self._apply_due()
        self.history.cut(self.step)  # a user's rule may fail sooner the second time
        self._diverged = True
