"""How much longer learning takes in Chromium than natively, on one core."""

import statistics
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

from benchmarks import page_workloads
from benchmarks.measuring import Result, duration

ROUNDS = 7
_WORKER = """
import { startPython } from "./release/loading/python.js";
const python = startPython();
self.onmessage = async ({ data, ports: [port] }) => {
  try {
    port.postMessage({ result: (await python).runPython(data) });
  } catch (error) {
    port.postMessage({ error: String(error) });
  }
};
"""
_ASK = """(code) => new Promise((resolve, reject) => {
  window.worker ??= new Worker("worker.js", { type: "module" });
  const { port1, port2 } = new MessageChannel();
  worker.onerror = () => reject("The worker did not start.");
  port1.onmessage = ({ data }) => (data.error ? reject(data.error) : resolve(data.result));
  worker.postMessage(code, [port2]);
})"""


@contextmanager
def _python_in_chromium() -> Iterator[Callable[[str], float]]:
    """The site's own Python, in a worker as there, but with nothing to draw."""
    # The other benchmarks need neither npm nor a browser.
    from tools.site.build import SITE, build
    from tools.site.chromium import chromium
    from tools.site.serving import serving

    build()
    with tempfile.TemporaryDirectory() as scratch:
        host = Path(scratch)
        (host / "release").symlink_to(next(SITE.glob("release-*")))
        (host / "worker.js").write_text(_WORKER, "utf-8")
        (host / "index.html").write_text("<!doctype html>", "utf-8")
        with serving(host) as address, chromium() as browser:
            page = browser.new_page()
            page.goto(address)
            yield lambda code: page.evaluate(_ASK, code)


def page_learning() -> Iterator[Result]:
    with _python_in_chromium() as run, patch("numba.config.NUMBA_NUM_THREADS", 1):
        run(Path(page_workloads.__file__).read_text("utf-8"))
        for name, workload in page_workloads.WORKLOADS.items():
            rounds = [
                (run(f"seconds_to_train({name!r})"), page_workloads.seconds_to_train(name))
                for _ in range(1 + ROUNDS)
            ]
            # In the first round, both places are still compiling.
            page, native = map(statistics.median, zip(*rounds[1:], strict=True))
            yield Result(
                f"Time in Chromium, {name}",
                f"{page / native:.2g}× native",
                f"{workload.limit:g}× at most",
                page / native <= workload.limit,
                f"{duration(page)} against {duration(native)}",
            )
