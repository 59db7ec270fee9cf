"""Keeping the user's work, place and preferences in the browser's storage.

They are written as files, as on the desktop. `web/storage.js` copies the folder that holds them.
"""

from pathlib import Path
from typing import Any

from learnscope.workbench.app_state import AppState
from learnscope.workbench.documents import recovery
from learnscope.workbench.documents.constant_autosave import ConstantAutosave
from learnscope.workbench.documents.place import note_place


class Keeper:
    def __init__(self, app: AppState, browser: Any) -> None:
        assert isinstance(app.autosave, ConstantAutosave)
        self._app = app
        self._autosave = app.autosave
        self._browser = browser
        self._stored: object = None
        self._autosave.on_written = self._store_work

    def resume(self, name: str, is_own: bool) -> bool:
        """Go on with the work that this tab, or the one it was copied from, last kept."""
        path = recovery.recovery_folder() / Path(name).name
        if not path.is_file():
            return False
        if is_own:
            self._autosave.inherited = path
        if self._app.documents.offer == path:
            self._app.documents.offer = None
        self._app.resume(path)
        return True

    def offer_open_work(self) -> None:
        """Before a link takes its place."""
        latest = self._autosave.latest
        if latest and recovery.kind_of(latest) != "slight":
            self._app.documents.offer = latest

    def _store_work(self) -> None:
        self._stored = None
        self.store_changes()

    def store_changes(self) -> None:
        """Called for every frame."""
        app = self._app
        work = self._autosave.latest
        if app.display.remember_look():
            self._browser.store(None)
        if work is None or app.player.task or not self._autosave.is_up_to_date:
            return
        place = app.place()
        state = (app.documents.offer, place)
        if place and state != self._stored:
            self._stored = state
            note_place(work, place)
            self._browser.store(work.name)

    def note_failure(self, reason: str) -> None:
        self._autosave.complain(reason)
