"""Autosave for a page, which may be reloaded at any moment, and must come back as it was.

So it keeps even slight work, which is never offered. Every tab writes files of its own.
"""

from collections.abc import Callable
from pathlib import Path

from learnscope.workbench.documents import recovery
from learnscope.workbench.documents.autosave import PROGRESS_SECONDS, Autosave, Work
from learnscope.workbench.documents.recovery import Kind
from learnscope.workbench.editing.session import Session


class ConstantAutosave(Autosave):
    def __init__(self, on_failure: Callable[[str], None]) -> None:
        super().__init__(on_failure)
        self.worker.rest(1)  # the first frames come first
        self.latest: Path | None = None
        """The file that holds the open runs."""
        self.inherited: Path | None = None
        """This tab's file from before a reload, which it may go on writing."""
        self.on_written: Callable[[], None] = lambda: None
        self._untouched: tuple[int, ...] | None = None
        """The session's progress when it was opened."""

    @property
    def is_up_to_date(self) -> bool:
        return self.latest == self._path

    def note_restored(self, session: Session, path: Path) -> None:
        kind = recovery.kind_of(path)
        if kind != "slight":  # it is as unsaved as it was
            self._untouched = None
        if kind in ("drawing", "typed"):
            self._came_with = {}
        if path == self.inherited:
            self._path = path
            self.latest = path
        self.inherited = None

    def note_saved(self, session: Session) -> None:
        """The work stays on offer: a page cannot know whether its download was cancelled."""

    def _progress_of(self, session: Session) -> tuple[int, ...]:
        return *super()._progress_of(session), session.step

    def _progress_seconds(self) -> float:
        return min(max(50 * self._seconds_to_write, 1), PROGRESS_SECONDS)

    def _rest_seconds(self) -> float:
        """Short, since a tab that is closed gets no time to finish."""
        return max(0.1, 2 * self._seconds_to_write)

    def _kind_to_keep(self, work: Work) -> Kind | None:
        if self._untouched is None:
            return work.kind
        if self._seen[:-1] == self._untouched[:-1]:  # at most, it has been rewound
            return "slight"
        was_changed = self._seen[0] != self._untouched[0]
        if was_changed or work.trained:
            return work.kind
        return "slight"

    def _start_afresh(self, session: Session) -> None:
        super()._start_afresh(session)
        self._untouched = self._seen
        self._seen = (-1,)  # so that it is written even if it never changes

    def _write(self, work: Work, path: Path) -> None:
        super()._write(work, path)
        if path == self._path:
            earlier = self.latest
            self.latest = path
            if earlier and earlier != path and recovery.kind_of(earlier) == "slight":
                recovery.discard(earlier)
            self.on_written()
