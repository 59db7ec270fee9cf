"""The glue between drawing and input.

Widgets are plain functions that draw themselves afresh on every frame and, as they do, register a
`Control`. Events go to the controls of the frame on screen. So there is no widget state to keep
in step with the run, and Tab simply follows drawing order.
"""

from __future__ import annotations

import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from learnscope.base.errors import InputError
from learnscope.ui import events, theme
from learnscope.ui.backend import Backend, Editor
from learnscope.ui.drawing.canvas import Canvas
from learnscope.ui.drawing.geometry import Point, Rect
from learnscope.ui.events import Event
from learnscope.ui.widgets.stage import Stage
from learnscope.workbench.faults import Faults

T = TypeVar("T")
Drag = Callable[[Point], object]
TOOLTIP_DELAY = 0.6


@dataclass
class Control:
    id: str
    rect: Rect
    activate: Callable[[], object] | None = None
    """For a click, or for Enter while it has the focus."""
    grab: Callable[[Point, int], Drag | None] | None = None
    """For a press of a mouse button. It may return a function to follow the drag."""
    key: Callable[[str], bool] | None = None
    """For other keys while it has the focus. True if the key was used."""
    wheel: Callable[[Point, float], object] | None = None
    tip: str = ""
    types: bool = False
    """Whether it is a text field, which starts editing as soon as it has the focus."""
    tab_stop: bool = True
    holds_time: bool = True
    """Whether training waits while it is dragged."""
    scrolls: float = 0
    """How far a notch of the wheel moves its content. 0 if the wheel zooms it."""
    whole_turns: bool = False
    """Whether its `wheel` takes only whole notches. A trackpad's fractions are then saved up."""
    role: str = ""
    """As ARIA names them."""
    label: str = ""
    value: str | float | None = None
    chosen: bool | None = None
    """These four are for a screen reader, which otherwise goes by its words or its tip."""

    @property
    def name(self) -> str:
        """The setting or action that it is, or is a part of."""
        return self.id.partition(":")[0]

    @property
    def focusable(self) -> bool:
        return self.tab_stop and bool(self.activate or self.key)


