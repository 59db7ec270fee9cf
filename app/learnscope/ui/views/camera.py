"""The one transform between the data's units and the screen, for every plot and every click."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import TypeVar

import numpy as np

from learnscope.base.arrays import Floats
from learnscope.ui.drawing.geometry import Point, Rect

N = TypeVar("N", float, Floats)
Bounds = tuple[float, float, float, float]
"""Left, bottom, right, top."""
Line = tuple[float, float, float]
"""a, b and c of a·x + b·y + c = 0."""


@dataclass(frozen=True)
class Camera:
    rect: Rect
    left: float
    bottom: float
    right: float
    top: float

    @classmethod
    def showing(cls, rect: Rect, bounds: Bounds, aspect: float | None) -> Camera:
        """With an aspect, widen the bounds until that many units of y look like one of x."""
        left, bottom, right, top = bounds
        width = right - left
        height = top - bottom
        if aspect is not None:
            across = max(width / rect.w, height / rect.h / aspect)
            width = across * rect.w
            height = across * rect.h * aspect
        x = (left + right) / 2
        y = (bottom + top) / 2
        return cls(rect, x - width / 2, y - height / 2, x + width / 2, y + height / 2)

    @property
    def bounds(self) -> Bounds:
        return float(self.left), float(self.bottom), float(self.right), float(self.top)

    def grid(self, width: int, height: int) -> tuple[Floats, Floats]:
        """The centres of a picture's pixels, row by row from the top."""
        xs = self.left + (self.right - self.left) * (np.arange(width) + 0.5) / width
        ys = self.top - (self.top - self.bottom) * (np.arange(height) + 0.5) / height
        return np.tile(xs, height), np.repeat(ys, width)

    @property
    def corners(self) -> list[Point]:
        left = self.left
        bottom = self.bottom
        right = self.right
        top = self.top
        return [(left, bottom), (right, bottom), (right, top), (left, top)]

    def to_screen(self, x: N, y: N) -> tuple[N, N]:
        """Screen y grows downwards; the data's grows upwards."""
        return (
            self.rect.left + (x - self.left) * (self.rect.w / (self.right - self.left)),
            self.rect.bottom - (y - self.bottom) * (self.rect.h / (self.top - self.bottom)),
        )

    def to_world(self, point: Point) -> Point:
        return (
            self.left + (point[0] - self.rect.left) / self.rect.w * (self.right - self.left),
            self.bottom + (self.rect.bottom - point[1]) / self.rect.h * (self.top - self.bottom),
        )

    def contains(self, x: float, y: float) -> bool:
        return self.left <= x <= self.right and self.bottom <= y <= self.top

    def panned(self, dx: float, dy: float) -> Bounds:
        """With the picture moved this far on screen."""
        rect = self.rect.move(-dx, -dy)
        return (*self.to_world(rect.bottomleft), *self.to_world(rect.topright))

    def zoomed(self, about: Point, factor: float) -> Bounds:
        """Stops short of the point where floats could no longer tell the edges apart."""
        x, y = self.to_world(about)
        spans = ((self.right - self.left) * factor, (self.top - self.bottom) * factor)
        if not all(1e-9 * abs(at) + 1e-60 < s < 1e60 for at, s in zip((x, y), spans, strict=True)):
            factor = 1
        left, right = (x + (edge - x) * factor for edge in (self.left, self.right))
        bottom, top = (y + (edge - y) * factor for edge in (self.bottom, self.top))
        return left, bottom, right, top

    def on_screen(self, line: Line) -> Line | None:
        """The same line in screen pixels from the plot's centre, with (a, b) of length 1."""
        x, y = self.to_world(self.rect.center)
        a = line[0] * (self.right - self.left) / self.rect.w
        b = -line[1] * (self.top - self.bottom) / self.rect.h
        length = math.hypot(a, b)
        return (a / length, b / length, value_at(line, (x, y)) / length) if length else None

    def segment(self, line: Line) -> tuple[Point, Point] | None:
        """The part of a line that is in view, on screen. Clipped first, as drawing requires."""
        ends = [self.to_screen(*p) for p in clip(self.corners, line, only_crossings=True)]
        return (ends[0], ends[-1]) if len(ends) > 1 else None


def value_at(line: Line, point: Point) -> float:
    return line[0] * point[0] + line[1] * point[1] + line[2]


def clip(polygon: list[Point], line: Line, only_crossings: bool = False) -> list[Point]:
    """The part of a convex polygon where a·x + b·y + c ≥ 0."""
    kept = []
    for p, q in zip(polygon, polygon[1:] + polygon[:1], strict=True):
        at_p = value_at(line, p)
        at_q = value_at(line, q)
        if at_p >= 0 and not only_crossings:
            kept.append(p)
        if (at_p >= 0) != (at_q >= 0):
            along = at_p / (at_p - at_q)
            kept.append((p[0] + along * (q[0] - p[0]), p[1] + along * (q[1] - p[1])))
    return kept


def ticks(low: float, high: float, most: float) -> list[float]:
    """Round numbers between two others, 1, 2 or 5 times a power of ten apart."""
    rough = (high - low) / max(most, 1)
    power = 10 ** math.floor(math.log10(rough))
    step = next(power * m for m in (1, 2, 5, 10, 20) if power * m >= rough * (1 - 1e-9))
    first = math.ceil(low / step - 1e-6)
    last = math.floor(high / step + 1e-6)
    return [at * step for at in range(first, last + 1)]
