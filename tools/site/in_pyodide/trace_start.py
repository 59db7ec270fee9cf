"""Run in Pyodide: prints the file of each module that is imported before the sketch moves."""

import sys
from importlib import import_module

sys.path.insert(0, "/program")
import_module("learnscope.base.absent").stand_in_for("numba", "llvmlite")
import_module("learnscope.ui.backends.page.main")
import_module("learnscope.ui.families.linear")
(run,) = import_module("learnscope.runs.opening").open_runs("line", {})
run.advance(1)
run.scores()

for module in list(sys.modules.values()):
    if spec := getattr(module, "__spec__", None):
        print(spec.origin)
