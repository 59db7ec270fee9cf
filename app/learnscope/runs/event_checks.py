"""Checking edits and events that come from outside, in a saved run or a link."""

from collections.abc import Iterator, Sequence

from learnscope.base.errors import InputError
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
    """Compiled code trusts class numbers and rows as indices."""
    dataset = start.prepared.dataset
    dates = [step for step, _ in events]
    if dates != sorted(dates):
        raise InputError("its history is out of order")
    final = Setup(start.experiment, start.edits).after(events)
    if start.experiment.must_restart_for(final.experiment):
        raise InputError("an event is impossible")
    if dataset.image and (final.edits or final.typed):
        raise InputError("an image has been edited")
    labels = {row.label for row in rows_in(start, events)}
    is_unknown = dataset.classes and not labels <= set(range(len(dataset.classes)))
    if is_unknown or max(final.edits, default=-1) >= len(dataset):
        raise InputError("an edit fits no row")
