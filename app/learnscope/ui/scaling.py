"""How many real pixels a logical one takes, in a window of a given size."""

from learnscope.ui import theme
from learnscope.ui.drawing.geometry import Rect

Size = tuple[float, float]

PROJECTOR_GROWTH = 4 / 3
LEAST_PROJECTOR_GROWTH = 1.1
PROJECTOR_WINDOW = (1024, 576)
PROJECTOR_LESSON_WINDOW = (1180, 576)
"""The logical room that a scene wants once it has given up its controls, and beside a lesson."""
ENLARGED_GROWTH = 1.5
ENLARGED_WINDOW = (720, 440)


def _fitting(logical: Size, size: Size) -> float:
    return min(size[0] / logical[0], size[1] / logical[1])


def usual(size: Size, density: float) -> float:
    """Past a certain size, a window makes everything larger, and no emptier. In eighths."""
    growth = int(8 * _fitting(theme.ROOMY_WINDOW, size) / density) / 8
    return density * max(growth, 1)


def largest(size: Size) -> float:
    """That leaves the whole interface its least room."""
    return _fitting(theme.SMALLEST_WINDOW, size)


def for_projector(size: Size, density: float, in_lesson: bool) -> float:
    """No more, or the words would take back the room that the plot has gained."""
    room = _fitting(PROJECTOR_LESSON_WINDOW if in_lesson else PROJECTOR_WINDOW, size)
    room = max(room, LEAST_PROJECTOR_GROWTH * min(largest(size), density))
    return min(PROJECTOR_GROWTH * usual(size, density), room)


def for_enlarged(size: Size, density: float, card: Rect) -> float:
    """A small card's words grow with it, though it never gets less logical room than it had."""
    width = max(card.w + 16, ENLARGED_WINDOW[0])
    height = max(card.h + 66, ENLARGED_WINDOW[1])
    return min(ENLARGED_GROWTH * usual(size, density), _fitting((width, height), size))
