"""The runs on the bench (one, or two being compared) and every undoable change to them."""

from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from learnscope.base.progress import Progress, unwatched
from learnscope.data.edits import Edits, Row
from learnscope.data.tables.table import Table
from learnscope.models.learner import Stop, Until
from learnscope.runs.events import Change, EditRows, TypeSample, TypeWeights
from learnscope.runs.experiment import Experiment, Values
from learnscope.runs.keys import KEYS
from learnscope.runs.lockstep import advance_together
from learnscope.runs.run import Record, Run
from learnscope.runs.start import begin, begin_again

UNDO_DEPTH = 100

Gesture = object
"""A token for one drag. Each change that carries it replaces the one before, so it is one event."""


def is_shared(key: str) -> bool:
    """Whether both sides of a comparison must agree on it, for the comparison to be fair."""
    return key in ("seed", "training.order") or (key.startswith("data.") and key != "data.scale")


def _with_consequences(changes: Values) -> Values:
    """Also drop the settings that these changes would make meaningless."""
    dropped: list[str] = []
    if "data.source" in changes:
        dropped += [key for key in KEYS if key.startswith("data.")] + ["training.order"]
    if changes.keys() & {
        "data.source",
        "data.label",
        "data.features",
        "data.classes",
        "model.init",
    }:
        dropped.append("model.weights")
    return {**dict.fromkeys(dropped), **changes}


class Session:
    def __init__(self, runs: Sequence[Run], progress: Progress = unwatched) -> None:
        self.runs, self.side = list(runs), len(runs) - 1
        self.revision = 0
        """Counts changes, other than steps."""
        self._progress = progress
        self._undo: deque[tuple[Record, ...]] = deque(maxlen=UNDO_DEPTH)
        self._redo: list[tuple[Record, ...]] = []
        self._gesture: Gesture = None

    @property
    def run(self) -> Run:
        """The side that the controls act on."""
        return self.runs[self.side]

    @property
    def step(self) -> int:
        return max(run.step for run in self.runs)

    @property
    def head(self) -> int:
        return max(run.history.head for run in self.runs)

    @property
    def can_undo(self) -> bool:
        return bool(self._undo)

    @property
    def can_redo(self) -> bool:
        return bool(self._redo)

    def records(self) -> tuple[Record, ...]:
        return tuple(run.record() for run in self.runs)

    def advance(self, steps: int, until: Until) -> Stop:
        return advance_together(
            sorted(self.runs, key=lambda run: run is not self.run), steps, until
        )

    def seek(self, step: int) -> None:
        for run in self.runs:
            run.seek(step)

    def select(self, side: int) -> None:
        self.side = side % len(self.runs)

    def change(
        self,
        changes: Values,
        gesture: Gesture = None,
        *,
        table: Table | None = None,
        restart: bool = False,
    ) -> None:
        """Live settings act from this step; any other restarts. `table` is a new source, read."""
        unchanged = all(self.run.experiment.values.get(key) == new for key, new in changes.items())
        if unchanged and not restart and table is None and changes.keys() != {"model.init"}:
            return  # not worth an undo step
        with self._undoable(gesture):
            wanted = self._experiments_after(changes)
            pairs = list(zip(self.runs, wanted, strict=True))
            if table is not None:
                self._start_all(Run(begin(wanted[0], table=table)), wanted)
            elif restart or any(run.experiment.must_restart_for(new) for run, new in pairs):
                self._start_all(self.runs[0].restarted(wanted[0], self._progress), wanted)
            else:
                for run, new in pairs:
                    if keys := run.experiment.differences(new):
                        self._drop_futures()
                        run.apply(Change({key: new.values[key] for key in keys}))

    def restart(self) -> None:
        self.change({}, restart=True)

    def edit(self, edits: Edits, gesture: Gesture = None, drawn: Sequence[Row] = ()) -> None:
        """Move or erase rows by their ids, and add the `drawn` ones."""
        with self._undoable(gesture):
            first = min([0, *self.run.edits]) - 1
            event = EditRows({**edits, **{first - at: row for at, row in enumerate(drawn)}})
            for run in self.runs:
                run.apply(event)

    def type_weights(self, weights: list[list[float]]) -> None:
        if self.step == 0:  # they are the starting weights, which a restart should come back to
            self.change({"model.weights": weights})
            return
        with self._undoable():
            self.run.apply(TypeWeights(weights))
            self._drop_futures()

    def train_on(self, row: Row) -> None:
        """Take one step, on this sample in place of the next."""
        with self._undoable():
            for run in self.runs:
                run.apply(TypeSample(row))
            self.advance(1, Until.LIMIT)

    def toggle_compare(self) -> None:
        """Split into two equal runs, or keep only the selected one."""
        with self._undoable():
            twin = [Run.resume(self.run.record())] if len(self.runs) == 1 else []
            self.runs, self.side = [self.run, *twin], len(twin)

    def replace(self, runs: Sequence[Run]) -> None:
        with self._undoable():
            self.runs, self.side = list(runs), len(runs) - 1

    def undo(self) -> None:
        if self._undo:
            self._redo.append(self.records())
            self._resume(self._undo.pop())

    def redo(self) -> None:
        if self._redo:
            self._undo.append(self.records())
            self._resume(self._redo.pop())

    def _experiments_after(self, changes: Values) -> list[Experiment]:
        shared = _with_consequences({key: v for key, v in changes.items() if is_shared(key)})
        own = _with_consequences(changes)
        return [run.experiment.changed(own if run is self.run else shared) for run in self.runs]

    def _start_all(self, first: Run, experiments: list[Experiment]) -> None:
        others = [begin_again(first.start, first.edits, wanted) for wanted in experiments[1:]]
        self.runs = [first, *map(Run, others)]

    def _drop_futures(self) -> None:
        """The sides share one timeline, so a change to one replaces the future of both."""
        for run in self.runs:
            if run.step < run.history.head:
                run.drop_future()

    def _resume(self, records: tuple[Record, ...]) -> None:
        self.runs = [Run.resume(record) for record in records]
        self.select(self.side)
        self._gesture = None
        self.revision += 1

    @contextmanager
    def _undoable(self, gesture: Gesture = None) -> Iterator[None]:
        """A change that fails leaves everything as it was."""
        before = self.records()
        continues = gesture is not None and gesture is self._gesture
        if continues:
            self._resume(self._undo[-1])
        try:
            yield
        except BaseException:
            self._resume(before)
            raise
        if not continues:
            self._undo.append(before)
        self._redo.clear()
        self._gesture = gesture
        self.revision += 1
