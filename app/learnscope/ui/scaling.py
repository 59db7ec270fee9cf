"""How many real pixels a logical one takes, in a window of a given size."""

from learnscope.ui import theme
from learnscope.ui.drawing.geometry import Rect
from learnscope.ui.widgets.stage import Stage

Size = tuple[float, float]

PROJECTOR_GROWTH = 4 / 3
LEAST_PROJECTOR_GROWTH = 1.1
PROJECTOR_WINDOW = (1024, 576)
PROJECTOR_LESSON_WINDOW = (1190, 576)
"""The logical room that a scene wants once it has given up its controls, and beside a lesson."""
FOLDED_WINDOW = (806, 600)
"""The least that a scene needs with its left column folded, as in a notebook."""
ENLARGED_GROWTH = 1.5
ENLARGED_WINDOW = (720, 440)


def scale_for(
    size: Size, density: float, chosen: float, stage: Stage, enlarged: Rect | None
) -> float:
    """`chosen` is the user's own factor, and `enlarged` the usual place of such a card."""
    scale = min(chosen * _usual(size, density), _largest(size))
    if stage.folded:
        scale = max(scale, min(density, chosen * density, _fitting(FOLDED_WINDOW, size)))
    if stage.projector:
        scale = max(scale, _for_projector(size, density, stage.in_lesson))
    if enlarged:
        scale = max(scale, _for_enlarged(size, density, enlarged))
    return scale


def room_to_grow(size: Size, density: float) -> float:
    """The largest factor that the user can choose."""
    return _largest(size) / _usual(size, density)


def _fitting(logical: Size, size: Size) -> float:
    return min(size[0] / logical[0], size[1] / logical[1])


def growth(size: Size, density: float) -> float:
    """Past a certain size, a window makes everything larger, and no emptier. In eighths."""
    return max(int(8 * _fitting(theme.ROOMY_WINDOW, size) / density) / 8, 1)


def _usual(size: Size, density: float) -> float:
    return density * growth(size, density)


def _largest(size: Size) -> float:
    """That leaves the whole interface its least room."""
    return _fitting(theme.SMALLEST_WINDOW, size)


def _for_projector(size: Size, density: float, in_lesson: bool) -> float:
    """No more, or the words would take back the room that the plot has gained."""
    room = _fitting(PROJECTOR_LESSON_WINDOW if in_lesson else PROJECTOR_WINDOW, size)
    room = max(room, LEAST_PROJECTOR_GROWTH * min(_largest(size), density))
    return min(PROJECTOR_GROWTH * _usual(size, density), room)


def _for_enlarged(size: Size, density: float, card: Rect) -> float:
    """A small card's words grow with it, though it never gets less logical room than it had."""
    width = max(card.w + 16, ENLARGED_WINDOW[0])
    height = max(card.h + 66, ENLARGED_WINDOW[1])
    return min(ENLARGED_GROWTH * _usual(size, density), _fitting((width, height), size))
