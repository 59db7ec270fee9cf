"""Setting up the runs that a page is about, and checking what a lesson claims of them."""

from collections.abc import Iterator
from pathlib import Path

from learnscope.base.errors import InputError, prefixed
from learnscope.base.progress import Progress, unwatched
from learnscope.models.learner import Until
from learnscope.runs.drawn_points import with_points
from learnscope.runs.experiment import Experiment
from learnscope.runs.lockstep import advance_together
from learnscope.runs.run import Run
from learnscope.runs.start import Start, begin, begin_again
from learnscope.workbench.editing.adapting import agreeing
from learnscope.workbench.editing.session import Session
from learnscope.workbench.family import family_for
from learnscope.workbench.lessons.conditions import parse_condition
from learnscope.workbench.lessons.lesson import Lesson, Page
from learnscope.workbench.lessons.measures import measure
from learnscope.workbench.playback.frame import Frame, frame_of


def staged(
    lesson: Lesson, at: int, before: Start | None, progress: Progress = unwatched
) -> list[Run]:
    """The same whatever the student did on other pages. `before` saves reading data again."""
    runs = [Run(start) for start in starts_of(lesson, at, before, progress)]
    take_steps(lesson, at, runs, progress)
    return runs


def starts_of(lesson: Lesson, at: int, before: Start | None, progress: Progress) -> list[Start]:
    page = lesson.pages[lesson.set_up_by(at)]
    wanted = [Experiment({**lesson.settings, **(page.set or {})})]
    if page.against is not None:
        wanted = agreeing([wanted[0], wanted[0].changed(page.against)], 1)
    start = begin_again(before, {}, wanted[0], progress) if before else begin(wanted[0], progress)
    if "data.source" not in (page.set or {}):
        with prefixed(f"{Path(lesson.name).name}, "):
            start = with_points(start, lesson.points)
    return [start, *(begin_again(start, start.edits, other) for other in wanted[1:])]


def take_steps(lesson: Lesson, at: int, runs: list[Run], progress: Progress) -> None:
    """Those that the page's set-up asks for."""
    steps = lesson.pages[lesson.set_up_by(at)].steps or 0

    def carry_on(step: int) -> bool:
        progress(step / steps)
        return True

    if steps:
        advance_together(runs[::-1], steps, Until.DONE, carry_on)


def is_met(conditions: tuple[str, ...], frame: Frame) -> bool:
    return all(parse_condition(text).holds(frame) for text in conditions)


def faults(lesson: Lesson, progress: Progress = unwatched) -> Iterator[str]:
    """Go through it as a student would, doing what each page's check does."""
    session = None
    for at, page in enumerate(lesson.pages):
        progress(at / len(lesson.pages))
        if session is None or page.starts_afresh:
            session = Session(staged(lesson, at, session.run.start if session else None))
        with prefixed(f"{Path(lesson.name).name}, page {at + 1}, check: "):
            yield from (f"page {at + 1}: {fault}" for fault in _faults_of(page, session))


def _faults_of(page: Page, session: Session) -> Iterator[str]:
    if page.goal and is_met(page.goal, frame_of(session)):
        yield "the goal is met before the student does anything."
    if page.check is None:
        for name in (parse_condition(text).left for text in page.goal):
            trial = Session([Run.resume(record) for record in session.records()])
            trial.advance(1, Until.LIMIT)  # some measures are about the last step
            if measure(name, frame_of(trial)) is None:
                yield f"this run has no {name}. If the student changes that, say how in a check."
        return
    yield from _untrue(page.check.before, frame_of(session))
    session.change(page.check.set)
    features = session.run.start.prepared.dataset.features
    kind = session.run.experiment.kind
    split_on = family_for(kind).split_on
    for feature in page.check.split:
        if feature not in features:
            raise InputError(f"there is no feature {feature!r} to split on.")
        if split_on is None:
            raise InputError(f"{kind.title} has no splits to choose.")
        split_on(session, features.index(feature))
    session.advance(page.check.steps, Until.DONE)
    yield from _untrue((*page.goal, *page.check.expect), frame_of(session))


def _untrue(conditions: tuple[str, ...], frame: Frame) -> Iterator[str]:
    for text in conditions:
        if not (condition := parse_condition(text)).holds(frame):
            names = filter(None, (condition.left, condition.right))
            found = ", ".join(f"{name} is {measure(name, frame)}" for name in names)
            yield f'"{text}" does not hold: {found}.'
