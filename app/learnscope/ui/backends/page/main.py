"""What `web/worker.js` calls."""

import json
from collections.abc import Callable
from typing import Any

from pyodide.ffi import to_js

from learnscope.runs.report import report
from learnscope.ui.backends.browser.remote import Remote
from learnscope.ui.backends.page.files import PageFiles, without_folders
from learnscope.ui.backends.page.keeping import Keeper
from learnscope.ui.backends.page.raster import backend_on
from learnscope.workbench.app_state import AppState
from learnscope.workbench.documents.constant_autosave import ConstantAutosave


class Page:
    def __init__(self, browser: Any) -> None:
        """`browser` is the object of that name in `web/worker.js`."""
        app = AppState(keep_work=True, autosave=ConstantAutosave)
        self._app = app
        self._browser = browser
        self._remote = Remote(app, backend_on(browser))
        self._files = PageFiles(app, self._remote.errands, browser)
        self._keeper = Keeper(app, browser)
        app.files = self._files
        app.messages.reword = without_folders

    def begin(self, link: str, work: str, is_own: bool) -> None:
        """`work` names the file that this tab last kept while it was at this link."""
        self._app.address, _, fragment = link.partition("#")
        if self._keeper.resume(work, is_own):
            return
        if fragment:
            self._open_link(fragment)
        else:
            self._app.launch(None, {})

    def follow_link(self, link: str) -> None:
        if fragment := link.partition("#")[2]:
            self._keeper.offer_open_work()
            self._open_link(fragment)

    def _open_link(self, fragment: str) -> None:
        from learnscope.workbench.links.opening import open_link  # the sketch starts without it

        open_link(self._app, fragment)

    def follow_system(self, dark: bool) -> None:
        self._app.display.follow_system(dark)

    def answer(self, request: str) -> Any:
        state, picture = self._remote.answer(json.loads(request))
        self._keeper.store_changes()
        return to_js([json.dumps(state), *(picture or ())])

    def receive(self, files: Any) -> None:
        self._once_open(lambda: self._files.receive(files))

    def note_storage_failure(self, reason: str) -> None:
        self._once_open(lambda: self._keeper.note_failure(reason))

    def report(self, give: Callable[[str], None], fail: Callable[[str], None]) -> None:
        """Gives the fields of `train --json` for the run in view, after all that was asked for."""

        def work_out() -> None:
            session = self._app.player.session
            assert session
            try:
                fields = report(session.run, session.train_seconds)
                for other in session.runs:
                    if other is not session.run:
                        fields["compared"] = report(other, session.train_seconds)
                give(without_folders(json.dumps(fields, allow_nan=False)))
            except Exception as error:  # or the caller would wait for ever
                fail(repr(error))

        self._once_open(work_out)

    def _once_open(self, job: Callable[[], None]) -> None:
        """Have the player do it, as soon as there is a run."""

        def attempt() -> None:
            if self._app.frame:
                job()
            else:
                self._once_open(job)

        self._app.player.worker.submit(attempt)
