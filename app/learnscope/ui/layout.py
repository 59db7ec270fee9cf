"""Layout by cutting: take a strip off one side of a rectangle, and go on with what is left."""

from pygame import FRect


def cut_top(rect: FRect, height: float, gap: float = 0) -> FRect:
    strip = FRect(rect.x, rect.y, rect.w, height)
    rect.update(rect.x, rect.y + height + gap, rect.w, rect.h - height - gap)
    return strip


def cut_bottom(rect: FRect, height: float, gap: float = 0) -> FRect:
    strip = FRect(rect.x, rect.bottom - height, rect.w, height)
    rect.h -= height + gap
    return strip


def cut_left(rect: FRect, width: float, gap: float = 0) -> FRect:
    strip = FRect(rect.x, rect.y, width, rect.h)
    rect.update(rect.x + width + gap, rect.y, rect.w - width - gap, rect.h)
    return strip


def cut_right(rect: FRect, width: float, gap: float = 0) -> FRect:
    strip = FRect(rect.right - width, rect.y, width, rect.h)
    rect.w -= width + gap
    return strip


def columns(rect: FRect, count: int, gap: float = 0) -> list[FRect]:
    width = (rect.w - gap * (count - 1)) / count
    return [FRect(rect.x + at * (width + gap), rect.y, width, rect.h) for at in range(count)]


def centred(rect: FRect, width: float, height: float) -> FRect:
    return FRect(rect.centerx - width / 2, rect.centery - height / 2, width, height)
