"""Keeps drawn points and long runs on disk, so that closing or a crash loses neither.

Each piece of work has its own file, so opening something else never overwrites it, and neither
does a second copy of the program.
"""

import re
import secrets
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from itertools import takewhile
from pathlib import Path

import platformdirs

from learnscope.data.edits import Edits
from learnscope.runs.run import Record
from learnscope.runs.saving import SUFFIX, save
from learnscope.workbench.session import Session
from learnscope.workbench.worker import Worker

LONG_RUN = 3_600
"""Steps: a minute at the default speed."""
LARGE_FILE = 3 * 2**20
PROGRESS_SECONDS = 15.0
"""How often mere training is written down. Changes and pauses are written at once."""
FILES_KEPT, BYTES_KEPT = 20, 2**30
"""Of drawings, and as many again of other runs, so that runs never push a drawing out."""


def recovery_folder() -> Path:
    return platformdirs.user_state_path("learnscope") / "recovery"


def _newest_first(pattern: str) -> list[Path]:
    try:
        return sorted(recovery_folder().glob(pattern), key=lambda p: p.stat().st_mtime)[::-1]
    except OSError:  # another copy of the program is tidying up
        return []


def _new_path(kind: str, record: Record) -> Path:
    name = re.sub(r"\W+", "-", record.start.prepared.dataset.name)[:40]
    stem = f"{time.strftime('%Y-%m-%d %H.%M')} {kind} {name} {secrets.token_hex(2)}"
    return recovery_folder() / (stem + SUFFIX)


def _head(records: tuple[Record, ...]) -> int:
    """In steps, with ten images counting as one: a large batch is a long step."""
    return max(
        (
            max(history.head, history.checkpoints[-1].position // 10 * start.experiment.data.images)
            for start, history in ((record.start, record.history) for record in records)
        ),
        default=0,
    )


def _is_slight(path: Path) -> bool:
    """Such as the sketch, which is kept whenever it has been left playing for a minute."""
    return " drawing " not in path.name and path.stat().st_size < LARGE_FILE


def work_to_offer() -> Path | None:
    """The newest drawing or large run, or else any run, kept since an offer was last answered."""
    kept = takewhile(lambda path: path.name != ".answered", _newest_first("*"))
    unanswered = [path for path in kept if path.suffix == SUFFIX]
    with suppress(OSError):  # another copy of the program is tidying up
        return min(unanswered, key=_is_slight, default=None)
    return None


def note_offer_answered() -> None:
    (recovery_folder() / ".answered").touch()


class Autosave:
    def __init__(self, on_failure: Callable[[str], None]) -> None:
        self._worker = Worker("autosave", self._complain)
        self._on_failure: Callable[[str], None] | None = on_failure
        self._closing = threading.Event()
        self._path: Path | None = None
        self._records: tuple[Record, ...] = ()
        self._edits: Edits = {}
        self._came_with: Edits = {}
        """Points that a lesson or a saved run brought, which are no new drawing."""
        self._seen = (0, 0)
        """The session's revision and head when it was last kept or saved."""
        self._when = 0.0

    def consider(self, session: Session, urgent: bool) -> None:
        """Called on the player's thread, as often as it likes."""
        state, run = (session.revision, session.head), session.runs[0]
        due = (
            urgent or state[0] != self._seen[0] or time.monotonic() > self._when + PROGRESS_SECONDS
        )
        if state == self._seen or not due:
            return
        edits, records, before = run.every_edit, session.records(), self._records
        edits = {} if edits == self._came_with else edits
        # A file is overwritten only by a state that loses little of what it holds.
        if before:
            restarted = records[0].start is not before[0].start
            same_source = run.experiment.data.source == before[0].start.experiment.data.source
            lost = self._edits.keys() - (edits.keys() if same_source else set())
            cut_short = _head(before) >= LONG_RUN and (restarted or _head(records) < _head(before))
            if len(lost) > (0 if restarted else 10) or (cut_short and not self._edits):
                self._path = None
            elif cut_short:  # the drawing goes on in its own file, and its run gets another
                self._submit(before, _new_path("run", before[0]), "run")
        self._records, self._edits, self._seen, self._when = records, edits, state, time.monotonic()
        if edits or _head(records) >= LONG_RUN:
            kind = "drawing" if edits else "run"
            if self._path is None or f" {kind} " not in self._path.name:
                self._path = _new_path(kind, records[0])
            self._submit(records, self._path, kind)

    def _submit(self, records: tuple[Record, ...], path: Path, kind: str) -> None:
        self._worker.submit(lambda: self._write(records, path, kind), topic=path)

    def note_saved(self, session: Session) -> None:
        """The user's own file now holds everything, so the spare copy can go."""
        self._seen, path, self._path = (session.revision, session.head), self._path, None
        self._records = ()
        if path:
            self._worker.submit(lambda: path.unlink(missing_ok=True), topic=path)

    def note_opened(self, session: Session) -> None:
        """What was just opened needs no copy until it changes."""
        self._came_with = session.runs[0].every_edit
        self._seen, self._path, self._records = (session.revision, session.head), None, ()

    def close(self) -> None:
        self._closing.set()
        self._worker.wait()
        self._worker.close()

    def _write(self, records: tuple[Record, ...], path: Path, kind: str) -> None:
        began = time.monotonic()
        path.parent.mkdir(parents=True, exist_ok=True)
        save(records, path)
        size = 0
        for age, old in enumerate(_newest_first(f"* {kind} *{SUFFIX}")):
            size += old.stat().st_size
            if age >= FILES_KEPT or (age >= 3 and size > BYTES_KEPT):
                old.unlink(missing_ok=True)
        # Rest, so that a stream of changes takes a small share of the machine.
        self._closing.wait(max(0.5, 10 * (time.monotonic() - began)))

    def _complain(self, message: str) -> None:
        if self._on_failure:  # once is enough
            self._on_failure(f"Your work is not being kept automatically, so save it. {message}")
            self._on_failure = None
