"""Going to any step that a run has already taken.

Restore the last checkpoint before it, then take the steps and apply the events since. Nothing in a
step depends on the clock or on chance, so this gives the very same bits.
"""

from learnscope.base.errors import InputError
from learnscope.base.progress import Progress, unwatched
from learnscope.data.edits import Edits
from learnscope.models.explanation import Explanation
from learnscope.models.learner import LearnerEvent, Stop, Until
from learnscope.runs.events import Event, Setup
from learnscope.runs.experiment import Experiment
from learnscope.runs.history import WAYPOINTS, Checkpoint, History
from learnscope.runs.start import Start


class Replay:
    """A learner at one step of a history, with the settings and data in force there."""

    history: History

    def __init__(self, start: Start) -> None:
        self.start = start
        experiment = start.experiment
        self._setup = Setup(experiment, start.edits)
        self._applied = 0
        self.source = self._setup.source(start.prepared)
        self.learner = experiment.kind.learner(
            experiment.model, experiment.training, self.source, experiment.seed
        )
        self.step = 0
        self.snapping = False
        """Whether replay has missed a stored checkpoint, so that seeking keeps to checkpoints."""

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
    def every_edit(self) -> Edits:
        """Including those made at later steps."""
        return self._setup.after(self.history.events[self._applied :]).edits

    @property
    def is_costly(self) -> bool:
        """Whether replaying from a checkpoint takes long enough to notice."""
        return self.learner.steps_per_reading > 1

    def seek(self, step: int, progress: Progress = unwatched) -> None:
        """Go to any step up to the furthest reached. If cancelled, it stops on the way there."""
        history = self.history
        step = min(max(step, 0), history.head)
        if step == self.step:
            return
        if self.step == history.head:
            history.pin(self._checkpoint())
        forwards = step > self.step
        earlier = history.at_or_before(step)
        if earlier.step < step < history.inherited:
            later = history.after(step)
            self._replay(earlier, later.step, progress)  # a trial: does it land on `later`?
            if self.snapping:
                earlier = later if forwards else earlier
                step = earlier.step
        self._replay(history.nearest(step) if step > history.inherited else earlier, step, progress)

    def step_unchanged(self) -> Explanation | None:
        """Replay one step, and explain it as it was before any event that followed it."""
        self.learner.advance(1, Until.LIMIT)
        self.step = self.learner.steps
        explanation = self.learner.explain()
        if (kept := self.history.at_or_before(self.step)).step == self.step:
            self._compare_with(kept)
        self._apply_due()
        return explanation

    def _replay(self, checkpoint: Checkpoint, step: int, progress: Progress) -> None:
        self._restore(checkpoint)
        # Someone who has come back to a step is likely to want the one before it next.
        waypoints = WAYPOINTS if self.is_costly else ()
        for short_of in (*waypoints, 0):
            stop = step - short_of
            while self.step < stop:
                self._replay_towards(min(stop, self.step + self._stretch()), Until.LIMIT)
                progress((self.step - checkpoint.step) / (step - checkpoint.step))
                if short_of and self.step == stop:
                    self.history.leave_waypoint(self._checkpoint())

    def _replay_towards(self, end: int, until: Until) -> Stop:
        """Replay as far as the next event or checkpoint. Being done is no reason to stop here."""
        ahead = self.history.after(self.step)
        events = self.history.events
        if self._applied < len(events):
            end = min(end, events[self._applied][0])
        watching = until == Until.MISTAKE and not self.learner.done
        taken, stop = self.learner.advance(
            min(end, ahead.step) - self.step, until if watching else Until.LIMIT
        )
        self.step += taken
        stuck = stop in (Stop.DIVERGED, Stop.WAITING) or not (taken or watching)
        if self.step == ahead.step or stuck:
            self._compare_with(ahead)
            self._restore(ahead)
        else:
            self._apply_due()
        return stop

    def _compare_with(self, kept: Checkpoint) -> None:
        self._apply_due(kept.events)
        self.snapping |= not self.learner.is_at(kept.snapshot)

    def _stretch(self) -> int:
        """The most steps to take before a watcher is told."""
        samples = 2**27 // self.history.snapshot_bytes  # a sample's cost goes with the model's size
        cost = self.learner.steps_per_reading
        return max(self.learner.steps_within(samples), 1 if cost == 1 else 4 * cost)

    def _checkpoint(self) -> Checkpoint:
        return Checkpoint(self.step, self._applied, self.position, self.learner.snapshot())

    def _restore(self, checkpoint: Checkpoint) -> None:
        if checkpoint.events != self._applied:
            first = Setup(self.start.experiment, self.start.edits)
            self._switch_to(first.after(self.history.events[: checkpoint.events]))
        self.learner.restore(checkpoint.snapshot)
        self.step = checkpoint.step
        self._applied = checkpoint.events
        self._apply_due()

    def _apply_due(self, up_to: int | None = None) -> None:
        """Apply again the recorded events of this step."""
        events = self.history.events
        last = len(events) if up_to is None else up_to
        while self._applied < last and events[self._applied][0] == self.step:
            dated = events[self._applied]
            self._take_effect(dated[1], self._setup.after([dated]))

    def _take_effect(self, event: Event, setup: Setup) -> None:
        if isinstance(event, LearnerEvent):
            if not isinstance(event, self.experiment.kind.events):
                raise InputError(f"That cannot be done to a {self.experiment.kind.title.lower()}.")
            self.learner.apply(event)
        else:
            self._switch_to(setup)
        self._applied += 1

    def _switch_to(self, setup: Setup) -> None:
        if not setup.same_data_as(self._setup):
            self.source = setup.source(self.start.prepared)
        self._setup = setup
        self.learner.configure(setup.experiment.model, setup.experiment.training, self.source)
