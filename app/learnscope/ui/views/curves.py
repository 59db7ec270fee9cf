"""Curves against the progress of a run, each named in a key or, given room, at its end."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from learnscope.base.arrays import Floats
from learnscope.base.words import counted
from learnscope.ui import theme
from learnscope.ui.drawing.canvas import Canvas
from learnscope.ui.drawing.geometry import Rect
from learnscope.ui.layout import cut_right, cut_top
from learnscope.ui.views import key
from learnscope.ui.views.camera import Camera
from learnscope.ui.views.chart_axes import Axis, draw_chart_axes
from learnscope.ui.views.key import Entry, Pen
from learnscope.workbench.playback.frame import Frame, Side

KEY_LINE = 15
VALUE_WIDTH = 42
CORNER = 12
"""Kept clear for the button that enlarges the card."""


class Curve(NamedTuple):
    name: str
    pen: Pen
    side: Side
    points: Floats
    """Rows of (position, height)."""
    value: str = ""
    """At the present step."""


def extent(frame: Frame, unit: str) -> int:
    """How far the runs that count this unit have ever got."""
    sides = (side for side in frame.sides if side.experiment.kind.axis == unit)
    return max(1, *(max(side.curve[-1].position, side.now.position) for side in sides))


def event_steps(frame: Frame, most: int = 200) -> list[int]:
    """On the selected side's timeline, which the other's shares if it takes the same steps."""
    level = [side for side in frame.sides if side.step == frame.step]
    return sorted({step for side in level for step, _ in side.events})[-most:]


def is_large(area: Rect) -> bool:
    return area.w >= 440 and area.h >= 220


def draw_curves(
    canvas: Canvas,
    area: Rect,
    frame: Frame,
    title: str,
    up: Axis,
    curves: Sequence[Curve],
    note: str = "",
    *,
    named_at_ends: bool = False,
) -> None:
    """The first curve is drawn on top. The note follows the name of the level axis."""
    area.h += 5  # the last line is small type, and needs less padding
    if is_large(area):
        named_at_ends = True
    else:
        up = up._replace(name="")  # the title says it in short
    _draw_title(canvas, area, title, [] if named_at_ends else curves)
    width = _names_width(canvas, curves) if named_at_ends else 0
    names = cut_right(area, width, 6 if width else 0)
    across = _progress_axis(frame, note)
    camera = draw_chart_axes(canvas, area, across, up)
    _draw_moments(canvas, camera, frame)
    ends = []
    for curve in reversed(curves):
        # A side that counts other steps has its own scale, over the same width.
        stretch = across.high / extent(frame, curve.side.experiment.kind.axis)
        heights = np.clip(np.nan_to_num(curve.points[:, 1], nan=up.high), up.low, up.high)
        xs, ys = camera.to_screen(curve.points[:, 0] * stretch, heights)
        canvas.curve(np.column_stack([xs, ys]), *curve.pen)
        if curve.name and len(ys):
            ends.append((float(ys[-1]), curve))
    if named_at_ends:
        names.h = min(max(camera.rect.h + 6, KEY_LINE * len(ends)), names.h)
        _draw_names(canvas, names, ends[::-1])


def _progress_axis(frame: Frame, note: str) -> Axis:
    unit = frame.side.experiment.kind.axis
    name = f"{unit}s"
    for letter, side in zip("AB", frame.sides, strict=False):
        if (its_unit := side.experiment.kind.axis) != unit:
            span = counted(extent(frame, its_unit), its_unit)
            name = f"{'AB'[frame.selected]}’s {name}; {letter}’s {span} take the same width"
    return Axis(f"{name} · {note}" if note else name, 0, extent(frame, unit), whole=True)


def _draw_moments(canvas: Canvas, camera: Camera, frame: Frame) -> None:
    """Upright lines: where something was changed, and where a rewound run stands."""
    side = frame.side
    plot = camera.rect
    if steps := event_steps(frame):
        known = np.array(sorted(point[:2] for point in (*side.curve, side.now)), np.float64)
        positions = np.interp(steps, known[:, 0], known[:, 1])
        for x in camera.to_screen(positions, positions)[0].tolist():
            canvas.rule(x, plot.y, plot.h, theme.OUTLINE, upright=True)
            canvas.box(Rect(x - 1, plot.bottom - 7, 3, 7), theme.MUTED, radius=1)
    if frame.step < frame.head:
        x = camera.to_screen(float(side.now.position), 0.0)[0]
        canvas.rule(x, plot.y, plot.h, theme.ACCENT, upright=True)


def _draw_title(canvas: Canvas, area: Rect, title: str, curves: Sequence[Curve]) -> None:
    """With the key beside it if that fits, and otherwise beneath."""
    line = cut_top(area, 20)
    end = line.x + canvas.text(title, line.x, line.centery, 14, bold=True)
    entries = [_entry(canvas, curve) for curve in curves if curve.name]
    right = line.right - CORNER
    beside = len(entries)
    while key.width_of(canvas, entries[:beside], 11) > max(right - end - 10, 0):
        beside -= 1
    first = entries[:beside]
    key.draw_line(canvas, first, right - key.width_of(canvas, first, 11), line.centery, 11)
    for more in key.flowed(canvas, entries[beside:], area.w - CORNER, 11):
        y = cut_top(area, KEY_LINE).centery
        key.draw_line(canvas, more, right - key.width_of(canvas, more, 11), y, 11)
    cut_top(area, 8)


def _entry(canvas: Canvas, curve: Curve) -> Entry:
    label = f"{curve.name} {curve.value}".strip()
    return Entry(curve.pen.sample, label, canvas.measure(label, 11, steady=True))


def _names_width(canvas: Canvas, curves: Sequence[Curve]) -> float:
    named = [curve for curve in curves if curve.name]
    if not named:
        return 0
    values = VALUE_WIDTH if any(curve.value for curve in named) else 0
    return key.SYMBOL + max(canvas.measure(curve.name, 11) for curve in named) + 6 + values


def _draw_names(canvas: Canvas, column: Rect, ends: list[tuple[float, Curve]]) -> None:
    """Each level with the end of its curve, as nearly as its neighbours allow."""
    ends = sorted(ends, key=lambda end: end[0])
    highest_free = column.y - KEY_LINE
    for at, (wanted, curve) in enumerate(ends):
        leaving_room = column.bottom - KEY_LINE * (len(ends) - at - 0.5)
        y = max(min(wanted, leaving_room), highest_free)
        highest_free = y + KEY_LINE
        key.draw_line(canvas, [Entry(curve.pen.sample, curve.name)], column.x + 4, y, 11)
        canvas.text(curve.value, column.right + 4, y, 11, align="right", steady=True)
