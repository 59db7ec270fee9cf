"""Picking a label and features from a table, to make the `Dataset` that learners see."""

from collections import Counter, defaultdict
from collections.abc import Iterator

import numpy as np

from learnscope.base.arrays import Flags, Floats, Labels, Targets
from learnscope.base.errors import InputError
from learnscope.base.words import counted
from learnscope.data.dataset import MAX_CELLS, MAX_CLASSES, Column, Dataset
from learnscope.data.tables.identifiers import is_calendar, reason_to_leave_out
from learnscope.data.tables.settings import TableSettings
from learnscope.data.tables.table import MAX_CATEGORIES, Table, position_of, spell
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
        name = table.names[-1] if settings.label is None else settings.label
        label = position_of(name, table.names, "data.label")
        labelled = ~np.isnan(table.cells[label])
        if settings.task == "regress":
            classes: tuple[str, ...] = ()
            labels: Targets = _measurements(table, label, labelled)
        else:
            classes, labels = _classes(table, label, labelled, insist=settings.task == "classify")
        names_rows = name in table.identifiers and not is_calendar(table.columns[label])
        if names_rows and settings.label is None and settings.task is None:
            raise InputError(f"The last column, {name!r}, only names the rows. {_fix(table)}.")
        if settings.features is None:
            features, notes = _default_features(table, label, len(labels))
        else:
            features, notes = _chosen_features(table, label, len(labels), settings.features), []
        for position in features:
            _check_fault(table, position)

    if unlabelled := len(table) - len(labels):
        notes.append(
            f"Set aside {counted(unlabelled, 'row')} with no value for {name!r} "
            "(empty, NA or the like)."
        )
    columns = tuple(table.columns[position] for position in features)
    values = _gather([table.cells[position] for position in features], labelled)
    return Dataset(table.name, columns, values, name, classes, labels, (*table.notes, *notes))


def _check_fault(table: Table, position: int) -> None:
    if fault := table.faults.get(table.columns[position].name):
        raise InputError(fault)


def _measurements(table: Table, label: int, labelled: Flags) -> Floats:
    _check_fault(table, label)
    column = table.columns[label]
    if column.categories is not None or not labelled.any():
        raise InputError(
            f"The label {column.name!r} holds no numbers to regress on. Set data.label to a "
            "column of numbers, or data.task to classify."
        )
    return table.cells[label][labelled]


def _classes(
    table: Table, label: int, labelled: Flags, *, insist: bool
) -> tuple[tuple[str, ...], Labels]:
    """The sorted class names, and the class of each labelled row."""
    _check_fault(table, label)
    column, cells = table.columns[label], table.cells[label][labelled]
    found = _distinct(cells)
    if problem := _label_problem(column, found, len(cells), insist=insist):
        fix = _fix(table)
        if not _label_problem(column, found, len(cells), insist=True):
            fix += ", or data.task to classify to make each value a class"
        if column.categories is None and len(found):
            fix += ", or data.task to regress to predict the number"
        raise InputError(f"The label {column.name!r} {problem}. {fix}.")
    words = column.categories
    classes = tuple(spell(value) if words is None else words[int(value)] for value in found)
    return classes, np.searchsorted(found, cells).astype(np.int32)


def _distinct(cells: Floats) -> Floats:
    """The sorted values, or enough of them to show that they are too many for classes."""
    found = np.empty(0)
    for start in range(0, len(cells), _CHUNK):
        found = np.union1d(found, cells[start : start + _CHUNK])
        if len(found) > MAX_CLASSES:
            break
    return found


def _label_problem(column: Column, found: Floats, rows: int, *, insist: bool) -> str | None:
    count = len(found)
    if column.categories == () or (column.categories and count > MAX_CLASSES):
        return f"has more than {MAX_CLASSES} different values, the most classes allowed"
    if count == 0:
        return "is empty"
    if count > MAX_CLASSES:
        return f"looks like a measurement: it has more than {MAX_CLASSES} different numbers"
    if column.categories or insist:
        return None
    # Classes come again and again, and are seldom fractions.
    if (found == np.floor(found)).all():
        measured = count > 30 or (count > 10 and count > rows / 3) or 8 <= count == rows
    else:
        measured = count > 10 or (count > 2 and count > rows / 2)
    problem = f"looks like a measurement: it has {count} different numbers in {rows:,} rows"
    return problem if measured else None


def _fix(table: Table) -> str:
    likely = listed(list(_likely_labels(table)), most=4)
    return "Set data.label to the column of classes" + (f" (perhaps {likely})" if likely else "")


def _likely_labels(table: Table) -> Iterator[str]:
    """Columns with a few values that repeat: words first, then numbers."""
    pairs = zip(table.columns, table.cells, strict=True)
    for column, cells in sorted(pairs, key=lambda pair: pair[0].categories is None):
        sample = cells[:: max(1, len(cells) // 2_000)]
        sample = sample[~np.isnan(sample)]
        found = np.unique(sample)
        if 2 <= len(found) <= min(20, len(sample) - 1) and not _label_problem(
            column, found, len(sample), insist=False
        ):
            yield column.name


def _input_limit(rows: int) -> int:
    return min(MAX_INPUTS, MAX_CELLS // rows)


def _default_features(table: Table, label: int, rows: int) -> tuple[list[int], list[str]]:
    features = []
    left_out = defaultdict(list)
    for position, (column, cells) in enumerate(zip(table.columns, table.cells, strict=True)):
        if position == label:
            continue
        if column.name in table.identifiers:
            left_out[reason_to_leave_out(column, cells)].append(column.name)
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
