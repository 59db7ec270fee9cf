"""What `web/worker.js` calls."""

import json
from typing import Any

from pyodide.ffi import to_js

from learnscope.runs.report import report
from learnscope.ui.backends.browser.remote import Remote
from learnscope.ui.backends.page.raster import backend_on
from learnscope.workbench.app_state import AppState


class Page:
    def __init__(self, browser: Any) -> None:
        self._app = AppState(keep_work=False)
        self._remote = Remote(self._app, backend_on(browser))
        self._app.launch(None, {})
        self.work()

    def answer(self, request: str) -> Any:
        state, picture = self._remote.answer(json.loads(request))
        return to_js([json.dumps(state), *(picture or ())])

    def work(self) -> None:
        """Between frames."""
        self._app.wait()

    def report(self) -> str:
        """The fields of `train --json`, for the run in view."""
        assert self._app.frame
        run = self._app.player.runs[self._app.frame.selected]
        return json.dumps(report(run, 0.0))
