"""A chart's axes: grid lines, ticks, their numbers and the axes' names, in margins that fit."""

import math
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple

from learnscope.ui import theme
from learnscope.ui.drawing.canvas import Canvas
from learnscope.ui.drawing.geometry import Rect
from learnscope.ui.layout import cut_bottom, cut_left, cut_right
from learnscope.ui.views.camera import Camera, ticks
from learnscope.workbench.text.wording import brief

TICK = 3
"""The length of a tick."""
LINE = 14
"""The height of a line of small type."""
ROOMY = 400
"""A wider chart can afford wider margins."""


class Tick(NamedTuple):
    value: float
    label: str


class Axis(NamedTuple):
    name: str
    """Empty if the card's title says it."""
    low: float
    high: float
    spell: Callable[[float], str] | None = None
    """Words a tick, if a plain number will not do."""
    whole: bool = False
    """Whether it counts things, so that ticks fall on whole numbers."""
    marks: Sequence[Tick] | None = None
    """Ticks of its own, such as categories, in place of round numbers."""

    def ticks(self, most: float) -> list[Tick]:
        """At least two, since one number gives no scale."""
        if self.marks is not None:
            return list(self.marks)
        span = self.high - self.low
        for count in (max(most, 1), 2, 3, 5):
            values = ticks(self.low, self.high, min(count, span) if self.whole else count)
            if len(values) > 1:
                break
        spell = self.spell or (self._count if self.whole else self._number)
        return [Tick(value, spell(value)) for value in values]

    def _number(self, value: float) -> str:
        """With the digits that it takes to tell a tick from the next."""
        size = max(abs(self.low), abs(self.high))
        return brief(value, math.ceil(math.log10(size / (self.high - self.low))) + 3)

    def _count(self, value: float) -> str:
        for size, letter in ((1e9, "G"), (1e6, "M")):
            if value and self.high >= size:
                return f"{brief(value / size)}{letter}"
        return f"{value:,.0f}"


def as_percent(share: float) -> str:
    return f"{brief(100 * share)}%"


def draw_chart_axes(canvas: Canvas, area: Rect, across: Axis, up: Axis) -> Camera:
    """Returns the camera for what is left of `area` inside them."""
    plot = area.copy()
    name_size = 12 if area.h > 220 else 11
    names = canvas.lines(across.name, area.w, name_size)
    # In a low chart, a short name stands in line with the numbers.
    in_line = 0.0
    if area.h < 100 and 0 < (width := canvas.measure(across.name, 11)) < area.w / 5:
        in_line = width
        names = ()
    footer = cut_bottom(plot, LINE * len(names))
    cut_bottom(plot, TICK + LINE)
    plot.h = max(plot.h, 8)
    for line in canvas.lines(up.name, area.h, name_size):
        half = canvas.measure(line, name_size) / 2
        middle = max(plot.centery, area.y + half)
        canvas.upright_text(line, (cut_left(plot, LINE).centerx - 2, middle), name_size, area.h)
    if up.name and area.w > ROOMY:
        cut_left(plot, 6)
    levels = up.ticks(max(min(plot.h / 17, 2), plot.h / 56, min(plot.h / 26, 5)))
    widest = max((canvas.measure(tick.label, 11) for tick in levels), default=0)
    cut_left(plot, max(widest, 20) + TICK + 4)
    room = area.inflate(8, 0)
    if in_line:
        cut_right(room, in_line + 8)
        cut_right(plot, in_line + 6)
    cut_right(plot, 14 if area.w > ROOMY and not in_line else 4)
    plot.w = max(plot.w, 8)
    camera = Camera(plot, across.low, up.low, across.high, up.high)

    for tick in levels:
        canvas.rule(plot.x, camera.to_screen(across.low, tick.value)[1], plot.w)
    canvas.rule(plot.x, plot.bottom, plot.w, theme.OUTLINE)
    draw_ticks_up(canvas, camera, levels, area.left)
    draw_ticks_across(canvas, camera, fitting_ticks(canvas, across, plot.w), room)
    if in_line:
        y = plot.bottom + TICK + 8
        canvas.text(across.name, area.right, y, 11, theme.MUTED, align="right")
    for at, line in enumerate(names):
        half = canvas.measure(line, name_size) / 2
        middle = min(plot.centerx, area.right - half)
        y = footer.y + LINE * (at + 0.5) + 1
        canvas.text(line, middle, y, name_size, theme.MUTED, align="centre")
    return camera


def fitting_ticks(canvas: Canvas, axis: Axis, width: float) -> list[Tick]:
    """For a level axis: as many as can stand side by side with room to breathe."""
    first_try = axis.ticks(max(width / 60, 4))
    widest = max((canvas.measure(tick.label, 11) for tick in first_try), default=0)
    most = width / (widest + 16)
    return first_try if len(first_try) <= most else axis.ticks(most)


def draw_ticks_across(canvas: Canvas, camera: Camera, marks: Sequence[Tick], room: Rect) -> None:
    """Under the plot. A label that would leave `room` is moved in."""
    bottom = camera.rect.bottom
    labels = []
    for value, label in marks:
        x = camera.to_screen(value, camera.top)[0]
        canvas.rule(x, bottom, TICK + 1, theme.FAINT, upright=True)
        width = canvas.measure(label, 11)
        left = min(max(x - width / 2, room.left), room.right - width)
        labels.append((left, left + width + 4, label))
    for left, _, label in _thinned(labels):
        canvas.text(label, left, bottom + TICK + 8, 11, theme.MUTED)


def draw_ticks_up(canvas: Canvas, camera: Camera, marks: Sequence[Tick], limit: float) -> None:
    """To the left of the plot. A label that would pass `limit` runs over the plot instead."""
    left = camera.rect.left
    labels = []
    for value, label in sorted(marks, reverse=True):
        y = camera.to_screen(camera.left, value)[1]
        canvas.rule(left - TICK, y, TICK, theme.FAINT)
        labels.append((y, y + 11, label))
    for y, _, label in _thinned(labels):
        right = max(left - TICK - 3, limit + canvas.measure(label, 11))
        canvas.text(label, right, y, 11, theme.MUTED, align="right")


def _thinned(labels: list[tuple[float, float, str]]) -> list[tuple[float, float, str]]:
    """Every one, or every second, or third: until none starts before the last has ended."""
    for every in range(1, len(labels)):
        some = labels[::every]
        if all(end <= start for (_, end, _), (start, _, _) in pairwise(some)):
            return some
    return labels[:1]
