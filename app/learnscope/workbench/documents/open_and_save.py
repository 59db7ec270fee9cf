"""Opening and saving from the window. The work itself is done on the player's thread."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from learnscope.data.catalogue import TITLES
from learnscope.runs.drawn_points import with_points
from learnscope.runs.experiment import Experiment, Values, overlay
from learnscope.runs.opening import drawing_in, experiment_for, is_saved_run, open_runs
from learnscope.runs.run import Run
from learnscope.runs.saving import save
from learnscope.runs.start import READING, SELECTING, Start, begin, start_on
from learnscope.workbench.documents.autosave import Autosave
from learnscope.workbench.documents.recovery import note_offer_answered
from learnscope.workbench.documents.table_draft import Draft, draft, redraft
from learnscope.workbench.editing.session import Session
from learnscope.workbench.playback.player import Command, Player


def _is_using(session: Session, table: Path) -> bool:
    source = session.run.experiment.data.source
    return source not in TITLES and Path(source).expanduser().resolve() == table.resolve()


def _use(found: Draft, session: Session) -> str | None:
    """Of the table in use, only what was corrected changes, so that drawn points stay."""
    was = session.run.start.experiment.given
    now = found.settings
    corrected = {key: now.get(key) for key in {*was, *now} if was.get(key) != now.get(key)}
    if found.in_use:
        return session.change(corrected)
    if _is_using(session, Path(now["data.source"])):
        now = {key: corrected[key] for key in corrected.keys() & SELECTING - {"data.source"}}
        now["model.weights"] = None  # the columns may have changed
    return session.change(now, table=found.table, leave_lesson=True)


class Documents:
    def __init__(
        self, player: Player, autosave: Autosave | None, say: Callable[[str | None], None]
    ) -> None:
        self._player = player
        self._autosave = autosave
        self._say = say
        self.draft: Draft | None = None
        """The table being previewed."""
        self.offer = autosave.offer() if autosave else None
        """Work left from an earlier launch."""
        self._restored = False
        self.folder = Path.cwd()

    def launch(self, what: str | None, changes: Values) -> None:
        """Open what the command line names. If that fails, there is still the sketch."""

        def load() -> list[Run]:
            experiment = None if is_saved_run(what) else experiment_for(what, changes)
            if experiment is None or experiment.data.source in TITLES or experiment.data.images:
                return open_runs(what, changes, self._player.progress)
            found = draft(experiment.given, self._player.progress)
            if found.dataset is None or experiment.data.source == what:
                self.draft = replace(found, in_use=found.dataset is not None)
            if found.dataset is None:
                return [Run(begin(Experiment()))]
            start = start_on(experiment, found.dataset, found.table)
            return [Run(with_points(start, drawing_in(what, changes)))]

        label = f"Opening {Path(what).name}" if what else "Getting ready"
        self._player.open(label, load, side=0)  # A, which is also the side that `predict` uses
        self._player.worker.submit(self.fall_back_to_sketch)

    def fall_back_to_sketch(self) -> None:
        if self._player.frame is None:
            self._player.open("Getting ready", lambda: open_runs(None, {}))

    def open(self, path: Path) -> None:
        if is_saved_run(path.name) or path.suffix.lower() == ".toml" or path.is_dir():
            progress = self._player.progress
            self._player.open(
                f"Opening {path.name}", lambda: open_runs(str(path), {}, progress), side=0
            )
        else:
            self._player.send(partial(self._preview, path.absolute()), label="Reading the table")

    def _preview(self, path: Path, session: Session) -> None:
        """The table in use may have been corrected on disk. It keeps the choices made for it."""
        given = session.run.start.experiment.given
        settings = {"data.source": str(path)}
        if _is_using(session, path):
            settings = {key: given[key] for key in given.keys() & SELECTING} | settings
            self.draft = redraft(settings, self._player.progress, None)
        else:
            self.draft = draft(settings, self._player.progress)

    def review(self, start: Start) -> None:
        """Preview the table that a run is using."""
        settings = start.experiment.given
        table = start.whole_table()
        self.draft = Draft(settings, table, start.prepared.dataset, in_use=True)

    def amend(self, changes: Values) -> None:
        def read(session: Session) -> None:
            if (earlier := self.draft) is None:
                return
            wanted = overlay(earlier.settings, changes)
            progress = self._player.progress
            if changes.keys() & READING - {"data.numbers", "data.categories"}:
                found = redraft(wanted, progress, earlier.table)
            else:
                found = draft(wanted, progress, None if changes.keys() & READING else earlier.table)
            if self.draft is earlier:  # else it was closed while this was being read
                self.draft = replace(found, in_use=earlier.in_use)

        self._player.send(read, label="Reading the table")

    def accept(self) -> None:
        def use(session: Session) -> None:
            found = self.draft
            if found and found.dataset is not None:
                self._say(_use(found, session))
                self._player.set_playing(True)
                self.draft = None

        self._player.send(use, label="Preparing the data")

    def save(self, path: Path) -> None:
        def write(session: Session) -> None:
            save(session.records(), path)
            if self._autosave:
                self._autosave.note_saved(session)
            if self._restored:
                note_offer_answered()
            self._say(f"Saved {path}")

        self._player.send(write, label=f"Saving {path.name}")

    def restore(self, path: Path, side: int, then: Command) -> None:
        """Open work that was kept. It is still unsaved, so it may be offered again."""

        def begin(session: Session) -> None:
            if self._autosave:
                self._autosave.note_restored(session, path)
            then(session)

        self._restored = True
        self._player.open(
            "Restoring your work", lambda: open_runs(str(path), {}), side=side, then=begin
        )
        self._player.worker.submit(self.fall_back_to_sketch)

    def dismiss_offer(self) -> None:
        self.offer = None
        self._player.worker.submit(note_offer_answered)
