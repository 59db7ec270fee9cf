"""What the user does, as any back end reports it. Positions are in the canvas's real pixels."""

from dataclasses import dataclass, field
from pathlib import Path

from learnscope.ui.drawing.geometry import Point

LEFT_BUTTON = 1
"""The middle one is 2, and the right one 3."""
ARROWS = {"←": (-1, 0), "→": (1, 0), "↑": (0, -1), "↓": (0, 1)}
"""How far each arrow key goes across, and down."""


@dataclass(frozen=True)
class Event:
    native: object = field(default=None, kw_only=True)
    """The back end's own event, for its own text editor."""


@dataclass(frozen=True)
class Key(Event):
    name: str
    """As actions are declared, such as `Ctrl+Z` or `Shift+→`. Empty if it is no shortcut."""
    repeated: bool = False


@dataclass(frozen=True)
class Typed(Event):
    """Text for the field that is being edited."""


@dataclass(frozen=True)
class Pointer(Event):
    position: Point


class Move(Pointer):
    pass


class Release(Pointer):
    pass


@dataclass(frozen=True)
class Press(Pointer):
    button: int = LEFT_BUTTON


@dataclass(frozen=True)
class Wheel(Event):
    turn: float
    """In notches, away from the user."""


@dataclass(frozen=True)
class Focus(Event):
    """A screen reader has gone to a control, or the keyboard has left them all."""

    id: str | None


@dataclass(frozen=True)
class Activate(Event):
    """A screen reader works a control, wherever that is."""

    id: str


class Leave(Event):
    """The pointer has left the window."""


class Blur(Event):
    """Another window has the keyboard."""


@dataclass(frozen=True)
class Drop(Event):
    path: Path
