"""A slider. It deals only in shares from 0 to 1; its user says what they mean."""

from collections.abc import Callable

from learnscope.ui import theme
from learnscope.ui.drawing.geometry import Point, Rect
from learnscope.ui.widgets.gui import Control, Drag, Gui

KNOB = 8


def track_of(rect: Rect) -> Rect:
    return Rect(rect.x + KNOB, rect.centery - 2, rect.w - 2 * KNOB, 4)


def slider(
    gui: Gui,
    id: str,
    rect: Rect,
    share: float,
    on_move: Callable[[float, object], object],
    tip: str = "",
    key_step: float = 0.02,
) -> None:
    """`on_move` also gets a token that is the same throughout one drag, and None for a key."""
    canvas = gui.canvas
    track = track_of(rect)
    share = min(max(share, 0), 1)

    def grab(point: Point, button: int) -> Drag:
        gesture = object()

        def follow(point: Point) -> None:
            on_move(min(max((point[0] - track.x) / track.w, 0), 1), gesture)

        follow(point)
        return follow

    def key(name: str) -> bool:
        move = {"←": -key_step, "→": key_step, "Home": -1, "End": 1}.get(name)
        if move:
            on_move(min(max(share + move, 0), 1), None)
        return move is not None

    hovered = gui.add(
        Control(
            id, rect, grab=grab, key=key, tip=tip, role="slider", value=round(100 * float(share))
        )
    )
    canvas.box(track, theme.BORDER, radius=2)
    canvas.box(Rect(*track.topleft, track.w * share, track.h), theme.ACCENT, radius=2)
    knob = theme.mix(theme.ACCENT, 0.15 if hovered else 0)
    canvas.disc((track.x + track.w * share, track.centery), KNOB, knob, theme.ACCENT)