class Gui:
    LOCKED = "The lesson has locked this for now."

    def __init__(
        self,
        backend: Backend,
        on_error: Callable[[str], None],
        faults: Faults,
        enlarge: Callable[[str | None], None],
    ) -> None:
        self.enlarge = enlarge
        self.backend = backend
        self.faults = faults
        self.canvas = Canvas(backend.raster((1, 1)), 1)
        self.cards: dict[str, Rect] = {}
        """Where the scene's own cards are, by their names from `VIEWS`."""
        self.solo: str | None = None
        """The one card to draw, over the whole canvas, for a picture of that view alone."""
        self.stage = Stage()
        self.dock = Rect()
        """The room beside the scene for a dialog about the step, if one stands there."""
        self.scene_room = Rect()
        """All that the scene was given, which an enlarged card fills."""
        self.enlargeable: dict[str, Rect] = {}
        self.within_card = False
        self.message = ""
        self.message_box: Rect | None = None
        """The passing message, and the room that has been made for it."""
        self.controls: list[Control] = []
        self.mouse: Point = (-1, -1)
        self.hovered: str | None = None
        self.focus: str | None = None
        """Only the keyboard gives focus, so that after a click the arrow keys still step."""
        self.menu: str | None = None
        self.editor: Editor | None = None
        self.drag: Drag | None = None
        self.drag_holds_time = True
        self.redraw_at: float | None = None
        """When the picture will next change by itself."""
        self.quiet_frames = 0
        """For how many frames a run has been playing with no command, and no input but pointing."""
        self.crowded = False
        """Whether the control panel has more than usual to fit in."""
        self.hidden = frozenset[str]()
        self.locked = frozenset[str]()
        self.pointed: str | None = None
        """These three are what a lesson's page does to controls, by name."""
        self.outside_keys = frozenset[str]()
        """Shortcuts that never arrive, since a browser has them."""
        self._on_error = on_error
        self._turn_left_over = 0.0
        self._memory: dict[str, Any] = {}
        self._on_top: list[Callable[[], None]] = []
        self._moved_at = 0.0

    def remember(self, name: str, make: Callable[[], T]) -> T:
        """State that outlives a frame, such as how far a list has been scrolled."""
        if name not in self._memory:
            self._memory[name] = make()
        kept: T = self._memory[name]
        return kept

    def forget(self, prefix: str) -> None:
        self._memory = {n: kept for n, kept in self._memory.items() if not n.startswith(prefix)}

    def redraw_in(self, seconds: float) -> None:
        when = time.monotonic() + seconds
        self.redraw_at = min(self.redraw_at or when, when)

    @property
    def is_unfinished(self) -> bool:
        """Whether the last drawing left something for the very next one."""
        return self.redraw_at is not None and self.redraw_at <= time.monotonic()

    def begin(self, canvas: Canvas) -> None:
        under = self.under(self.mouse)
        self.hovered = under.id if under and not self.drag else None
        self.canvas = canvas
        self.cards = {}
        self.enlargeable = {}
        self.message_box = None
        self.within_card = False
        self.controls = []
        self.redraw_at = None

    def add(self, control: Control) -> bool:
        """True if the mouse is over it."""
        if control.name in self.locked:
            control = replace(
                control,
                activate=None,
                grab=None,
                key=None,
                wheel=None,
                tip=self.LOCKED,
                types=False,
            )
        if control.id == self.focus:
            self.canvas.box(control.rect.inflate(6, 6), None, theme.ACCENT, 9, 2)
        shown = control.rect.clip(self.canvas.visible)
        control.rect = shown if shown.w else Rect(*control.rect.center, 0, 0)
        self.controls.append(control)
        if self.canvas.transcript:
            self.canvas.transcript.add(control)
        return control.id == self.hovered and control.name not in self.locked

    def section(self, name: str = "", role: str = "group") -> None:
        """Tell a screen reader that what is drawn next belongs together."""
        if self.canvas.transcript:
            self.canvas.transcript.begin(name, role)

    def cover(self) -> None:
        """Put every control so far out of reach, as a dialog does."""
        self.controls = []
        self._on_top = []
        if self.canvas.transcript:
            self.canvas.transcript.cover()

    def let_go(self) -> None:
        """Drop any drag, open menu or half-typed field."""
        self.drag = None
        self.menu = None
        self.editor = None

    def on_top(self, draw: Callable[[], None]) -> None:
        self._on_top.append(draw)

    def end(self) -> None:
        on_top = self._on_top
        self._on_top = []
        for draw in on_top:
            draw()
        present = {control.id: control for control in self.controls}
        if self.menu not in present:
            self.menu = None
        if self.editor and self.editor.id not in present:
            self.editor = None
        if self.focus not in present:
            self.focus = None
        self.canvas.transcript = None  # a tip is read with its control
        if self.hovered in present and present[self.hovered].tip and not (self.menu or self.editor):
            self._tooltip(present[self.hovered].tip)

    def handle(self, event: Event) -> bool:
        """True if the event was used up."""
        try:
            if isinstance(event, events.Key):
                return self._key(event)
            if isinstance(event, events.Typed) and self.editor:
                self.editor.handle(event)
            elif isinstance(event, events.Focus):
                self._focus_on(self._find(event.id))
            elif isinstance(event, events.Activate):
                self._activate(self._find(event.id))
            else:
                self._pointer(event)
        except InputError as error:
            self._on_error(str(error))
        return True

    def _find(self, id: str | None) -> Control | None:
        return next((control for control in self.controls if control.id == id), None)

    def under(self, point: Point, needs_wheel: bool = False) -> Control | None:
        hits = (c for c in reversed(self.controls) if c.rect.collidepoint(point))
        return next((c for c in hits if c.wheel or not needs_wheel), None)

    def _pointer(self, event: Event) -> None:
        if isinstance(event, events.Pointer):
            x, y = event.position
            self.mouse = x / self.canvas.scale, y / self.canvas.scale
            self._moved_at = time.monotonic()
        under = self.under(self.mouse)
        if (
            self.editor
            and under
            and under.id == self.editor.id
            and isinstance(event, events.Pointer)
        ):
            self.editor.handle(event)
        match event:
            case events.Move() if self.drag:
                self.drag(self.mouse)
            case events.Release() | events.Blur():
                self.drag = None
            case events.Leave() if not self.drag:
                self.mouse = (-1, -1)
            case events.Wheel(turn):
                self._wheel(turn)
            case events.Press(button=button):
                self._press(under, button)

    def _wheel(self, turn: float) -> None:
        target = self.under(self.mouse, needs_wheel=True)
        if not (target and target.wheel):
            return
        if target.whole_turns:
            saved_up = self._turn_left_over + turn
            turn = round(saved_up)
            self._turn_left_over = saved_up - turn
        if turn:
            target.wheel(self.mouse, turn)

    def _activate(self, control: Control | None) -> None:
        if control and control.activate:
            self._finish_editing(entered=False)
            control.activate()

    def _focus_on(self, control: Control | None) -> None:
        if control and (control.role == "option" or (self.editor and self.editor.id == control.id)):
            return
        self.menu = None
        self._finish_editing(entered=False)
        self.focus = control.id if control else None
        if control and control.types and control.activate:
            control.activate()

    def _press(self, control: Control | None, button: int) -> None:
        if self.editor and control and control.id == self.editor.id:
            return
        self.focus = None
        self._moved_at = float("inf")  # no tooltip until the mouse moves again
        self._finish_editing(entered=False)
        if control and control.grab:
            self.drag = control.grab(self.mouse, button)
            self.drag_holds_time = control.holds_time
        elif control and control.activate and button == events.LEFT_BUTTON:
            control.activate()

    def _finish_editing(self, entered: bool) -> None:
        editor = self.editor
        self.editor = None
        if editor:
            editor.finish(entered)

    def _key(self, event: events.Key) -> bool:
        name = event.name
        if name in ("Tab", "Shift+Tab"):
            self._move_focus(1 if name == "Tab" else -1)
        elif self.editor:
            if name == "Esc":
                self.editor = None
            elif name == "Enter":
                self._finish_editing(entered=True)
            else:
                self.editor.handle(event)
        elif name == "Esc" and self.menu:
            self.menu = None
        else:
            return self._key_to_control(name)
        return True

    def _key_to_control(self, name: str) -> bool:
        control = self._find(self.menu or self.focus)
        if control and control.key and control.key(name):
            return True
        if control and control.activate and name == "Enter":
            control.activate()
            return True
        if name == "Esc":
            self.focus = None
        return self.menu is not None

    def _move_focus(self, direction: int) -> None:
        order = [control for control in self.controls if control.focusable][::direction]
        ids = [control.id for control in order]
        now = self.editor.id if self.editor else self.focus
        self.menu = None
        self._finish_editing(entered=False)
        if order:
            self._focus_on(order[(ids.index(now) + 1) % len(order) if now in ids else 0])

    def _tooltip(self, text: str) -> None:
        wait = self._moved_at + TOOLTIP_DELAY - time.monotonic()
        if wait > 0:
            self.redraw_in(wait)
            return
        canvas = self.canvas
        text = text.replace("`", "")
        lines = canvas.lines(text, 280)
        width = max((canvas.measure(line, 12) for line in lines), default=0)
        box = Rect(
            self.mouse[0] + 10, self.mouse[1] + 20, min(width, 280) + 20, 17 * len(lines) + 12
        )
        if box.bottom > canvas.rect.bottom:
            box.bottom = self.mouse[1] - 12
        box = box.clamp(canvas.rect.inflate(-8, -8))
        canvas.box(box, theme.INK)
        canvas.paragraph(text, box.x + 10, box.y + 6, 280, 12, theme.CARD)
