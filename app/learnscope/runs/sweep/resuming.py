"""Reading an existing results file, and making sure that it belongs to this sweep."""

import codecs
import csv
import io
import math
import re
from functools import cache
from pathlib import Path

from learnscope.base.errors import InputError
from learnscope.runs.setting_keys import KEYS
from learnscope.runs.sweep.plan import Cells, Plan, Stamp
from learnscope.runs.sweep.summary import SCORES
from learnscope.runs.sweep.varying import from_cell

STAMP = "sweep"
FIRST = ("seed", "status", "steps", "train_accuracy", "test_accuracy", "train_loss", "test_loss")
LAST = ("train_seconds", STAMP)
"""The columns that every results file has. With the stamp last, a row that has it is whole."""

Row = dict[str, str]

# The letters keep a spreadsheet from taking the cell for a number.
_STAMP_CELL = re.compile(r"d([0-9a-f]{8})-l([0-9a-f]{8})-s([0-9a-f]{8})")
_DIFFERENCES = ("other data", "another --steps or --epochs", "other settings")


def stamp_cell(stamp: Stamp) -> str:
    return f"d{stamp.data}-l{stamp.limit}-s{stamp.settings}"


def read_rows(path: Path, plan: Plan) -> dict[tuple[Cells, int], Row]:
    """By combination and seed."""
    if not path.exists() or (path.is_file() and not path.stat().st_size):
        return {}
    try:
        return _recognise(_records(path, plan.keys), plan)
    except InputError as error:
        raise InputError(
            f"{path} is left as it is, since {error}. Choose another --out, or move it away."
        ) from None


def _records(path: Path, keys: tuple[str, ...]) -> dict[int, Row]:
    """By row number, as a spreadsheet counts."""
    if not path.is_file():
        raise InputError("it is not an ordinary file")
    try:
        # Unlike `decode`, this lets the last character be cut short.
        text = codecs.getincrementaldecoder("utf-8-sig")().decode(path.read_bytes())
        header, *lines = list(csv.reader(io.StringIO(text, newline=""))) or [[]]
    except (UnicodeDecodeError, csv.Error):
        raise InputError("it is not CSV in UTF-8, as a sweep's results are") from None
    _check_header(header, keys)
    rows = {at: line for at, line in enumerate(lines, 2) if any(line)}
    if rows and not text.endswith(("\n", "\r")):
        last = dict(zip(header, rows[max(rows)], strict=False))
        if not _STAMP_CELL.fullmatch(last.get(STAMP, "")):
            del rows[max(rows)]  # half written, so its run is done again
    for at, line in rows.items():
        if len(line) != len(header):
            raise InputError(f"row {at} has {len(line)} cells and the header has {len(header)}")
    return {at: dict(zip(header, line, strict=True)) for at, line in rows.items()}


def _check_header(header: list[str], keys: tuple[str, ...]) -> None:
    if len(header) == 1 and re.search(r"seed\W+status", header[0]):
        raise InputError("it was saved with another separator than the comma")
    if lacking := [name for name in (*FIRST, *LAST) if name not in header]:
        raise InputError(f"it does not hold a sweep's results: it has no column {lacking[0]!r}")
    if len(set(header)) < len(header):
        raise InputError("two of its columns have the same name")
    varied = [name for name in header if name in KEYS and name != "seed"]
    if set(varied) != set(keys):
        raise InputError(f"it holds a sweep that varies {', '.join(varied) or 'only the seed'}")


def _recognise(records: dict[int, Row], plan: Plan) -> dict[tuple[Cells, int], Row]:
    @cache
    def combination(spelt: Cells) -> tuple[Cells, Stamp]:
        values = list(map(from_cell, plan.keys, spelt))
        return plan.cells_of(values), plan.stamp_for(values)

    rows = {}
    for at, row in records.items():
        try:
            cells, expected = combination(tuple(row[key] for key in plan.keys))
        except InputError as error:
            why = str(error).partition(". ")[0].rstrip(".")
            raise InputError(f"row {at} does not fit this sweep ({why})") from None
        _check_stamp(at, row[STAMP], expected)
        _check_numbers(at, row)
        rows[cells, int(row["seed"])] = row | dict(zip(plan.keys, cells, strict=True))
    return rows


def _check_stamp(at: int, cell: str, expected: Stamp) -> None:
    if not (found := _STAMP_CELL.fullmatch(cell)):
        raise InputError(f"row {at} has lost its mark in the column {STAMP!r}")
    for theirs, ours, difference in zip(found.groups(), expected, _DIFFERENCES, strict=True):
        if ours and theirs != ours:
            raise InputError(f"it holds a different sweep: row {at} was run with {difference}")


def _check_numbers(at: int, row: Row) -> None:
    """Those that are read again. A spreadsheet may have written 95% or 1,000."""
    for name in ("seed", "steps", *filter(row.get, SCORES)):
        try:
            sound = math.isfinite(int(row[name]) if name == "seed" else float(row[name]))
        except ValueError:
            sound = False
        if not sound:
            raise InputError(f"row {at} has {row[name]!r} for {name}, which is not a plain number")
