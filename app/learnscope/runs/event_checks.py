"""Checking edits and events that come from outside, in a saved run or a link."""

import math
from collections.abc import Iterator, Sequence

from learnscope.base.errors import InputError
from learnscope.data.dataset import Dataset
from learnscope.data.edits import Edits, Row
from learnscope.runs.events import Dated, EditRows, Setup, TypeSample
from learnscope.runs.start import Start


def edits_in(start: Start, events: Sequence[Dated]) -> Iterator[Edits]:
    yield start.edits
    yield from (event.rows for _, event in events if isinstance(event, EditRows))


def rows_in(start: Start, events: Sequence[Dated]) -> Iterator[Row]:
    """Every row that was drawn, moved or typed, even if a later event replaced it."""
    for edits in edits_in(start, events):
        yield from filter(None, edits.values())
    yield from (event.row for _, event in events if isinstance(event, TypeSample))


def check_events(start: Start, events: Sequence[Dated]) -> None:
    """Compiled code trusts class numbers and categories as indices."""
    dataset = start.prepared.dataset
    dates = [step for step, _ in events]
    if dates != sorted(dates):
        raise InputError("its history is out of order")
    final = Setup(start.experiment, start.edits).after(events)
    if start.experiment.must_restart_for(final.experiment):
        raise InputError("an event is impossible")
    if dataset.image and (final.edits or final.typed):
        raise InputError("an image has been edited")
    is_beyond = max(final.edits, default=-1) >= len(dataset)
    if is_beyond or not all(_fits(row, dataset) for row in rows_in(start, events)):
        raise InputError("an edit fits no row")


def _fits(row: Row, dataset: Dataset) -> bool:
    for column in dataset.columns:
        cell = row.cells.get(column.name, math.nan)
        # A category that is unknown counts as missing, and may be written as −1.
        if column.categories and not math.isnan(cell) and cell not in range(-1, column.width):
            return False
    return not dataset.classes or row.label in range(len(dataset.classes))
