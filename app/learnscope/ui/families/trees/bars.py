"""One labelled bar, as used for gains, importances and votes."""

from learnscope.ui import theme
from learnscope.ui.drawing.canvas import Canvas
from learnscope.ui.drawing.geometry import Rect
from learnscope.ui.layout import centred, cut_left, cut_right


def draw_bar(
    canvas: Canvas, line: Rect, name: str, share: float, number: str, colour: theme.Colour | None
) -> None:
    """Grey, and in plain type, unless it has a colour."""
    label = cut_left(line, min(0.38 * line.w, 160), 6)
    value = cut_right(line, max(canvas.measure(number, 13, True, True), 42), 8)
    canvas.text(name, label.x, label.centery, bold=bool(colour), room=label.w)
    canvas.text(number, value.right, value.centery, bold=bool(colour), align="right", steady=True)
    track = centred(line, line.w, min(0.6 * line.h, 14))
    canvas.box(track, theme.WELL, radius=4)
    canvas.box(
        Rect(*track.topleft, track.w * min(max(share, 0), 1), track.h),
        colour or theme.FAINT,
        radius=4,
    )
