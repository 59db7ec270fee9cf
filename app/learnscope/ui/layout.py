"""Layout by cutting: take a strip off one side of a rectangle, and go on with what is left."""

from learnscope.ui.drawing.geometry import Rect


def cut_top(rect: Rect, height: float, gap: float = 0) -> Rect:
    strip = Rect(rect.x, rect.y, rect.w, height)
    rect.y += height + gap
    rect.h -= height + gap
    return strip


def cut_bottom(rect: Rect, height: float, gap: float = 0) -> Rect:
    strip = Rect(rect.x, rect.bottom - height, rect.w, height)
    rect.h -= height + gap
    return strip


def cut_left(rect: Rect, width: float, gap: float = 0) -> Rect:
    strip = Rect(rect.x, rect.y, width, rect.h)
    rect.x += width + gap
    rect.w -= width + gap
    return strip


def cut_right(rect: Rect, width: float, gap: float = 0) -> Rect:
    strip = Rect(rect.right - width, rect.y, width, rect.h)
    rect.w -= width + gap
    return strip


def columns(rect: Rect, count: int, gap: float = 0) -> list[Rect]:
    width = (rect.w - gap * (count - 1)) / count
    return [Rect(rect.x + at * (width + gap), rect.y, width, rect.h) for at in range(count)]


def centred(rect: Rect, width: float, height: float) -> Rect:
    return Rect(rect.centerx - width / 2, rect.centery - height / 2, width, height)
