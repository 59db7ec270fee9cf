"""What a family of learners can add to the window. Every part is optional.

A `Kind` names a module, and that module has a `FAMILY = Family(...)`. Whatever it leaves out is
drawn in the general way, from the learner's settings, its `Model` and its `Explanation`.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from learnscope.models.model import Model
from learnscope.ui.dialogs.dock import Dock
from learnscope.ui.drawing.canvas import Canvas
from learnscope.ui.drawing.geometry import Rect
from learnscope.ui.theme import Colour
from learnscope.ui.views.camera import Camera
from learnscope.ui.views.images.gallery import Gallery
from learnscope.ui.views.projection import Projection
from learnscope.ui.widgets.gui import Gui
from learnscope.workbench.context import Context
from learnscope.workbench.family import FamilyBase, family_for
from learnscope.workbench.images.focus import Chosen
from learnscope.workbench.playback.frame import Frame, Side
from learnscope.workbench.text.remarks import Remark, finished_words

Layers = Callable[[Canvas, Context, int, Camera, Projection, Side], Iterator[None]]
"""Draws what goes under the points, yields once, and draws what goes over them.

The number tells apart the planes that are on screen together.
"""
DrawSide = Callable[[Gui, Context, Rect, Side], None]
Chart = Callable[[Canvas, Rect, Frame], None]
Hover = Callable[[Gui, Context, Rect, Rect], None]
"""Answers the mouse over a painted sheet, given where that is and where the input image is."""


class Panel(NamedTuple):
    """A scene's settings, by key. Those that mean nothing at the moment are left out."""

    sections: Mapping[str, tuple[str, ...]]
    more: tuple[str, ...] = ()
    compact: bool = False
    """Whether it has so many that they must be packed closer."""
    own_controls: Mapping[str, DrawSide] = {}
    """By a name in `sections`, for what is not a setting. Each cuts its room from the top."""


class Stroke(NamedTuple):
    """A line in the legend."""

    label: str
    colour: Colour
    width: float
    dashed: bool = False


@dataclass(frozen=True, kw_only=True)
class PlaneViews:
    layers: Layers | None = None
    """In place of the decision map."""
    legend: Callable[[Context, Side, Projection], Iterable[Stroke]] = lambda context, side, view: ()
    marks_right: bool = False
    """Whether points that it gets right are green. Otherwise they have their class's colour."""
    true_angles: Callable[[Context], bool] = lambda context: False
    """Whether the axes must now be in the units that the learner sees."""
    headline: Callable[[Canvas, Context, Rect, Side, Projection], None] | None = None
    """One more line above its side of a comparison."""
    progress: Callable[[Side], str] | None = None
    """How far that side has got, if not in its `Kind.unit`."""
    wanders: Callable[[Side], bool] = lambda side: False
    """Whether its boundary often lies beyond the data, so that the plot should show more."""


@dataclass(frozen=True, kw_only=True)
class ImageViews:
    """Its part in the Digits scene."""

    panel: Panel | None = None
    inside: Callable[[Canvas, Side, Chosen, Callable[[], None]], Hover | None] | None = None
    """Paints one image's way through the model, in the background. The last is `give_way`."""
    weights: Callable[[Side], Gallery] | None = None
    step: Callable[[Gui, Rect, Side], None] | None = None
    """Cuts the last step from the top of a scrolling area. There is always an explanation."""
    charts: Mapping[str, Chart] = field(default_factory=dict)
    """Cards beside accuracy and loss, by name."""
    close_ups: Mapping[str, DrawSide] = field(default_factory=dict)
    """Tabs of its own, after Inside. Each gets the whole scene, with no pad or charts beside it."""
    pages: Mapping[str, DrawSide] = field(default_factory=dict)
    reference: Callable[[], Model] | None = None
    """A trained reader of MNIST's digits. This and `pages` count only in `digits_family`."""


@dataclass(frozen=True, eq=False, kw_only=True)
class Family(FamilyBase):
    introduction: str = ""
    """Of its scene, for Help."""
    scene: Callable[[Gui, Context, Rect, Frame], None] | None = None
    """All between the top bar and the timeline, when the data is not images."""
    plane: PlaneViews = field(default_factory=PlaneViews)
    images: ImageViews = field(default_factory=ImageViews)
    step_card: Callable[[Gui, Context, Rect, Rect, Side], None] | None = None
    """Gets the room beside the card's title, and the room below it."""
    step_buttons: Callable[[Context], Mapping[str, str]] = lambda context: {}
    """Labels by action id, for the foot of that card."""
    dialogs: Mapping[str, Callable[[Gui, Context], None]] = field(default_factory=dict)
    """By the name that opens them. One called `digits` takes the place of All digits."""
    docks: Mapping[str, Dock] = field(default_factory=dict)
    """Those of its dialogs that stand beside the plot. They draw in a `docked_panel`."""
    position: Callable[[Side], str] | None = None
    """How far the run has got, for the timeline."""
    finished: Callable[[Side], str] = finished_words
    remarks: Callable[[Context, Sequence[Remark]], list[Remark]] = lambda context, said: []
    """More to say of the side in control, given the general remarks."""
    rules: Callable[[Context], Iterator[str] | None] | None = None
    """For an export, in place of `Model.rules`."""


_GENERAL = Family()


def with_views(family: FamilyBase) -> Family:
    return family if isinstance(family, Family) else _GENERAL


def family_of(side: Side) -> Family:
    return with_views(family_for(side.experiment.kind))
