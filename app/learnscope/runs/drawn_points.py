"""Points that were drawn, moved or erased, as the `[[point]]` tables of an experiment file."""

import math
from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated, Any, Literal

from pydantic import Field, TypeAdapter, ValidationError

from learnscope.base.errors import InputError, suggest
from learnscope.base.settings import Settings
from learnscope.data.dataset import MAX_MAGNITUDE, Dataset
from learnscope.data.edits import Edits, Row
from learnscope.data.prepared import Part, Prepared
from learnscope.data.tables.categorical import coder
from learnscope.runs.start import Start

Number = Annotated[float, Field(ge=-MAX_MAGNITUDE, le=MAX_MAGNITUDE)]


class _Point(Settings):
    at: dict[str, Number] = Field(default_factory=dict)
    """By feature. A category is given by its position, from 0."""
    label: str | None = None
    row: int | None = Field(default=None, ge=1)
    """The row of the data that it replaces, or erases if it has no place."""
    part: Literal["train"] | None = None
    """If given, the row is left alone whenever the seed or the shares hold it out."""


def _row(point: _Point, dataset: Dataset) -> Row:
    for name in point.at.keys() - set(dataset.features):
        raise InputError(f"at: there is no feature {name!r}.{suggest(name, dataset.features)}")
    if not point.at or point.label is None:
        raise InputError("at and label are needed, as in at = { x = 0.5, y = 1 } and label = 1.")
    if not dataset.classes:
        return Row(point.at, TypeAdapter(Number).validate_python(point.label))
    position = coder(dataset.classes)(point.label)
    if math.isnan(position):
        raise InputError(f"label must be one of {', '.join(dataset.classes)}.")
    return Row(point.at, int(position))


def with_points(start: Start, tables: object) -> Start:
    if tables is None:
        return start
    dataset = start.prepared.dataset
    edits = dict[int, Row | None]()
    if not isinstance(tables, list):
        raise InputError("Each point must begin with [[point]], in double brackets.")
    if tables and (dataset.image or start.experiment.data.streams):
        raise InputError("Points can only be added to a fixed set. For `line`, set data.points.")
    for number, table in enumerate(tables, 1):
        try:
            point = _Point.model_validate(table)
            if point.row is None:
                edits[-number] = _row(point, dataset)
            elif point.row > len(dataset):
                raise InputError(f"row must be at most {len(dataset):,}.")
            elif point.part is None or start.prepared.parts[point.row - 1] == Part.TRAIN:
                edits[point.row - 1] = _row(point, dataset) if point.at else None
        except ValidationError as error:
            where = error.errors()[0]["loc"] or ("label",)
            problem = error.errors()[0]["msg"]
            raise InputError(f"point {number}, {'.'.join(map(str, where))}: {problem}.") from None
        except InputError as error:
            raise InputError(f"point {number}, {error}") from None
    return replace(start, edits=edits)


def as_tables(edits: Edits, prepared: Prepared) -> Iterator[dict[str, Any]]:
    dataset = prepared.dataset
    for row_id, row in edits.items():
        table: dict[str, Any] = {"row": row_id + 1} if row_id >= 0 else {}
        if table and prepared.parts[row_id] == Part.TRAIN:
            table["part"] = "train"
        if row and (at := {n: float(x) for n, x in row.cells.items() if n in dataset.features}):
            label = dataset.classes[int(row.label)] if dataset.classes else float(row.label)
            yield table | {"at": at, "label": label}
        elif table and not row:
            yield table
