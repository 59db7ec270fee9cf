"""The open runs (one, or two being compared) and every undoable change to them."""

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from learnscope.base.errors import InputError
from learnscope.base.progress import Progress, unwatched
from learnscope.data.carry_edits import on_training_rows
from learnscope.data.edits import Edits, Row
from learnscope.data.tables.table import Table
from learnscope.models.learner import LearnerEvent, Stop, Until
from learnscope.models.weights_event import TypeWeights
from learnscope.runs.events import Change, EditRows, TypeSample
from learnscope.runs.experiment import Experiment, Values
from learnscope.runs.lockstep import advance_together
from learnscope.runs.run import Record, Run
from learnscope.runs.start import Start, begin_again
from learnscope.workbench.editing.adapting import adapted, agreeing, is_shared
from learnscope.workbench.editing.restarting import start_again
from learnscope.workbench.editing.undo import State, UndoStack

Gesture = object
"""A token for one drag. Each change that carries it replaces the one before, so it is one event."""


class Session:
    def __init__(self, runs: Sequence[Run], progress: Progress = unwatched) -> None:
        self.runs = list(runs)
        self.side = len(runs) - 1
        self.revision = 0
        """Counts changes, other than steps."""
        self.lesson_settings: tuple[Values, ...] = ()
        """What a lesson set on each side. They last until its data or scene is left."""
        self.train_seconds = 0.0
        """Spent taking steps since the runs were opened, or began again."""
        self._progress = progress
        self.stack = UndoStack()
        self._gesture: Gesture = None

    @property
    def run(self) -> Run:
        """The side that the controls act on."""
        return self.runs[self.side]

    @property
    def step(self) -> int:
        return self.run.step

    @property
    def head(self) -> int:
        return max(run.history.head for run in self.runs)

    def records(self) -> tuple[Record, ...]:
        return tuple(run.record() for run in self.runs)

    def advance(self, steps: int, until: Until) -> Stop:
        if self.head == 0:
            self.train_seconds = 0.0
        began = time.perf_counter()
        selected_first = sorted(self.runs, key=lambda run: run is not self.run)
        stop = advance_together(selected_first, steps, until)
        self.train_seconds += time.perf_counter() - began
        return stop

    def seek(self, step: int, roughly: bool = False) -> None:
        """To a step of the selected side. The other keeps level by samples seen.

        For a drag, `roughly` lets a costly run stop at a checkpoint, which takes no replay.
        """
        if roughly and self.run.is_costly:
            stops = [self.run.history.head, *(kept.step for kept in self.run.history.checkpoints)]
            step = min(stops, key=lambda stop: abs(stop - step))
        self.run.seek(step, self._progress if self.run.is_costly else unwatched)
        for run in self._on_timeline():
            if step >= self.run.history.head:
                run.seek(run.history.head)
            elif run is not self.run:
                run.follow(self.run.position, beyond_head=False)

    def steps_planned(self) -> int | None:
        """How many steps are left of the selected side's plan. None without one, or beyond it."""
        learner = self.run.learner
        return learner.steps_within(max((learner.planned or 0) - learner.position, 0)) or None

    def select(self, side: int) -> None:
        self.side = side % len(self.runs)

    def change(
        self,
        changes: Values,
        gesture: Gesture = None,
        *,
        table: Table | None = None,
        restart: bool = False,
        both_sides: bool = False,
        leave_lesson: bool = False,
    ) -> str | None:
        """Live settings act from this step; any other restarts. `table` is the source, just read.

        Returns what to tell the user, if some of their edits could not stay.
        """
        unchanged = all(self.run.experiment.values.get(key) == new for key, new in changes.items())
        if (
            unchanged
            and not (restart or both_sides)
            and table is None
            and changes.keys() != {"model.init"}
        ):
            return None  # not worth an undo step
        notice = None
        with self._undoable(gesture):
            shared = {key: new for key, new in changes.items() if both_sides or is_shared(key)}
            left = self.lesson_settings if leave_lesson else ()
            wanted = [
                adapted(run, changes if run is self.run else shared, left) for run in self.runs
            ]
            wanted = agreeing(wanted, self.side)
            if left:
                self.lesson_settings = ()
                restart = True
            if len(left) > 1 and not wanted[0].differences(wanted[-1]):
                # The comparison was the lesson's, and nothing is left of it.
                wanted = [wanted[self.side]]
                self.runs = [self.run]
                self.side = 0
            pairs = list(zip(self.runs, wanted, strict=True))
            restart |= any(run.experiment.must_restart_for(new) for run, new in pairs)
            if changes and not shared and self.run.experiment.data.images and restart:
                # The other side may have taken an hour. It waits while this one catches up.
                self.runs[self.side] = self.run.restarted(wanted[self.side], self._progress)
            elif restart or table is not None:
                start, notice = start_again(self.runs[0], wanted[0], table, self._progress)
                self._start_all(start, wanted)
            else:
                self._branch(level=bool(shared))
                for run, new in pairs:
                    if keys := [key for key in run.experiment.differences(new) if key in changes]:
                        run.apply(Change({key: new.values[key] for key in keys}))
        return notice

    def restart(self) -> None:
        self.change({}, restart=True)

    def edit(self, edits: Edits, gesture: Gesture = None, drawn: Sequence[Row] = ()) -> None:
        """Move or erase training rows by their ids, and add the `drawn` ones."""
        self._check_rows([*drawn, *edits.values()], max(edits, default=-1))
        if len(on_training_rows(edits, self.run.start.prepared.parts)) < len(edits):
            raise InputError("Held-out rows cannot be moved or erased.")
        with self._undoable(gesture):
            self._branch(level=True)
            first = min([0, *self.run.edits]) - 1
            event = EditRows({**edits, **{first - at: row for at, row in enumerate(drawn)}})
            for run in self.runs:
                run.apply(event)

    def type_weights(self, weights: list[list[float]]) -> None:
        if self.step == 0 and "model.weights" in self.run.experiment.values:
            # They are the starting weights, which a restart should come back to.
            self.change({"model.weights": weights})
            return
        self.apply(TypeWeights(weights))

    def apply(self, event: LearnerEvent, *, then_step: bool = False) -> None:
        """Do something to the learner in control. `then_step` takes the step that it sets up."""
        with self._undoable():
            self._branch(level=False)
            self.run.apply(event)
            if then_step:
                self.advance(1, Until.LIMIT)

    def train_on(self, row: Row) -> None:
        """Take one step, on this sample in place of the next."""
        self._check_rows([row])
        if len({run.experiment.kind.unit for run in self.runs}) > 1:
            raise InputError("A typed sample needs both sides to learn one sample at a time.")
        with self._undoable():
            self._branch(level=True)
            for run in self.runs:
                run.apply(TypeSample(row))
            self.advance(1, Until.LIMIT)

    def toggle_compare(self) -> None:
        """Split into two equal runs, or keep only the selected one."""
        with self._undoable():
            twin = [Run.resume(self.run.record())] if len(self.runs) == 1 else []
            self.runs = [self.run, *twin]
            self.side = len(twin)

    def replace(self, runs: Sequence[Run]) -> None:
        with self._undoable():
            self.runs = list(runs)
            self.side = len(runs) - 1
            self.lesson_settings = ()
            self.train_seconds = 0.0

    def undo(self) -> None:
        if self.stack.past:
            self.stack.future.append(self._state())
            self._resume(self.stack.past.pop())

    def redo(self) -> None:
        if self.stack.future:
            self.stack.past.append(self._state())
            self._resume(self.stack.future.pop())

    def _check_rows(self, rows: Sequence[Row | None], last_id: int = -1) -> None:
        """A click may have been aimed at data that has since been replaced."""
        dataset = self.run.start.prepared.dataset
        labels = {row.label for row in rows if row}
        if last_id >= len(dataset) or (
            dataset.classes and labels - set(range(len(dataset.classes)))
        ):
            raise InputError("The data changed just before that edit. Please make it again.")

    def _start_all(self, first: Start, experiments: list[Experiment]) -> None:
        others = [begin_again(first, first.edits, wanted) for wanted in experiments[1:]]
        self.runs = [Run(start) for start in (first, *others)]

    def _on_timeline(self) -> list[Run]:
        """A side that counts other steps, such as splits beside samples, keeps its own."""
        return [
            run for run in self.runs if run.experiment.kind.axis == self.run.experiment.kind.axis
        ]

    def _branch(self, level: bool) -> None:
        """Before an event: give up the later steps of both sides, but not points drawn in them.

        What is shared must happen to both at once, so `level` first rewinds one that is ahead.
        """
        position = min(run.position for run in self._on_timeline())
        for run in self.runs:
            if level and run in self._on_timeline():
                run.follow(position, beyond_head=False)
            later = {i: row for i, row in run.every_edit.items() if run.edits.get(i, ()) != row}
            if later:
                run.apply(EditRows(later))
            elif run.step < run.history.head:
                run.drop_future()

    def _state(self) -> State:
        return State(self.records(), self.lesson_settings)

    def _resume(self, state: State) -> None:
        self.runs = [Run.resume(record) for record in state.records]
        self.lesson_settings = state.lesson_settings
        self.select(self.side)
        self._gesture = None
        self.revision += 1

    @contextmanager
    def _undoable(self, gesture: Gesture = None) -> Iterator[None]:
        """A change that fails leaves everything as it was."""
        before = self._state()
        continues = gesture is not None and gesture is self._gesture
        if continues:
            self._resume(self.stack.past[-1])
        try:
            yield
        except BaseException:
            self._resume(before)
            raise
        if not continues:
            self.stack.push(before)
        self._gesture = gesture
        self.revision += 1
