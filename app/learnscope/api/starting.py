"""From the arguments of `learnscope.Run` to a run."""

import os
from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from learnscope.api.new_rows import is_images, pixels_of
from learnscope.base.arrays import Reals
from learnscope.base.errors import InputError
from learnscope.data.dataset import Column
from learnscope.data.tables.cells import Cells, TextColumn
from learnscope.data.tables.grid import Grid, check_size
from learnscope.data.tables.numerals import MISSING, NO_VALUE
from learnscope.data.tables.python_data import (
    NAME,
    arrays_of,
    as_array,
    cells_of,
    check_aligned,
    is_frame,
)
from learnscope.data.tables.raw_rows import Heading
from learnscope.data.tables.reader import type_columns
from learnscope.data.tables.selection import select
from learnscope.data.tables.settings import TableSettings
from learnscope.data.tables.table import Table
from learnscope.models.linear.own_rule import Rule
from learnscope.runs.experiment import Experiment
from learnscope.runs.opening import is_saved_run, open_runs
from learnscope.runs.run import Run
from learnscope.runs.setting_keys import KEYS
from learnscope.runs.start import start_on

_FULL_NAMES = {name.rpartition(".")[2]: name for name in reversed(KEYS)}


def settings_from(keywords: Mapping[str, Any]) -> dict[str, Any]:
    """`learning_rate` is short for `training.learning_rate`: no two settings end alike."""
    values = {
        _FULL_NAMES.get(name, name): value.tolist()
        if isinstance(value, np.generic | np.ndarray)
        else value
        for name, value in keywords.items()
    }
    if values.get("model.rule") is not None:
        if not callable(values["model.rule"]):
            raise InputError("rule must be a function, such as rule(w, x, target, rate).")
        values = {"model.kind": "own"} | values | {"model.rule": Rule.of(values["model.rule"])}
    return values


def first_run(data: Any, labels: Any, settings: dict[str, Any]) -> Run:
    if data is None or isinstance(data, str | os.PathLike):
        what = None if data is None else os.fspath(data)
        if labels is not None or is_saved_run(what):
            raise InputError(
                "A name or path takes no labels; say label='column'. "
                "For a saved run, use learnscope.load."
            )
        return open_runs(what, settings)[0]
    if settings.keys() & {"data.source", "data.images"}:
        raise InputError("With your own data, leave out source and images. A 3-D array is images.")
    settings = {"data.source": NAME} | settings
    if is_images(data):
        return _on_images(np.asarray(data), labels, settings)
    if isinstance(labels, str):
        settings["data.label"] = labels
        labels = None
    grid = _grid_of(data, labels)
    if labels is not None:
        settings["data.label"] = grid.columns[-1].name
    experiment = Experiment(settings)
    table = _table_of(grid, experiment.data)
    return Run(start_on(experiment, select(table, experiment.data), table))


def _grid_of(data: Any, labels: Any) -> Grid:
    """With any labels as its last column."""
    arrays = arrays_of(data)
    rows = len(next(iter(arrays.values())))
    if not rows:
        raise InputError("The data has no rows.")
    check_size(rows, len(arrays) if labels is None else len(arrays) + 1)
    columns = [cells_of(name, array, named=is_frame(data)) for name, array in arrays.items()]
    if labels is None:
        return Grid(columns)
    name = str(getattr(labels, "name", None) or "label")
    if name in arrays:
        raise InputError(
            f"The data already has a column {name!r}. Drop it, or give label={name!r} alone."
        )
    indexed = list(data.values()) if isinstance(data, Mapping) else [data]
    check_aligned(*indexed, labels)
    label = cells_of(name, _labels(labels, rows), named=True)
    return Grid([*columns, label], headings=[_heading_of(label)])


def _heading_of(label: Cells) -> Heading:
    """Python has None for a missing label, so a word such as "NA" in a list of them is a class."""
    if isinstance(label, TextColumn) and (MISSING - NO_VALUE).intersection(label):
        return Heading(label.name, "categories", "label")
    return Heading(label.name, None, "label")


def _table_of(grid: Grid, settings: TableSettings) -> Table:
    return replace(type_columns(NAME, grid, settings), retyped=partial(_table_of, grid))


def has_text_labels(data: Any, labels: Any, column: str) -> bool:
    """So that the label "1" is predicted as "1", not as 1."""
    if data is None or isinstance(data, str | os.PathLike):
        return False
    if labels is None or isinstance(labels, str):
        labels = arrays_of(data)[column]
    first = as_array(labels).ravel()[:1000]
    return any(isinstance(label, str) and label not in NO_VALUE for label in first)


def _labels(labels: Any, rows: int) -> Reals:
    if (found := as_array(labels)).shape not in ((rows,), (rows, 1)):
        raise InputError(f"There are {rows:,} rows, but the labels have the shape {found.shape}.")
    return found.reshape(rows)


def _on_images(images: Any, labels: Any, settings: dict[str, Any]) -> Run:
    experiment = Experiment(settings | {"data.images": True})
    pixels = pixels_of(images)
    # The labels are read as any table's are, beside a column that notes which images have one.
    grid = _grid_of(np.arange(len(pixels))[:, None], _labels(labels, len(pixels)))
    reading = TableSettings(task="classify")
    labelled = select(type_columns(NAME, grid, reading), reading)
    dataset = replace(
        labelled,
        columns=tuple(Column(f"pixel{at}") for at in range(pixels.shape[1])),
        values=pixels[labelled.values[:, 0].astype(np.intp)],
        image=images.shape[1:],
    )
    return Run(start_on(experiment, dataset))
