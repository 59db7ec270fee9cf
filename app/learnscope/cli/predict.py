"""`learnscope predict`."""

import io
import sys
from pathlib import Path

from learnscope.base.errors import InputError
from learnscope.base.files import check_destination
from learnscope.cli.progress_bar import progress_bar
from learnscope.runs.experiment import Experiment, Values
from learnscope.runs.exports import check_not_an_input, training_files, write_csv
from learnscope.runs.loading import load
from learnscope.runs.opening import is_saved_run, side_of
from learnscope.runs.predicting import NewRows
from learnscope.runs.report import standing
from learnscope.runs.spreadsheet import write_rows
from learnscope.runs.start import READING


def predict_command(
    saved: Path, table: Path, changes: Values, side: str | None, out: Path | None
) -> None:
    if others_given := changes.keys() - READING:
        raise InputError(
            f"predict cannot change {', '.join(others_given)}. Here --set only says how to read "
            "the table, as in data.decimal=comma."
        )
    reading = Experiment(changes).data
    if is_saved_run(table.name):
        raise InputError(f"The saved run comes first: learnscope predict {table} {saved}")
    runs = load(saved)
    run = side_of(runs, side)
    if out:
        check_destination(out)
        check_not_an_input(out, [saved, table, *training_files(run, saved)])
    with progress_bar("Reading") as progress:
        rows = NewRows(run, table, reading, progress)
    if len(runs) > 1 and side is None:
        rows.notes.append("This file holds a comparison. Side A predicted; --side B is the other.")
    for note in (standing(run), *rows.notes):
        print(note, file=sys.stderr)
    if out:
        write_csv(out, rows.with_predictions())
        return
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    write_rows(sys.stdout, rows.with_predictions())
