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
        self._chosen_dark = look.dark
        self._system_is_dark = False
        self.projector = False
        self.folded: bool | None = None
        """Whether the left column is folded away. None leaves that to projector mode."""
        self.enlarged: str | None = None
        """The card that fills the window."""
        self.nearest_card = "main"
        """The one that the key would enlarge."""
        self.largest_scale = SCALES[-1]
        """What the window has room for."""
        self.finished_lessons = set(look.finished)
        self._look_was = look if keep_look else None

    @property
    def dark(self) -> bool:
        return self._system_is_dark if self._chosen_dark is None else self._chosen_dark

    @dark.setter
    def dark(self, chosen: bool) -> None:
        self._chosen_dark = chosen

    def follow_system(self, dark: bool) -> None:
        """Its setting counts until the user chooses a theme."""
        self._system_is_dark = dark

    def offer_pages(self, pages: tuple[str, ...]) -> None:
        """The scene says what its main card can show."""
        first_changed = pages[0] != self.pages[0]
        self.pages = pages
        if first_changed or self.page not in pages:
            self.page = pages[0]

    def enlarge(self, card: str | None) -> None:
        self.enlarged = card

    def is_folded(self, in_lesson: bool) -> bool:
        return self.projector and not in_lesson if self.folded is None else self.folded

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

    def rescale(self, direction: int) -> bool:
        """False if there is no room to grow."""
        if self.projector:
            self.projector = direction > 0
            return direction < 0
        now = min(self.scale, self.largest_scale)
        further = [scale for scale in SCALES if (scale - now) * direction > 1e-9][::direction]
        if direction > 0 and now >= self.largest_scale:
            return False
        self.scale = further[0] if further else self.scale
        return True

    def remember_look(self) -> bool:
        """False if nothing has changed since it was last remembered."""
        was = self._look_was
        now = self._chosen_dark, self.scale, self.finished_lessons
        if was is None or now == (was.dark, was.scale, set(was.finished)):
            return False
        self.finished_lessons.update(preferences.recall().finished)  # by another copy
        self._look_was = preferences.Preferences(
            dark=self._chosen_dark, scale=self.scale, finished=tuple(self.finished_lessons)
        )
        preferences.remember(self._look_was)
        return True
