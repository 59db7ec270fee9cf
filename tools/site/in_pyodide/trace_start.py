"""Run in Pyodide: plays the sketch, and prints the file of each module that it has imported."""

import sys
from importlib import import_module
from types import SimpleNamespace

sys.path.insert(0, "/program")
import_module("prelude")
import_module("learnscope.ui.backends.page.main")

from learnscope.ui.backends.browser.remote import Remote  # noqa: E402
from learnscope.ui.backends.page.raster import backend_on  # noqa: E402
from learnscope.workbench.app_state import AppState  # noqa: E402

browser = SimpleNamespace(measure=lambda text, font: 7.0 * len(text))
app = AppState(keep_work=True)
remote = Remote(app, backend_on(browser))
app.launch(None, {})
for _ in range(3):
    app.wait()
    remote.answer({"size": [1366, 768], "density": 1, "events": []})

for module in list(sys.modules.values()):
    if spec := getattr(module, "__spec__", None):
        print(spec.origin)
