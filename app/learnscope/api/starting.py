"""From the arguments of `learnscope.Run` to a run."""

import os
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from learnscope.api.frames import NAME, columns_of, is_frame, pixels_of, table_of
from learnscope.base.errors import InputError
from learnscope.data.dataset import Column
from learnscope.data.tables.selection import select
from learnscope.models.linear.own_rule import Rule
from learnscope.runs.experiment import Experiment
from learnscope.runs.keys import KEYS
from learnscope.runs.opening import is_saved_run, open_runs
from learnscope.runs.run import Run
from learnscope.runs.start import start_on

_FULL_NAMES = {name.rpartition(".")[2]: name for name in KEYS}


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
    if not is_frame(data) and getattr(data, "ndim", 0) == 3:
        return _on_images(np.asarray(data), labels, settings)
    columns = columns_of(data)
    if isinstance(labels, str):
        settings["data.label"] = labels
    elif labels is not None:
        label = str(getattr(labels, "name", None) or "label")
        if label in columns:
            raise InputError(
                f"The data already has a column {label!r}. Drop it, or give label={label!r} alone."
            )
        columns[label] = _labels(labels, len(next(iter(columns.values()))))
        settings["data.label"] = label
    experiment = Experiment(settings)
    label = experiment.data.label or list(columns)[-1]
    table = table_of(columns, label, experiment.data.categories, named=is_frame(data))
    return Run(start_on(experiment, select(table, experiment.data), table))


def has_text_labels(data: Any, labels: Any, column: str) -> bool:
    """So that the label "1" is predicted as "1", not as 1."""
    if labels is None or isinstance(labels, str):
        labels = columns_of(data)[column] if is_frame(data) else ()
    return any(isinstance(label, str) for label in np.ravel(labels)[:1000])


def _labels(labels: Any, rows: int) -> Any:
    if (found := np.asarray(labels)).shape not in ((rows,), (rows, 1)):
        raise InputError(f"There are {rows:,} rows, but the labels have the shape {found.shape}.")
    return found.reshape(rows)


def _on_images(images: Any, labels: Any, settings: dict[str, Any]) -> Run:
    experiment, pixels = Experiment(settings | {"data.images": True}), pixels_of(images)
    # The labels are read as any table's are, beside a column that notes which images have one.
    columns = {"image": np.arange(len(pixels)), "label": _labels(labels, len(pixels))}
    table = table_of(columns, "label", (), named=False)
    labelled = select(table, Experiment({"data.task": "classify"}).data)
    dataset = replace(
        labelled,
        columns=tuple(Column(f"pixel{at}") for at in range(pixels.shape[1])),
        values=pixels[labelled.values[:, 0].astype(np.intp)],
        image=images.shape[1:],
    )
    return Run(start_on(experiment, dataset))
