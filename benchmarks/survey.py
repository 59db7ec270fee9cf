"""Every learner through every interface, on awkward tables, at class size and at ten times that.

There is no peer here. A row is met if ten times the rows take at most `GROWTH` times as long, and
if the slowest tab of the scene is drawn within a frame.
"""

import contextlib
import io
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import numpy as np
import pandas

import learnscope
from benchmarks.measuring import Result, duration
from learnscope.cli.main import main
from learnscope.models.registry import BUILT_IN
from learnscope.runs.opening import open_runs
from learnscope.ui.backends.desktop import DESKTOP
from learnscope.ui.pictures.studio import studio
from learnscope.workbench.documents.export_options import PictureOptions

ROWS, EPOCHS, TREES = (1_000, 10_000), 3, 20
GROWTH = 15
"""Sorting and deeper trees make the job itself grow a little faster than its rows."""
FASHION = Path(os.environ.get("FASHION_MNIST", "/usr/share/datasets/fashion-mnist"))


def _table(shape: str, rows: int) -> pandas.DataFrame:
    random = np.random.default_rng(0)
    labels = random.integers(60 if shape == "60 classes" else 3, size=rows)
    if shape == "categories":
        codes = (labels[:, None] * 7 + random.integers(40, size=(rows, 8))) % 50
        table = pandas.DataFrame(np.char.add("c", codes.astype(str)))
    else:
        width = 300 if shape == "300 columns" else 10
        centres = random.normal(size=(60, width)) * 2 / width**0.5
        table = pandas.DataFrame((centres[labels] + random.normal(size=(rows, width))).round(3))
    return table.add_prefix("x").assign(kind=np.char.add("k", labels.astype(str)))


def _seconds(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    with contextlib.redirect_stdout(io.StringIO()), contextlib.redirect_stderr(io.StringIO()):
        work()
    return time.perf_counter() - began


def _slowest_tab(saved: Path) -> tuple[float, str]:
    """The median time of the main loop's drawing, once background work is done."""
    found = []
    with studio(DESKTOP, open_runs(str(saved), {}), PictureOptions()) as taking:
        taking.draw()
        surface = DESKTOP.raster(taking.options.size)
        for page in taking.app.display.pages:
            taking.app.display.page = page
            taking.draw()
            times = [_seconds(partial(taking.screen.draw, surface)) for _ in range(5)]
            found.append((statistics.median(times), taking.app.display.page))
    return max(found)


def _commands(source: Path, kind: str, folder: Path) -> dict[str, float]:
    saved, is_tree = str(folder / "a.lsrun"), kind in ("tree", "forest")
    limit = ["--set", f"model.trees={TREES}"] if is_tree else ["--epochs", str(EPOCHS)]
    commands = {
        "train": ["train", str(source), "--set", f"model.kind={kind}", *limit, "--out", saved],
        "render": ["render", saved, "--out", str(folder / "a.png")],
        "export": ["train", saved, "--steps", "0", "--data", str(folder / "rows.csv")],
        "predict": ["predict", saved, str(source)],
    }
    wanted = list(commands)[: 2 if source.is_dir() else 4]
    return {name: _seconds(partial(main, commands[name])) for name in wanted}


def _through_python(table: pandas.DataFrame, kind: str) -> None:
    run = learnscope.Run(table, kind=kind, **({"trees": TREES} if kind == "forest" else {}))  # type: ignore[arg-type]
    run.advance(epochs=None if kind in ("tree", "forest") else EPOCHS).predict(table)


def _contest(shape: str, kind: str, folder: Path) -> Result:
    sizes = []
    for rows in (200, *ROWS):  # the first does any compiling
        table = _table(shape, rows)
        table.to_csv(path := folder / "table.csv", index=False)
        sizes.append(
            _commands(path, kind, folder)
            | {"Python": _seconds(partial(_through_python, table, kind))}
        )
    (frame, tab), (_, small, large) = _slowest_tab(folder / "a.lsrun"), sizes
    growth = max(large[name] / small[name] for name in large)
    detail = "; ".join(f"{name} {duration(seconds)}" for name, seconds in large.items())
    met = growth <= GROWTH and frame <= 0.0167
    return Result(
        f"{kind}, {shape}",
        f"{growth:.2g}×",
        f"{GROWTH}×",
        met,
        f"{detail}; {tab} tab {duration(frame)}",
    )


def survey() -> Iterator[Result]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        subprocess.run([sys.executable, "-m", "learnscope.ui.backends.desktop.warm_up"], check=True)
        for shape in ("300 columns", "60 classes", "categories"):
            for kind in BUILT_IN:
                yield _contest(shape, kind, folder)
        for kind in ("perceptron", "network", "tree", "forest") if FASHION.is_dir() else ():
            times, (frame, tab) = _commands(FASHION, kind, folder), _slowest_tab(folder / "a.lsrun")
            detail = "; ".join(
                f"{command} {duration(seconds)}" for command, seconds in times.items()
            )
            yield Result(
                f"{kind}, Fashion-MNIST",
                duration(frame),
                "16.7 ms",
                frame <= 0.0167,
                f"{detail}; {tab} tab",
            )
