"""Start-up, frame times and memory of the whole program, each in a fresh process."""

import json
import os
import signal
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np
import pandas

from benchmarks.measuring import Result, budget, duration, race, seconds
from learnscope.data.images.mnist import is_downloaded
from learnscope.data.tables.reader import read_table
from learnscope.data.tables.settings import TableSettings

FULL_SPEED = ["faster"] * 6
NETWORK: dict[str, object] = {"data.source": "spiral", "model.kind": "network"}


def probe(cache: str | None = None, **plan: object) -> dict[str, Any]:
    with tempfile.TemporaryDirectory() as state:
        folders = {"XDG_STATE_HOME": state} | ({"XDG_CACHE_HOME": cache} if cache else {})
        command = [sys.executable, "-m", "benchmarks.probe", json.dumps(plan)]
        began = time.time()
        output = subprocess.check_output(command, env=os.environ | folders, process_group=0)
    return dict(json.loads(output.splitlines()[-1]), began=began)


def _warm_caches() -> None:
    subprocess.run([sys.executable, "-m", "learnscope.ui.backends.desktop.warm_up"], check=True)


def _frames(name: str, found: dict[str, Any]) -> Result:
    works = found["works"]
    rate = len(works) / (found["ended_at"] - found["moving_at"])
    detail = f"median {duration(statistics.median(works))}; {rate:.0f} frames a second"
    return budget(f"99% of frames, {name}", float(np.percentile(works, 99)), 0.0167, detail)


def _memory(name: str, found: dict[str, Any], limit: float, detail: str = "") -> Result:
    peak = found["megabytes"]
    return Result(f"Memory {name}", f"{peak:,.0f} MB", f"{limit:,.0f} MB", peak < limit, detail)


def start_up() -> Iterator[Result]:
    _warm_caches()
    ours, theirs = [], []
    for _ in range(7):
        found = probe()
        ours.append(found["moving_at"] - found["began"])
        importing = [sys.executable, "-c", "import sklearn.linear_model"]
        theirs.append(seconds(lambda: subprocess.run(importing, check=True)))  # noqa: B023
    mine, peer = statistics.median(ours), statistics.median(theirs)
    detail = f"{duration(mine)} against {duration(peer)}"
    yield Result(
        "First moving frame, caches warm", f"{peer / mine:.3g}×", "1×", mine <= peer, detail
    )

    yield _first_launch("sketch", {}, 3)
    yield _first_launch("network", NETWORK, 15)
    yield _first_launch("tree", {"data.source": "tennis", "model.kind": "tree"}, 15)
    yield _first_launch("digits", {"data.source": "mnist-sample"}, 15)


def _first_launch(name: str, settings: dict[str, object], limit: float) -> Result:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as cache:
        found = probe(cache, settings=settings)
        with suppress(ProcessLookupError):  # the compiling that it set off would disturb the rest
            os.killpg(found["group"], signal.SIGKILL)
    detail = f"the window is up after {duration(found['window_at'] - found['began'])}"
    return budget(f"First launch, {name}", found["moving_at"] - found["began"], limit, detail)


def frames() -> Iterator[Result]:
    _warm_caches()
    million = {"data.points": 1_000_000, "data.label_noise": 0.05}
    yield _frames("sketch", probe(frames=600))
    yield _frames("sketch at full speed", probe(frames=600, actions=FULL_SPEED))
    yield _frames("comparing", probe(frames=600, actions=["compare", "update"]))
    yield _frames("1M points", probe(frames=600, settings=million))
    noisy = {"data.source": "checkerboard", "data.noise": 0.1, "data.points": 3000}
    yield _frames(
        "tree", probe(frames=400, settings=noisy | {"model.kind": "tree"}, actions=["faster"] * 4)
    )
    yield _frames("forest", probe(frames=500, settings=noisy | {"model.kind": "forest"}))
    yield _frames("network", probe(frames=600, settings=NETWORK))
    yield _frames("network, 1M points", probe(frames=600, settings=NETWORK | million))
    yield _frames(
        "network of 12 × 64", probe(frames=600, settings=NETWORK | {"model.hidden": [64] * 12})
    )


def digit_frames() -> Iterator[Result]:
    _warm_caches()
    yield _frames("digits", probe(frames=500, what="digits", settings={"training.epochs": 999}))
    if not is_downloaded():
        return
    for page in range(1, 3):
        found = probe(frames=600, what="digits-4", actions=["page"] * page)
        yield _frames(f"MNIST, {('mistakes', 'weights')[page - 1]}", found)
    found = probe(steps=10_000, what="digits-7", actions=["compare"])  # far enough to be autosaved
    yield _frames("MNIST, two of rung 7", found)
    yield _memory("with those two", found, 1000)
    found = probe(steps=2_000, restarts=5, what="digits-7", actions=["compare"])
    yield _memory("with those two, restarted five times", found, 1000)


def memory() -> Iterator[Result]:
    _warm_caches()
    found = probe(steps=100_000_000, actions=FULL_SPEED)
    yield _memory("after 100M steps", found, 300, f"{found['early_megabytes']:.0f} MB after 10M")


def table() -> Iterator[Result]:
    _warm_caches()
    random = np.random.default_rng(0)
    rows = pandas.DataFrame(random.normal(size=(1_000_000, 4)).round(5), columns=list("abcd"))
    rows["kind"] = np.where(rows["a"] + rows["b"] + random.normal(size=len(rows)) > 0, "yes", "no")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "rows.csv"
        rows.to_csv(path, index=False)
        yield race(
            "Reading a CSV of 1M × 5",
            lambda: read_table(path, TableSettings()),
            lambda: pandas.read_csv(path, sep=None, engine="python"),
            target=1,
            rounds=3,
        )
        found = probe(frames=600, settings={"data.source": str(path)})
        limit = 300 + 10 * path.stat().st_size / 1e6
    yield _frames("that table", found)
    yield _memory("with that table", found, limit)
