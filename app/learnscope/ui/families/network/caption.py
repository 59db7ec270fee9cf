"""The small print under a picture."""

from learnscope.ui import theme
from learnscope.ui.drawing.canvas import LINE_SPACING, Canvas
from learnscope.ui.drawing.geometry import Rect
from learnscope.ui.layout import cut_bottom

SIZE = 12


def draw_caption(canvas: Canvas, area: Rect, text: str, least_lines: int = 1) -> None:
    """Cut from the bottom of `area`."""
    lines = max(len(canvas.lines(text, area.w, SIZE)), least_lines)
    canvas.prose(cut_bottom(area, lines * SIZE * LINE_SPACING, 6), text, SIZE, theme.MUTED)
