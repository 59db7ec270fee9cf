"""What the window shows of a run, and how: tabs, tools, switches, scale and theme."""

from collections.abc import Collection
from copy import copy, deepcopy
from typing import Any, Literal, Self, TypeVar

from learnscope.workbench import preferences
from learnscope.workbench.images.focus import ImageFocus
from learnscope.workbench.view_state import ViewState

Tool = Literal["move", "draw", "erase"]
SCALES = (0.75, 0.9, 1.0, 1.1, 1.25, 1.5, 1.75, 2.0, 2.5, 3.0)


SWITCHES = ("threshold", "more")
"""What a lesson can switch on in any scene."""

V = TypeVar("V", bound=ViewState)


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
        self.threshold = False
        self.more_settings = False
        self.fullscreen = False
        self.dialog: str | None = None
        self.code_side = 0
        """Whose code the Code dialog shows."""
        self.image_focus = ImageFocus()
        self._states: dict[type, Any] = {}
        self._switches: Collection[str] = ()
        """What a lesson last asked for, which a view state that is made later must also hear."""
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

    def state(self, kind: type[V]) -> V:
        """A family's own view state."""
        if kind not in self._states:
            made = kind()
            made.show_only(self._switches)
            self._states[kind] = made
        found: V = self._states[kind]
        return found

    @property
    def states(self) -> list[ViewState]:
        return list(self._states.values())

    def switched_on(self) -> list[str]:
        names = [name for state in self.states for name in state.switched_on()]
        if self.threshold:
            names.append("threshold")
        if self.more_settings:
            names.append("more")
        return names

    def show_only(self, switches: Collection[str], *, reset: bool) -> None:
        if reset:
            self._states = {}
            self.tool = "move"
            self.view = None
            self.axes = ()
        self._switches = switches
        self.threshold = "threshold" in switches
        self.more_settings = "more" in switches
        for state in self.states:
            state.show_only(switches)

    def copied(self) -> Self:
        """One that shows the same from now on, whatever happens to this one."""
        twin = copy(self)
        twin.image_focus = deepcopy(self.image_focus)
        twin._states = {kind: copy(state) for kind, state in self._states.items()}
        return twin

    def imitate(self, other: Self) -> None:
        """Take over all that decides what a picture of the scene holds."""
        self.pages = other.pages
        self.page = other.page
        self.axes = other.axes
        self.view = other.view
        self.threshold = other.threshold
        self.more_settings = other.more_settings
        self.image_focus = other.image_focus
        self._states = other._states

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
