"""What the window shows of a run, and how: tabs, tools, switches, scale and theme."""

from collections.abc import Sequence
from copy import copy, deepcopy
from typing import Literal

from learnscope.workbench import preferences
from learnscope.workbench.images.focus import ImageFocus
from learnscope.workbench.inspection import Inspection
from learnscope.workbench.lessons.lesson import Switch
from learnscope.workbench.tree_focus import TreeFocus

Tool = Literal["move", "draw", "erase"]
SCALES = (0.75, 0.9, 1.0, 1.1, 1.25, 1.5, 1.75, 2.0, 2.5, 3.0)


class Display:
    def __init__(self, *, keep_look: bool) -> None:
        self.pages: tuple[str, ...] = ("plot",)
        self.page = "plot"
        self.tool: Tool = "move"
        self.brush = 0
        """The class that the draw tool adds."""
        self.axes: tuple[str, ...] = ()
        """The features to plot, where the user has chosen."""
        self.view: tuple[float, float, float, float] | None = None
        """Left, bottom, right and top of the plot, where the user has panned or zoomed."""
        self.output: int | None = None
        """Which of several outputs the step card shows. None follows the sample."""
        self.inspection = Inspection()
        self.tree_focus = TreeFocus()
        self.image_focus = ImageFocus()
        self.geometry = self.neuron = self.threshold = self.more_settings = self.fullscreen = False
        look = preferences.recall() if keep_look else preferences.Preferences.model_construct()
        self.scale = look.scale
        self.dark = look.dark
        self.projector = False
        self.largest_scale = SCALES[-1]
        """What the window has room for."""
        self.finished_lessons = set(look.finished)
        self._look_was = look if keep_look else None

    def offer_pages(self, pages: tuple[str, ...]) -> None:
        """The scene says what its main card can show."""
        first_changed = pages[0] != self.pages[0]
        self.pages = pages
        if first_changed or self.page not in pages:
            self.page = pages[0]

    def switched_on(self) -> list[Switch]:
        switches: dict[Switch, bool] = {
            "geometry": self.geometry,
            "neuron": self.neuron,
            "threshold": self.threshold,
        }
        switches |= {"inspect": self.inspection.open, "more": self.more_settings}
        return [name for name, on in switches.items() if on]

    def show_only(self, switches: Sequence[Switch], *, reset: bool) -> None:
        if reset:
            self.inspection = Inspection()
            self.tree_focus = TreeFocus()
            self.tool = "move"
            self.view = None
            self.axes = ()
            self.output = None
        self.geometry = "geometry" in switches
        self.neuron = "neuron" in switches
        self.threshold = "threshold" in switches
        self.more_settings = "more" in switches
        self.inspection.open = "inspect" in switches
        self.inspection.walked = None

    def shown(self) -> dict[str, object]:
        """A copy of all that decides what a picture of the scene holds."""
        names = (
            "pages",
            "page",
            "axes",
            "view",
            "output",
            "geometry",
            "neuron",
            "threshold",
            "inspection",
            "tree_focus",
            "more_settings",
        )
        return {name: copy(getattr(self, name)) for name in names} | {
            "image_focus": deepcopy(self.image_focus)
        }

    @property
    def wanted_scale(self) -> float:
        return SCALES[-1] if self.projector else self.scale

    def rescale(self, direction: int) -> bool:
        """False if there is no room to grow."""
        now = min(self.wanted_scale, self.largest_scale)
        self.projector = self.projector and direction > 0
        further = [scale for scale in SCALES if (scale - now) * direction > 1e-9][::direction]
        if direction > 0 and now >= self.largest_scale:
            return False
        self.scale = further[0] if further else self.scale
        return True

    def remember_look(self) -> None:
        now = self.dark, self.scale, self.finished_lessons
        if (was := self._look_was) and now != (was.dark, was.scale, set(was.finished)):
            finished = {*self.finished_lessons, *preferences.recall().finished}  # by another copy
            preferences.remember(
                preferences.Preferences(dark=self.dark, scale=self.scale, finished=tuple(finished))
            )
