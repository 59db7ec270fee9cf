"""The legend under the plane, flowed over as many lines as it needs."""

from collections.abc import Callable

from learnscope.data.prepared import Part
from learnscope.ui import theme
from learnscope.ui.drawing import shapes
from learnscope.ui.drawing.canvas import Canvas
from learnscope.ui.drawing.geometry import Rect
from learnscope.ui.family import Stroke, family_of
from learnscope.ui.views.dots import SHADES, dot_symbol
from learnscope.ui.views.plane_input import target_line
from learnscope.ui.views.projection import Projection
from learnscope.ui.widgets.gui import Gui
from learnscope.workbench.context import Context
from learnscope.workbench.playback.frame import Frame, Side
from learnscope.workbench.text.wording import brief, class_name, target_equation

LINE_HEIGHT = 20
SYMBOL = 21
SPACING = 11
MOST_CLASSES = 8
LONGEST_NAME = 130

Symbol = Callable[[float, float], None]
"""Draws itself at a point."""
Entry = tuple[Symbol, str]


def _dot(canvas: Canvas, side: Side, view: Projection, look: int) -> Symbol:
    return lambda x, y: canvas.symbol(dot_symbol(side, view, look), (x + 3, y), 12)


def _swatch(canvas: Canvas, label: int) -> Symbol:
    """A class's shape, on the tint of its region."""

    def draw(x: float, y: float) -> None:
        tint = theme.mix(theme.class_colour(label), 0.2)
        canvas.box(Rect(x - 7, y - 8, 17, 17), tint, radius=4)
        canvas.symbol(shapes.mark(label, theme.MUTED), (x + 1.5, y + 0.5), 12)

    return draw


def _line(canvas: Canvas, stroke: Stroke) -> Entry:
    draw = canvas.dashes if stroke.dashed else canvas.line
    return lambda x, y: draw((x - 9, y), (x + 9, y), stroke.colour, stroke.width), stroke.label


def _entries(canvas: Canvas, context: Context, frame: Frame, view: Projection) -> list[Entry]:
    """For both sides of a comparison, whose families may draw in different ways."""
    classes = frame.side.classes
    green = [side for side in frame.sides if family_of(side).plane.marks_right]
    by_class = [side for side in frame.sides if side not in green]
    side = (by_class or green)[0]
    strokes = {
        stroke.label: stroke
        for each in frame.sides
        for stroke in family_of(each).plane.legend(context, each, view)
    }
    own_lines = [_line(canvas, stroke) for stroke in strokes.values()]
    entries: list[Entry] = []
    if green:
        whose = f" in {'AB'[frame.sides.index(green[0])]}" if by_class else ""
        entries.append((_dot(canvas, green[0], view, 4), f"right{whose}"))
    if classes:
        entries.append((_dot(canvas, side, view, 6), "wrong"))
    elif view.is_curve:
        entries.append(_line(canvas, Stroke("output", theme.LEARNED, 3)))
        entries += own_lines
    else:
        for level in (-1, 0, 1):
            shade = _dot(canvas, side, view, 4 * SHADES * (level + 1))
            entries.append((shade, brief(view.measurement(level), 3)))
    if side.rows(Part.TEST) or side.rows(Part.VALIDATION):
        entries.append((_dot(canvas, side, view, 5 if classes else 8 * SHADES + 1), "held out"))
    for label in range(min(len(classes), MOST_CLASSES)):
        name = class_name(classes, label)
        symbol = _dot(canvas, side, view, 4 * label) if by_class else _swatch(canvas, label)
        entries.append((symbol, f"class {name}" if len(name) <= 2 else name))
    if len(classes) > MOST_CLASSES:
        entries.append((lambda x, y: None, f"and {len(classes) - MOST_CLASSES} more"))
    if not view.is_curve:
        entries += own_lines
    if target_line(side, view):
        data = side.experiment.data
        label_text = f"target {target_equation(data.slope, data.intercept)}"
        entries.append(_line(canvas, Stroke(label_text, theme.INK, 2)))
    return entries


def draw_legend(gui: Gui, context: Context, area: Rect, frame: Frame, view: Projection) -> None:
    """Cut from the bottom of `area`."""
    canvas = gui.canvas
    lines: list[list[tuple[Entry, float]]] = [[]]
    for entry in _entries(canvas, context, frame, view):
        # The target's equation changes during a drag, and must not move the plot by rewrapping.
        words = canvas.measure(entry[1], 12)
        width = (
            SYMBOL
            + SPACING
            + (LONGEST_NAME if entry[1].startswith("target y") else min(words, LONGEST_NAME))
        )
        if lines[-1] and sum(w for _, w in lines[-1]) + width - SPACING > area.w:
            lines.append([])
        lines[-1].append((entry, width))
    area.h -= LINE_HEIGHT * len(lines)
    for at, line in enumerate(lines):
        x = area.centerx - (sum(width for _, width in line) - SPACING) / 2
        y = area.bottom + LINE_HEIGHT * (at + 0.5) + 2
        for (symbol, label), width in line:
            symbol(x + 8, y)
            canvas.text(label, x + SYMBOL, y, 12, theme.MUTED, room=width - SYMBOL - 2)
            x += width
