"""From fingers to what a mouse would do: a tap clicks, a stroke drags or scrolls, a pinch zooms."""

import math
from collections.abc import Iterator, Sequence
from enum import Enum, auto

from learnscope.ui import events
from learnscope.ui.drawing.geometry import Point, Vector
from learnscope.ui.widgets.gui import Control, Gui

SLOP = 8
"""Logical pixels that a finger may slip in a tap."""
SPREAD_PER_NOTCH = 1 / 0.85
"""As a plot grows, so that it stays under the fingers."""


class _Gesture(Enum):
    NONE = auto()
    UNDECIDED = auto()
    """Nothing is pressed yet, or the first finger of a pinch would draw a point."""
    DRAG = auto()
    SCROLL = auto()
    PINCH = auto()


class Touch:
    def __init__(self, gui: Gui) -> None:
        self._gui = gui
        self._gesture = _Gesture.NONE
        self._start: Point = (0, 0)
        self._fingers: Sequence[Point] = ()

    def follow(self, fingers: Sequence[Point], cancelled: bool) -> Iterator[events.Event]:
        """Given where all the fingers now are, in real pixels."""
        if not fingers:
            yield from self._lift(cancelled)
        elif len(fingers) > 1:
            yield from self._pinch(fingers)
        elif self._gesture is _Gesture.NONE:
            self._gesture = _Gesture.UNDECIDED
            self._start = fingers[0]
            yield events.Move(self._start)  # so a finger that rests gets the tooltip
        else:
            yield from self._stroke(fingers[0])
        self._fingers = fingers

    def _under(self, point: Point, needs_wheel: bool = False) -> Control | None:
        return self._gui.under(Vector(*point) / self._gui.canvas.scale, needs_wheel)

    def _lift(self, cancelled: bool) -> Iterator[events.Event]:
        if self._gesture is _Gesture.UNDECIDED and not cancelled:
            yield events.Press(self._start)
        self._gesture = _Gesture.NONE
        yield events.Release(self._fingers[0] if self._fingers else self._start)
        yield events.Leave()

    def _stroke(self, finger: Point) -> Iterator[events.Event]:
        scale = self._gui.canvas.scale
        if self._gesture is _Gesture.UNDECIDED and math.dist(finger, self._start) > SLOP * scale:
            control = self._under(self._start)
            if control and control.grab and not control.scrolls:
                self._gesture = _Gesture.DRAG
                yield events.Press(self._start)
            else:
                self._gesture = _Gesture.SCROLL
        if self._gesture is _Gesture.DRAG:
            yield events.Move(finger)
        elif self._gesture is _Gesture.SCROLL:
            region = self._under(self._start, needs_wheel=True)
            if region and region.scrolls:
                yield events.Wheel((finger[1] - self._fingers[0][1]) / scale / region.scrolls)

    def _pinch(self, fingers: Sequence[Point]) -> Iterator[events.Event]:
        if self._gesture is _Gesture.DRAG:
            yield events.Release(self._fingers[0])
        self._gesture = _Gesture.PINCH
        middle = Vector(*fingers[0]).lerp(fingers[1], 0.5)
        region = self._under(middle, needs_wheel=True)
        if len(fingers) == len(self._fingers) and region and not region.scrolls:
            spread = max(math.dist(*fingers[:2]), 1) / max(math.dist(*self._fingers[:2]), 1)
            yield events.Move(middle)
            yield events.Wheel(math.log(spread, SPREAD_PER_NOTCH))
