"""How much longer learning takes in Chromium than natively, on one core."""

import shutil
import statistics
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

from benchmarks import page_workloads
from benchmarks.measuring import Result, duration

WARM_UP = 5
"""Rounds. numba compiles in the first, and a browser optimises code only as it is used."""
ROUNDS = 7
_WORKER = """
import { startPython } from "./loading/python.js";
const pyodide = await startPython();
pyodide.pyimport("prelude").finish();
self.runPython = (code) => pyodide.runPython(code);
console.log("ready");
"""
"""In place of the site's worker, so that nothing is drawn or played meanwhile."""


@contextmanager
def _python_in_chromium() -> Iterator[Callable[[str], float]]:
    """Gives a function that runs code in the site's own Python."""
    # The other benchmarks need neither npm nor a browser.
    from tools.site.build import SITE, build
    from tools.site.chromium import chromium
    from tools.site.serving import serving

    build()
    with tempfile.TemporaryDirectory() as scratch:
        host = shutil.copytree(SITE, Path(scratch) / "site")
        next(host.glob("release-*/worker.js")).write_text(_WORKER, "utf-8")
        with serving(host) as address, chromium() as browser:
            page = browser.new_page(service_workers="block")
            with page.expect_console_message(lambda said: said.text == "ready"):
                page.goto(address)
            (worker,) = page.workers
            yield lambda code: worker.evaluate("(code) => runPython(code)", code)


def page_learning() -> Iterator[Result]:
    with _python_in_chromium() as run, patch("numba.config.NUMBA_NUM_THREADS", 1):
        run(Path(page_workloads.__file__).read_text("utf-8"))
        for name, workload in page_workloads.WORKLOADS.items():
            rounds = [
                (run(f"seconds_to_train({name!r})"), page_workloads.seconds_to_train(name))
                for _ in range(WARM_UP + ROUNDS)
            ]
            page, native = map(statistics.median, zip(*rounds[WARM_UP:], strict=True))
            yield Result(
                f"Time in Chromium, {name}",
                f"{page / native:.2g}× native",
                f"{workload.limit:g}× at most",
                page / native <= workload.limit,
                f"{duration(page)} against {duration(native)}",
            )
