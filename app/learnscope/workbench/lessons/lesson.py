"""What a lesson file may hold. docs/teaching.md describes each key."""

import re
from dataclasses import dataclass
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from learnscope.base.settings import Settings
from learnscope.runs.experiment import Values
from learnscope.runs.experiment_file import flatten

MOST_PAGES = 40
LONGEST_TEXT = 600

Names = Annotated[tuple[str, ...], BeforeValidator(lambda v: [v] if isinstance(v, str) else v)]
Changes = Annotated[
    dict[str, Any], BeforeValidator(lambda v: dict(flatten(v)) if isinstance(v, dict) else v)
]
Steps = Annotated[int, Field(ge=0, le=10_000_000)]
Line = Annotated[str, Field(max_length=240)]


VIEWS = (
    "main",
    "step",
    "curves",
    "summary",
    "decision",
    "gradients",
    "rows",
    "pad",
    "loss",
    "controls",
    "timeline",
)
"""The cards of the scenes, which a page can point at or hide, and an export can single out."""
PICTURES = tuple(view for view in VIEWS if view not in ("controls", "timeline"))
PANEL_ACTIONS = ("restart", "new_seed", "stream", "side")
"""What a page's `controls` can name besides settings."""


class Check(Settings):
    """What a student might do on a page, and what must then be true."""

    before: Names = ()
    set: Changes = Field(default_factory=dict)
    split: Names = ()
    steps: Steps = 0
    expect: Names = ()


class Page(Settings):
    title: Annotated[str, Field(max_length=60)] = ""
    text: Annotated[str, Field(max_length=LONGEST_TEXT)] = ""
    set: Changes | None = None
    against: Changes | None = None
    steps: Steps | None = None
    until: Steps | None = None
    play: bool | None = None
    speed: Literal[1, 3, 10, 100, 1000, 10_000] | None = None
    tab: str | None = None
    show: Names = ()
    point: str | None = None
    view: str | None = None
    controls: Names | None = None
    hide: Names = ()
    lock: Names = ()
    question: Line = ""
    choices: Annotated[tuple[Annotated[str, Field(max_length=32)], ...], Field(max_length=4)] = ()
    answer: str = ""
    task: Line = ""
    goal: Names = ()
    because: Line = ""
    check: Check | None = None

    @property
    def starts_afresh(self) -> bool:
        return (self.set, self.against, self.steps) != (None, None, None)

    @property
    def plays_at_first(self) -> bool:
        """Whether a run that has just been set up for it plays."""
        return self.steps is None if self.play is None else self.play

    @property
    def words(self) -> str:
        """All that it tells the student, on one line."""
        return " ".join(f"{self.text}. {self.task}. {self.because}".split())

    @property
    def mentioned_view(self) -> str | None:
        """A chart that is spoken of must be in sight, though the page may not say which it is."""
        chart = r"\b((accuracy|loss|learning|the) (curves|charts?)|(accuracy|loss|on the) curve)\b"
        return "curves" if re.search(chart, self.words) else None

    def asks_to_change(self, key: str) -> bool:
        in_check = self.check is not None and key in self.check.set
        return self.point == key or in_check or any(key in condition for condition in self.goal)

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        if self.question and self.goal:
            raise ValueError("goal: a page has a question or a goal. Make it two pages.")
        if bool(self.question) != bool(self.choices) or len(self.choices) == 1:
            raise ValueError("choices: a question needs two to four, and they need a question.")
        if self.question and self.answer not in self.choices:
            raise ValueError(f"answer: it must be one of the choices, {', '.join(self.choices)}.")
        if bool(self.goal) != bool(self.task):
            raise ValueError("task: it says in words what the goal checks, so give both.")
        return self


class Heading(Settings):
    title: Annotated[str, Field(min_length=1, max_length=60)]
    summary: Line = ""
    number: int = 0
    """Its place in the course."""


@dataclass(frozen=True, eq=False)
class Lesson:
    name: str
    """What opens it: a shipped name or a path."""
    heading: Heading
    settings: Values
    points: object
    pages: tuple[Page, ...]

    def set_up_by(self, at: int) -> int:
        """The page whose set-up a page carries on from."""
        return next((n for n in range(at, 0, -1) if self.pages[n].starts_afresh), 0)
