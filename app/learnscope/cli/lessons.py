"""`learnscope lessons`."""

from learnscope.base.errors import InputError
from learnscope.base.words import counted
from learnscope.cli.progress_bar import progress_bar
from learnscope.runs.experiment import Values
from learnscope.workbench.lessons.reading import course, read_lesson
from learnscope.workbench.lessons.staging import faults


def list_lessons() -> None:
    width = max(map(len, course()))
    for name, heading in course().items():
        print(f"{name:<{width}}  {heading.title}. {heading.summary}")


def check_lesson(what: str, changes: Values) -> None:
    if (lesson := read_lesson(what, changes)) is None:
        raise InputError(f"{what} is not a lesson: a .toml file with at least one [[page]].")
    with progress_bar("Checking") as progress:
        found = list(faults(lesson, progress))
    if found:
        raise InputError("\n".join([f"{what} does not do what it claims.", *found]))
    checks = sum(page.check is not None for page in lesson.pages)
    print(f"{what} is sound: {counted(len(lesson.pages), 'page')}, {checks} with a check.")
