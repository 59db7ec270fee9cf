"""Points, vectors and rectangles on the screen, where y grows downwards."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

Point = tuple[float, float]


class Vector(NamedTuple):
    """A point that can be calculated with."""

    x: float = 0.0
    y: float = 0.0

    def __add__(self, other: Point) -> Vector:  # type: ignore[override]
        return Vector(self.x + other[0], self.y + other[1])

    def __sub__(self, other: Point) -> Vector:
        return Vector(self.x - other[0], self.y - other[1])

    def __mul__(self, factor: float) -> Vector:  # type: ignore[override]
        return Vector(self.x * factor, self.y * factor)

    def __truediv__(self, divisor: float) -> Vector:
        return Vector(self.x / divisor, self.y / divisor)

    def __neg__(self) -> Vector:
        return Vector(-self.x, -self.y)

    def length(self) -> float:
        return math.hypot(self.x, self.y)

    def unit(self) -> Vector:
        return self / self.length()

    def dot(self, other: Point) -> float:
        return self.x * other[0] + self.y * other[1]

    def cross(self, other: Point) -> float:
        return self.x * other[1] - self.y * other[0]

    def lerp(self, other: Point, share: float) -> Vector:
        """That share of the way to `other`."""
        return self * (1 - share) + Vector(*other) * share

    def rotate(self, degrees: float) -> Vector:
        cos = math.cos(math.radians(degrees))
        sin = math.sin(math.radians(degrees))
        return Vector(self.x * cos - self.y * sin, self.x * sin + self.y * cos)


@dataclass(slots=True)
class Rect:
    """Setting an edge, a corner or the centre moves it, and keeps its size."""

    x: float = 0.0
    y: float = 0.0
    w: float = 0.0
    h: float = 0.0

    def __iter__(self) -> Iterator[float]:
        return iter((self.x, self.y, self.w, self.h))

    def __bool__(self) -> bool:
        """Whether it has any area."""
        return bool(self.w > 0 and self.h > 0)

    @property
    def size(self) -> tuple[float, float]:
        return self.w, self.h

    @property
    def left(self) -> float:
        return self.x

    @property
    def top(self) -> float:
        return self.y

    @property
    def right(self) -> float:
        return self.x + self.w

    @right.setter
    def right(self, x: float) -> None:
        self.x = x - self.w

    @property
    def bottom(self) -> float:
        return self.y + self.h

    @bottom.setter
    def bottom(self, y: float) -> None:
        self.y = y - self.h

    @property
    def centerx(self) -> float:
        return self.x + self.w / 2

    @centerx.setter
    def centerx(self, x: float) -> None:
        self.x = x - self.w / 2

    @property
    def centery(self) -> float:
        return self.y + self.h / 2

    @centery.setter
    def centery(self, y: float) -> None:
        self.y = y - self.h / 2

    @property
    def center(self) -> Point:
        return self.centerx, self.centery

    @center.setter
    def center(self, point: Point) -> None:
        self.centerx, self.centery = point

    @property
    def topleft(self) -> Point:
        return self.x, self.y

    @property
    def topright(self) -> Point:
        return self.right, self.y

    @property
    def bottomleft(self) -> Point:
        return self.x, self.bottom

    @property
    def bottomright(self) -> Point:
        return self.right, self.bottom

    @property
    def midtop(self) -> Point:
        return self.centerx, self.y

    @property
    def midbottom(self) -> Point:
        return self.centerx, self.bottom

    @property
    def midleft(self) -> Point:
        return self.x, self.centery

    @property
    def midright(self) -> Point:
        return self.right, self.centery

    def copy(self) -> Rect:
        return Rect(self.x, self.y, self.w, self.h)

    def move(self, across: float, down: float) -> Rect:
        return Rect(self.x + across, self.y + down, self.w, self.h)

    def inflate(self, wider: float, taller: float) -> Rect:
        """About its centre."""
        return Rect(self.x - wider / 2, self.y - taller / 2, self.w + wider, self.h + taller)

    def clip(self, other: Rect) -> Rect:
        """The part that both cover. If there is none, it has no size."""
        left = max(self.x, other.x)
        top = max(self.y, other.y)
        width = min(self.x + self.w, other.x + other.w) - left
        height = min(self.y + self.h, other.y + other.h) - top
        if width > 0 and height > 0:
            return Rect(left, top, width, height)
        return Rect(self.x, self.y, 0, 0)

    def clamp(self, room: Rect) -> Rect:
        """Moved just far enough to lie in `room`, or centred on it where it is too large."""
        moved = self.copy()
        moved.x = min(max(self.x, room.x), room.right - self.w)
        moved.y = min(max(self.y, room.y), room.bottom - self.h)
        if self.w > room.w:
            moved.centerx = room.centerx
        if self.h > room.h:
            moved.centery = room.centery
        return moved

    def collidepoint(self, point: Point) -> bool:
        x, y = point
        return self.x <= x < self.x + self.w and self.y <= y < self.y + self.h

    def colliderect(self, other: Rect) -> bool:
        across = self.x < other.x + other.w and other.x < self.x + self.w
        down = self.y < other.y + other.h and other.y < self.y + self.h
        return across and down and bool(self) and bool(other)

    def contains(self, other: Rect) -> bool:
        across = self.x <= other.x and other.right <= self.right
        down = self.y <= other.y and other.bottom <= self.bottom
        return across and down


def enclosing(rects: Iterable[Rect]) -> Rect:
    """The smallest rectangle around them all."""
    edges = [(rect.left, rect.top, rect.right, rect.bottom) for rect in rects]
    lefts, tops, rights, bottoms = zip(*edges, strict=True)
    return Rect(min(lefts), min(tops), max(rights) - min(lefts), max(bottoms) - min(tops))
