"""Picking a label and features from a table, to make the `Dataset` that learners see."""

from collections import Counter, defaultdict
from dataclasses import replace

import numpy as np

from learnscope.base.arrays import Flags, Floats, Targets
from learnscope.base.errors import InputError
from learnscope.base.words import counted
from learnscope.data.dataset import MAX_CELLS, Dataset
from learnscope.data.leaks import copies_of_label
from learnscope.data.tables.classes import classes_of, measurements_of
from learnscope.data.tables.label import check_label, choose_label
from learnscope.data.tables.settings import TableSettings
from learnscope.data.tables.table import MAX_CATEGORIES, Table, position_of
from learnscope.data.tables.wording import listed, naming

MAX_INPUTS = 10_000
"""The most inputs that features may make, counting one for each category."""
_CHUNK = 200_000
"""Cells handled in one call, so that other threads never wait long."""


def select(table: Table, settings: TableSettings) -> Dataset:
    """The rows that have a label, with the chosen features. The notes say what was left out."""
    with naming(table.name):
        if len(table.columns) < 2:
            raise InputError(
                "There is only one column, but a label and a feature are needed. "
                "If the cells were not split, set data.delimiter."
            )
        name, why = choose_label(table, settings)
        label = position_of(name, table.names, "data.label")
        _check_fault(table, label)
        labelled = ~np.isnan(table.cells[label])
        classes: tuple[str, ...] = ()
        spelling = None
        if settings.task == "regress":
            labels: Targets = measurements_of(table, label, labelled)
        else:
            insist = settings.task == "classify"
            classes, labels, spelling = classes_of(table, label, labelled, insist=insist)
        check_label(table, label, settings)
        if settings.features is None:
            features, notes = _default_features(table, label, len(labels))
        else:
            features = _chosen_features(table, label, len(labels), settings.features)
            notes = []
        for position in features:
            _check_fault(table, position)

    if unlabelled := len(table) - len(labels):
        notes.append(
            f"Set aside {counted(unlabelled, 'row')} with no value for {name!r} "
            "(empty, NA or the like)."
        )
    columns = tuple(table.columns[position] for position in features)
    values = _gather([table.cells[position] for position in features], labelled)
    dataset = Dataset(table.name, columns, values, name, classes, labels, origin=table.origin)
    every_note = (why, *table.notes, spelling, *notes, *map(_leak_note, copies_of_label(dataset)))
    return replace(dataset, notes=tuple(dict.fromkeys(filter(None, every_note))))


def _leak_note(feature: str) -> str:
    return (
        f"{feature!r} is the label under another name, so a model that uses it learns nothing. "
        "Take it out of data.features."
    )


def _check_fault(table: Table, position: int) -> None:
    if fault := table.faults.get(table.columns[position].name):
        raise InputError(fault)


def _input_limit(rows: int) -> int:
    return min(MAX_INPUTS, MAX_CELLS // rows)


def _default_features(table: Table, label: int, rows: int) -> tuple[list[int], list[str]]:
    features = []
    left_out = defaultdict(list)
    for position, column in enumerate(table.columns):
        if position == label:
            continue
        if column.name in table.left_out:
            left_out[table.left_out[column.name]].append(column.name)
        else:
            features.append(position)

    inputs = sum(table.columns[position].width for position in features)
    for position in sorted(features, key=lambda position: -table.columns[position].width):
        if inputs <= _input_limit(rows):
            break
        inputs -= table.columns[position].width
        features.remove(position)
        left_out["too many categories for a table of this size"].append(
            table.columns[position].name
        )

    notes = [f"Left out {listed(names)}: {reason}." for reason, names in left_out.items()]
    if not features:
        raise InputError(f"No feature is left. {' '.join(notes)} Name some in data.features.")
    return features, notes


def _chosen_features(table: Table, label: int, rows: int, names: tuple[str, ...]) -> list[int]:
    if not names:
        raise InputError("No feature is chosen. Name at least one in data.features.")
    known = table.names
    features = [position_of(name, known, "data.features") for name in names]
    columns = [table.columns[position] for position in features]
    if label in features:
        raise InputError(
            f"{known[label]!r} is the label, so it cannot be a feature too. "
            "Take it out of data.features, or set data.label."
        )
    for column, count in Counter(columns).items():
        if count > 1:
            raise InputError(f"{column.name!r} is in data.features twice. Name it once.")
        if column.categories == ():
            raise InputError(
                f"{column.name!r} is free text, with more than {MAX_CATEGORIES:,} different "
                "values. Take it out of data.features, or name it in data.numbers."
            )
    inputs = sum(column.width for column in columns)
    if inputs > _input_limit(rows):
        widest = max(columns, key=lambda column: column.width)
        raise InputError(
            f"The features make {inputs:,} inputs, one for each category, but {rows:,} rows allow "
            f"{_input_limit(rows):,}. Take {widest.name!r} ({widest.width:,}) out of data.features."
        )
    return features


def _gather(columns: list[Floats], keep: Flags) -> Floats:
    """The kept rows of the columns, side by side."""
    values = np.empty((np.count_nonzero(keep), len(columns)))
    step = max(1_000, _CHUNK // len(columns))
    done = 0
    for start in range(0, len(keep), step):
        kept = keep[start : start + step]
        rows = np.array([cells[start : start + step] for cells in columns]).T[kept]
        values[done : done + len(rows)] = rows
        done += len(rows)
    return values
