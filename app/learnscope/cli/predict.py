"""`learnscope predict`."""

import io
import sys
from itertools import chain
from pathlib import Path

import numpy as np

from learnscope.base.errors import InputError
from learnscope.cli.progress_bar import progress_bar
from learnscope.data.images.source import grey_levels
from learnscope.data.tables.matching import read_for_model
from learnscope.runs.experiment import Experiment, Values
from learnscope.runs.loading import load
from learnscope.runs.opening import is_saved_run
from learnscope.runs.spreadsheet import write_rows
from learnscope.runs.start import READING

CHUNK = 16_384
"""Rows encoded at a time, since one-hot inputs can be far larger than the table."""


def predict_command(saved: Path, table: Path, changes: Values) -> None:
    if others_given := changes.keys() - READING:
        raise InputError(
            f"predict cannot change {', '.join(others_given)}. Here --set only says how to read "
            "the table, as in data.decimal=comma."
        )
    reading = Experiment(changes).data
    if is_saved_run(table.name):
        raise InputError(f"The saved run comes first: learnscope predict {table} {saved}")
    run, *others = load(saved)
    with progress_bar("Reading") as progress:
        matched = read_for_model(table, run.source.encoder.columns, progress, reading)
    values = grey_levels(matched.values) if run.source.image else matched.values
    side_notes = ["This file holds a comparison; side A made the predictions."] if others else []
    if not run.source.encoder.raw and (gaps := int(np.isnan(matched.values).any(axis=1).sum())):
        side_notes.append(f"Rows with a missing or unknown value, filled as in training: {gaps:,}.")
    for note in (*matched.notes, *side_notes):
        print(note, file=sys.stderr)

    chunks = (values[at : at + CHUNK] for at in range(0, len(values), CHUNK))
    labels = (label for chunk in chunks for label in run.predict(chunk).tolist())
    classes = run.source.classes
    names = (classes[label] for label in labels) if classes else labels
    # Scripts look for `prediction`, so a column that already has that name gives way.
    header = [f"{name} (input)" if name == "prediction" else name for name in matched.header]
    rows = ([*row, name] for row, name in zip(matched.rows(), names, strict=True))
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    write_rows(sys.stdout, chain([[*header, "prediction"]], rows))
