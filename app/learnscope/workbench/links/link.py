"""What a link holds, once it has been read. docs/links.md describes each key."""

from dataclasses import dataclass
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field

from learnscope.base.settings import Settings
from learnscope.data.dataset import MAX_MAGNITUDE, MAX_ROWS
from learnscope.runs.experiment import Values
from learnscope.workbench.lessons.lesson import Lesson
from learnscope.workbench.playback.speeds import SPEEDS

Step = Annotated[int, Field(ge=0, le=10**15)]
Bounds = tuple[float, float, float, float]
Share = Annotated[float, Field(ge=0, le=1)]

SPEED_NAMES = (
    *(f"{steps}" if per_frame else f"{steps}/s" for steps, per_frame in SPEEDS[:-1]),
    "full",
)
"""In the order of `SPEEDS`."""
PACKED = ("points", "events", "pad")
LISTS = ("show", "axes", "zoom", "select")


def _known_speed(name: str) -> str:
    if name not in SPEED_NAMES:
        raise ValueError(f"it should be one of {', '.join(SPEED_NAMES)}")
    return name


def _drawable(bounds: Bounds) -> Bounds:
    left, bottom, right, top = bounds
    for low, high in ((left, right), (bottom, top)):
        if not 1e-10 * abs(low) + 1e-61 < high - low < 1e11 * MAX_MAGNITUDE:
            raise ValueError("it should be left,bottom,right,top, with room between them")
    return bounds


class Timeline(Settings):
    """What happened to one side, after its settings."""

    points: dict[str, Any] | None = None
    """The edits that it begins with."""
    events: tuple[tuple[Step, dict[str, Any]], ...] = ()
    """As in a saved run. Each is checked once the learner is known."""
    step: Step | None = None
    head: Step | None = None
    """The furthest step, where the run has been rewound."""


class Look(Settings):
    """What the window shows."""

    page: Annotated[int, Field(ge=1)] | None = None
    answer: str | None = None
    side: Literal["A", "B"] | None = None
    tab: str | None = None
    show: tuple[str, ...] | None = None
    axes: tuple[str, str] | None = None
    zoom: Annotated[Bounds, AfterValidator(_drawable)] | None = None
    select: tuple[Annotated[str, Field(pattern=r"^[a-z_]+:[0-9]{1,9}$")], ...] = ()
    """What is picked out in a family's own views, as in `neuron:3`."""
    enlarge: str | None = None
    speed: Annotated[str, AfterValidator(_known_speed)] | None = None
    play: bool | None = None
    image: Annotated[int, Field(ge=1, le=MAX_ROWS)] | None = None
    part: Literal["train", "validation", "test"] | None = None
    pad: tuple[Annotated[tuple[tuple[Share, Share], ...], Field(min_length=1)], ...] = ()
    centre: bool = True


@dataclass(frozen=True, eq=False)
class Link:
    what: str | None
    """An experiment file or a lesson that sets the runs up. Otherwise `settings` do."""
    settings: Values
    against: Values | None
    """How side B's settings differ. None stands for the default. No side B without this."""
    timelines: tuple[Timeline, Timeline]
    lesson: Lesson | None
    chosen: frozenset[str]
    """The settings that were put over the lesson's own."""
    look: Look

    @property
    def page_index(self) -> int:
        return (self.look.page or 1) - 1

    @property
    def has_step(self) -> bool:
        return any(timeline.step is not None for timeline in self.timelines)
