"""The teacher's own lessons, as the Lessons menu lists them."""

from functools import cache
from pathlib import Path

from learnscope.base.errors import InputError
from learnscope.workbench.lessons.lesson import Heading
from learnscope.workbench.lessons.reading import read_lesson


@cache
def heading_of(path: Path) -> Heading:
    """A file with no pages, or with a mistake, is listed by its name. Opening it tells more."""
    try:
        lesson = read_lesson(str(path))
    except InputError:
        lesson = None
    return lesson.heading if lesson else Heading(title=path.stem[:60])
