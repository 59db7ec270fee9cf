"""Keeps hand work and costly runs on disk, so that closing or a crash loses neither.

Each piece of work has its own file, so opening something else never overwrites it, and neither
does a second copy of the program.
"""

import time
from collections.abc import Callable, Hashable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from learnscope.runs.run import Record
from learnscope.runs.saving import save
from learnscope.workbench.documents import recovery
from learnscope.workbench.documents.recovery import Kind, recovery_folder, work_to_offer
from learnscope.workbench.documents.redo_cost import hand_seconds, training_seconds, typed_steps
from learnscope.workbench.editing.session import Session
from learnscope.workbench.workers import start_worker

LONG_RUN = 3_600
"""Steps: a minute of watching at the default speed, however little they cost."""
COSTLY_SECONDS = 0.1
PROGRESS_SECONDS = 15.0
"""How often mere training is written down. Changes and pauses are written at once."""
SMALL_LOSS = 10
"""So many points or typed steps may be undone without their file being set aside."""

Acts = Mapping[Hashable, object]
"""What was done by hand: edits by row id, and typed steps by their place in the run."""


@dataclass(frozen=True)
class Work:
    """The open runs at one moment."""

    records: tuple[Record, ...]
    seconds: tuple[float, ...]
    """To train each side again."""
    acts: Acts

    @property
    def kind(self) -> Kind:
        if any(isinstance(key, int) for key in self.acts):
            return "drawing"
        return "typed" if self.acts else "run"

    @property
    def trained(self) -> list[Record]:
        """The sides whose training is worth keeping."""
        return [
            record
            for record, seconds in zip(self.records, self.seconds, strict=True)
            if record.history.head >= LONG_RUN or seconds >= COSTLY_SECONDS
        ]

    def new_path(self, kind: Kind) -> Path:
        return recovery.new_path(kind, self.records[0].start.prepared.dataset.name)

    def loses_training_of(self, before: "Work") -> bool:
        if before.trained and len(self.records) < len(before.records):
            return True
        return any(
            new.start is not old.start or new.history.head < old.history.head
            for old, new in zip(before.records, self.records, strict=False)
            if old in before.trained
        )

    def loses_acts_of(self, before: "Work") -> bool:
        old = before.records[0].start
        new = self.records[0].start
        if old.experiment.data.source != new.experiment.data.source:
            return bool(before.acts)
        lost = before.acts.keys() - self.acts.keys()
        return len(lost) > (SMALL_LOSS if new is old else 0)


def _acts_in(session: Session) -> Acts:
    acts: dict[Hashable, object] = dict(session.runs[0].every_edit.items())
    for run in session.runs:
        acts |= typed_steps(run)
    return acts


class Autosave:
    def __init__(self, on_failure: Callable[[str], None]) -> None:
        self.worker = start_worker("autosave", self.complain)
        self._on_failure: Callable[[str], None] | None = on_failure
        self._claim: Path | None = None
        self._path: Path | None = None
        self._work: Work | None = None
        self._came_with: Acts = {}
        """What a lesson or a saved run brought, which is no new hand work."""
        self._seen: tuple[int, ...] = (0, 0)
        """The session's progress when it was last kept or saved."""
        self._when = 0.0
        self._seconds_to_write = 0.0

    def offer(self) -> Path | None:
        """Work left from an earlier launch. It stays on disk for as long as this window is open."""
        if path := work_to_offer():
            with suppress(OSError):  # a folder that cannot be written is not tidied either
                self._claim = recovery.hold(path)
        return path

    def consider(self, session: Session, urgent: bool) -> None:
        """Called on the player's thread, as often as it likes."""
        progress = self._progress_of(session)
        changed = session.revision != self._seen[0]
        due = urgent or changed or time.monotonic() > self._when + self._progress_seconds()
        if progress == self._seen or not due:
            return
        before = self._work
        work = self._work_in(session)
        self._work = work
        self._seen = progress
        self._when = time.monotonic()
        # A file is overwritten only by a state that loses little of what it holds.
        if before and work.loses_acts_of(before):
            self._path = None
        elif before and work.loses_training_of(before):
            if before.acts:  # the hand work goes on in its own file, and its run gets another
                run = replace(before, acts={})
                self._submit(run, run.new_path("run"))
            else:
                self._path = None
        if kind := self._kind_to_keep(work):
            if self._path is None or recovery.kind_of(self._path) != kind:
                self._path = work.new_path(kind)
            self._submit(work, self._path)

    def _progress_of(self, session: Session) -> tuple[int, ...]:
        return session.revision, *(run.history.head for run in session.runs)

    def _progress_seconds(self) -> float:
        return PROGRESS_SECONDS

    def _rest_seconds(self) -> float:
        """After a write, so that a stream of changes takes a small share of the machine."""
        return max(0.5, 10 * self._seconds_to_write)

    def _kind_to_keep(self, work: Work) -> Kind | None:
        """None for work that is quickly redone."""
        return work.kind if work.acts or work.trained else None

    def _work_in(self, session: Session) -> Work:
        records = session.records()
        acts = _acts_in(session)
        seconds = tuple(map(training_seconds, session.runs, records))
        is_new = not acts.items() <= self._came_with.items()
        return Work(records, seconds, acts if is_new else {})

    def _submit(self, work: Work, path: Path) -> None:
        self.worker.submit(lambda: self._write(work, path), topic=path)

    def note_saved(self, session: Session) -> None:
        """The user's own file now holds everything, so the spare copy can go."""
        if path := self._path:
            self.worker.submit(lambda: recovery.discard(path), topic=path)
        self._start_afresh(session)

    def note_opened(self, session: Session) -> None:
        """What was just opened needs no copy until it changes."""
        self._came_with = _acts_in(session)
        self._start_afresh(session)

    def note_restored(self, session: Session, path: Path) -> None:
        """What was just opened came from that kept file, which holds it until it changes."""

    def _start_afresh(self, session: Session) -> None:
        self._seen = self._progress_of(session)
        self._path = None
        self._work = None

    def close(self) -> None:
        if claim := self._claim:
            self.worker.submit(lambda: claim.unlink(missing_ok=True))
        self.worker.close()
        self.worker.wait()

    def _write(self, work: Work, path: Path) -> None:
        began = time.monotonic()
        recovery_folder().mkdir(parents=True, exist_ok=True)
        save(work.records, path)
        recovery.note_cost(path, sum(work.seconds) + hand_seconds(len(work.acts)))
        recovery.tidy()
        self._seconds_to_write = time.monotonic() - began
        self.worker.rest(self._rest_seconds())

    def complain(self, message: str) -> None:
        if self._on_failure:  # once is enough
            self._on_failure(f"Your work is not being kept automatically, so save it. {message}")
            self._on_failure = None
