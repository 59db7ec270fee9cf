"""The results file as a sweep writes it: a row is on the disk as soon as its run is over."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import filelock

from learnscope.base.errors import InputError
from learnscope.runs.exports import write_csv
from learnscope.runs.spreadsheet import write_rows
from learnscope.runs.sweep.plan import Cells, Plan
from learnscope.runs.sweep.resuming import FIRST, LAST, STAMP, Row, read_rows, stamp_cell
from learnscope.runs.sweep.trial import Result, Trial


@contextmanager
def sole_use_of(path: Path) -> Iterator[None]:
    """Two sweeps on one file would each write over the other's rows."""
    marker = path.resolve().with_name(f".{path.resolve().name}.lock")
    try:
        lock = filelock.FileLock(marker).acquire(blocking=False)
    except filelock.Timeout:
        raise InputError(
            f"Another sweep is writing {path}. Wait for it, or choose another --out."
        ) from None
    try:
        with lock:
            yield
    finally:
        with suppress(OSError):  # the next sweep may have it open already
            marker.unlink()


class Ledger:
    def __init__(self, path: Path, plan: Plan) -> None:
        """Takes up the rows of an earlier go at this sweep, and refuses any other file."""
        self.path = path
        self._plan = plan
        self.rows = read_rows(path, plan)
        self._header: list[str] = []
        """Empty until the file has been written afresh, which clears any half-written line."""
        self._is_marked = False

    def missing(self) -> list[Trial]:
        return [t for t in self._plan.trials() if (t.cells, t.seed) not in self.rows]

    def add(self, trial: Trial, result: Result) -> None:
        row = dict(zip(self._plan.keys, trial.cells, strict=True)) | result
        row |= {"seed": str(trial.seed), STAMP: stamp_cell(self._plan.variants[trial.cells].stamp)}
        self.rows[trial.cells, trial.seed] = row
        # Another kind of learner may bring new columns, and other text may need a byte-order mark.
        if row.keys() - self._header or not (self._is_marked or "".join(row.values()).isascii()):
            self.rewrite()
        else:
            with self.path.open("a", encoding="utf-8", newline="") as stream:
                write_rows(stream, [self._line(row)])

    def by_combination(self) -> dict[Cells, list[Row]]:
        """The finished rows that the plan asks for. The file may hold others."""
        seeds = self._plan.seeds
        rows = self.rows
        return {
            cells: [rows[cells, seed] for seed in seeds if (cells, seed) in rows]
            for cells in self._plan.variants
        }

    def rewrite(self) -> None:
        """In the plan's order, whichever finished first. Rows that it does not ask for go last."""
        first = [*self._plan.keys, *FIRST]
        others = {name for row in self.rows.values() for name in row} - {*first, *LAST}
        self._header = [*first, *sorted(others), *LAST]
        planned = [(cells, seed) for cells in self._plan.variants for seed in self._plan.seeds]
        order = [run for run in dict.fromkeys([*planned, *self.rows]) if run in self.rows]
        lines = [self._header, *(self._line(self.rows[run]) for run in order)]
        write_csv(self.path, lines)
        self._is_marked = not all("".join(line).isascii() for line in lines)

    def _line(self, row: Row) -> list[str]:
        return [row.get(name, "") for name in self._header]
