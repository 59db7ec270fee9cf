"""The headings and outlines that tie the tab's pictures to its numbers."""

from learnscope.ui import theme
from learnscope.ui.drawing.canvas import Canvas
from learnscope.ui.drawing.geometry import Rect
from learnscope.ui.families.convolution.walk.arithmetic import Square
from learnscope.ui.layout import cut_left
from learnscope.ui.views.images.tiles import cell_rect


def draw_heading(
    canvas: Canvas, line: Rect, title: str, note: str = "", number: int | None = None
) -> None:
    """The note is left out where it does not fit."""
    room = line.move(0, -2)
    size = 15 if line.w >= 180 else 12
    if number:
        badge = cut_left(room, 16, 5)
        canvas.disc(badge.center, 8, theme.MUTED)
        canvas.text(str(number), *badge.center, 11, theme.CARD, bold=True, align="centre")
    cut_left(room, canvas.text(title, room.x, room.centery, size, bold=True), 6)
    note_size = max(size - 3, 11)
    if note and canvas.measure(note, note_size) <= room.w + 12:
        canvas.text(note, room.x, room.centery, note_size, theme.MUTED)


def square_rect(picture: Rect, shape: tuple[int, ...], square: Square) -> Rect:
    corner = cell_rect(picture, shape, (square.top, square.left))
    return Rect(corner.x, corner.y, corner.w * square.side, corner.h * square.side)


def outline(
    canvas: Canvas,
    picture: Rect,
    shape: tuple[int, ...],
    square: Square,
    colour: theme.Colour | None = None,
) -> None:
    """Just outside the cells, so that their colours stay in sight."""
    rect = square_rect(picture, shape, square)
    canvas.box(rect.inflate(6, 6), None, theme.CARD, 3, 3)
    canvas.box(rect.inflate(4, 4), None, colour or theme.ACCENT, 2, 2)
