"""Trains the digit recipes in full, and writes down what they score: `make ladder`.

    python -m tools.ladder                  every run that is on record
    python -m tools.ladder digits-4:0,1,2   only these seeds of this recipe; other rows are kept

Each run has one core, and as many go at once as there are cores.
"""

import json
import os
import re
import statistics
import sys
from collections.abc import Iterable
from concurrent.futures import ProcessPoolExecutor, as_completed
from multiprocessing import get_context
from pathlib import Path

import safetensors.numpy

from learnscope.base.arrays import Singles
from learnscope.data.images.mnist import read_mnist
from learnscope.ui.families.convolution.ladder import (
    FOLDER,
    RESULTS,
    RUNGS,
    TRAINED,
    WEIGHTS,
    our_result,
    recorded_runs,
)
from learnscope.workbench.text.wording import duration
from tools.ladder_runs import Row, climb, follow, vote

PAGE = Path(__file__).parent.parent / "docs" / "digits.md"
VOTE, VOTERS = "digits-vote", range(5)


def table() -> str:
    lines = [
        "| Experiment | Adds | Published | Ours | One core | Every run: test (validation, epoch) |",
        "|---|---|---|---|---|---|",
    ]
    for rung in RUNGS:
        runs = [run for run in recorded_runs() if run["name"] == rung.name]
        each = [
            f"{run['test']:.2%}"
            + (f" ({run['validation']:.2%}, {run['epoch']})" if rung.published else "")
            for run in runs
        ]
        if result := our_result(rung):
            ours = f"{result[0]:.2%}"
            if len(runs) > 1 and not rung.published:
                tests = [run["test"] for run in runs]
                ours = f"{statistics.median(tests):.2%} ({min(tests):.2%} to {max(tests):.2%})"
            published = f"{rung.published:.2%}" if rung.published else ""
            cells = [
                f"`{rung.name}`",
                rung.adds,
                published,
                ours,
                duration(result[1]),
                "; ".join(each),
            ]
            lines.append(f"| {' | '.join(cells)} |")
    return "\n".join(lines)


def record(rows: Iterable[Row]) -> None:
    merged = {(row["name"], row["seed"]): row for row in [*recorded_runs(), *rows]}
    text = ",\n".join(f" {json.dumps(merged[key])}" for key in sorted(merged))
    Path(str(FOLDER / RESULTS)).write_text(f"[\n{text}\n]\n", "utf-8")
    recorded_runs.cache_clear()
    page = re.sub(r"(?m)^\| Experiment \|.*(\n\|.*)*", table(), PAGE.read_text("utf-8"))
    PAGE.write_text(page, "utf-8")


def main(arguments: list[str]) -> None:
    named = [argument.partition(":") for argument in arguments]
    wanted = [(name, int(seed)) for name, _, seeds in named for seed in (seeds or "0").split(",")]
    wanted = wanted or [(r["name"], r["seed"]) for r in recorded_runs()[::-1] if r["name"] != VOTE]
    published = {rung.name: rung.published for rung in RUNGS}
    read_mnist()  # so that only one process downloads it
    os.environ["NUMBA_NUM_THREADS"] = "1"
    voters: dict[int, tuple[Row, Singles]] = {}
    with ProcessPoolExecutor(mp_context=get_context("spawn")) as pool:
        jobs = [pool.submit(climb if published[n] else follow, n, seed) for n, seed in wanted]
        for job in as_completed(jobs):
            row, weights = job.result()
            record([row])
            if row["name"] == TRAINED and row["seed"] in VOTERS and weights is not None:
                voters[row["seed"]] = row, weights
    if 0 in voters:
        safetensors.numpy.save_file({"weights": voters[0][1]}, str(FOLDER / WEIGHTS))
    if len(voters) == len(VOTERS):
        record([vote(VOTE, [voters[s][0] for s in VOTERS], [voters[s][1] for s in VOTERS])])
    print(table())


if __name__ == "__main__":
    main(sys.argv[1:])
