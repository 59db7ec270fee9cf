"""Making the runs that a link describes. It holds no model, so they are trained again."""

import math
import time
from dataclasses import replace

from learnscope.base.errors import InputError, prefixed
from learnscope.base.progress import Progress, unwatched
from learnscope.data.carry_edits import on_training_rows
from learnscope.data.dataset import MAX_MAGNITUDE, MAX_ROWS
from learnscope.models.learner import Stop, Until
from learnscope.runs.drawn_points import with_points
from learnscope.runs.event_checks import check_events, edits_in, rows_in
from learnscope.runs.events import Change, Dated, EditRows, Event
from learnscope.runs.file_format import read_event
from learnscope.runs.opening import drawing_in, experiment_for
from learnscope.runs.run import Run
from learnscope.runs.start import Start, begin, begin_again
from learnscope.workbench.editing.adapting import agreeing, is_shared
from learnscope.workbench.lessons.staging import starts_of, take_steps
from learnscope.workbench.links.link import Link, Timeline
from learnscope.workbench.links.reading import refusing
from learnscope.workbench.playback.slicing import Slicer

SLICE_SECONDS = 0.1
MOST_EFFORT = 5e9
"""Multiplications, to predict the samples of one step."""


def runs_of(link: Link, progress: Progress = unwatched) -> list[Run]:
    with refusing():
        runs = []
        for start, timeline in zip(_starts(link, progress), link.timelines, strict=False):
            progress(0.0)
            runs.append(_replayed(*checked(start, timeline), timeline, progress))
        _catch_up(link, runs, progress)
        return runs


def _starts(link: Link, progress: Progress) -> list[Start]:
    progress(0.0)
    if link.what and link.lesson:
        starts = starts_of(link.lesson, link.page_index, None, progress)
    else:
        start = begin(experiment_for(link.what, link.settings), progress)
        starts = [with_points(start, drawing_in(link.what, link.settings))]
    if link.against is None:
        return starts
    first = starts[0]
    wanted = [first.experiment, starts[-1].experiment.changed(link.against)]
    differences = wanted[0].differences(wanted[1])
    if any(is_shared(key) and key not in link.against for key in differences):
        wanted = agreeing(wanted, 1)
    first = begin_again(first, first.edits, wanted[0], progress)
    return [first, begin_again(first, first.edits, wanted[1], progress)]


def checked(start: Start, timeline: Timeline) -> tuple[Start, list[Dated]]:
    """The start with the link's points, and its events, if they all fit the learner and data."""
    if timeline.points is not None:
        edit = _event({"type": "edit", "rows": timeline.points}, start)
        assert isinstance(edit, EditRows)
        start = replace(start, edits=edit.rows)
    events = [(step, _event(fields, start)) for step, fields in timeline.events]
    with prefixed("Its points or events do not fit its settings: "):
        try:
            check_events(start, events)
            _check_places(start, events)
        except InputError as error:
            raise InputError(f"{str(error).rstrip('.')}.") from None
    return start, events


def _event(fields: dict[str, object], start: Start) -> Event:
    kind = start.experiment.kind
    try:
        event = read_event(fields, kind)
    except (ValueError, LookupError, TypeError):
        raise InputError(
            f"It has a point or an event that is damaged, or is not for a {kind.title.lower()}."
        ) from None
    if isinstance(event, Change) and event.values.keys() & {"data.source", "data.images"}:
        raise InputError("It changes its source part-way through, which no run can.")
    return event


def _check_places(start: Start, events: list[Dated]) -> None:
    """What the window sees to when a point is drawn or moved."""
    for edits in edits_in(start, events):
        if min(edits, default=0) < -MAX_ROWS:
            raise InputError("there is no such point to move")
        if len(on_training_rows(edits, start.prepared.parts)) < len(edits):
            raise InputError("a held-out row has been moved or erased")
    for row in rows_in(start, events):
        is_too_far = any(abs(cell) > MAX_MAGNITUDE for cell in row.cells.values())
        if is_too_far or not abs(row.label) <= MAX_MAGNITUDE:
            raise InputError(f"a number is beyond {MAX_MAGNITUDE:g}")
        for column in start.prepared.dataset.columns:
            cell = row.cells.get(column.name, math.nan)
            is_known = math.isnan(cell) or cell in range(-1, column.width)  # −1 is missing too
            if column.categories and not is_known:
                raise InputError(f"{column.name} has no such category")


def _replayed(start: Start, events: list[Dated], timeline: Timeline, progress: Progress) -> Run:
    run = Run(start)
    head = max(timeline.head or 0, timeline.step or 0, events[-1][0] if events else 0)
    for step, event in events:
        _advance_to(run, step, head, progress)
        if run.step < step:
            raise InputError(f"It has an event at step {step:,}, but the run ends at {run.step:,}.")
        run.apply(event)
    _advance_to(run, head, head, progress)
    if timeline.step is not None:
        run.seek(timeline.step, progress)
    return run


def _advance_to(run: Run, step: int, last: int, progress: Progress) -> None:
    """Or as near as it can go, in slices short enough to be cancelled between.

    It does not stop on converging, since the sender may have stepped on from there.
    """
    slicer = Slicer(SLICE_SECONDS)
    while True:
        progress(run.step / max(last, 1))
        _check_step_size(run)
        before = run.step
        steps = min(step - before, slicer.steps)
        if steps <= 0:
            return
        began = time.perf_counter()
        if run.advance(steps, Until.LIMIT) is not Stop.LIMIT or run.step == before:
            return
        slicer.took(steps, time.perf_counter() - began)


def _check_step_size(run: Run) -> None:
    """One step cannot be cancelled."""
    samples = int(MOST_EFFORT / run.learner.model().cost)
    if run.experiment.kind.counts_samples and not run.learner.steps_within(samples):
        raise InputError("Each step would take too long. Use a smaller batch or a smaller model.")


def _catch_up(link: Link, runs: list[Run], progress: Progress) -> None:
    """A side with no step of its own keeps level with the other, or is where its page says."""
    if not link.has_step:
        if link.what and link.lesson:
            take_steps(link.lesson, link.page_index, runs, progress)
        return
    for at, run in enumerate(runs):
        if link.timelines[at].step is not None:
            continue
        other = runs[at - 1]
        goal = link.timelines[at - 1].step or 0
        if run.experiment.kind.axis == other.experiment.kind.axis:
            goal = run.step + run.learner.steps_within(max(other.position - run.position, 0))
        _advance_to(run, goal, goal, progress)
