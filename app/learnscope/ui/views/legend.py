"""The legend under the plane."""

from functools import partial

from learnscope.data.prepared import Part
from learnscope.ui import theme
from learnscope.ui.drawing import shapes
from learnscope.ui.drawing.canvas import Canvas
from learnscope.ui.drawing.geometry import Point, Rect
from learnscope.ui.family import Stroke, family_of
from learnscope.ui.views.dots import SHADES, dot_symbol
from learnscope.ui.views.key import Entry, draw_key, mark_entry
from learnscope.ui.views.plane_input import target_line
from learnscope.ui.views.projection import Projection
from learnscope.ui.views.region_marks import draw_badge, needs_badges
from learnscope.ui.widgets.gui import Gui
from learnscope.workbench.context import Context
from learnscope.workbench.playback.frame import Frame, Side
from learnscope.workbench.text.wording import brief, class_name, target_equation

MOST_CLASSES = 200
TARGET_WIDTH = 130


def _dot(side: Side, view: Projection, look: int, label: str) -> Entry:
    return mark_entry(dot_symbol(side, view, look), label)


def _swatch(label: int, name: str) -> Entry:
    """A class's shape, on the tint of its region."""

    def draw(canvas: Canvas, centre: Point) -> None:
        x, y = centre
        tint = theme.mix(theme.class_colour(label), 0.2)
        canvas.box(Rect(x - 7, y - 8, 17, 17), tint, radius=4)
        canvas.symbol(shapes.mark(label, theme.MUTED), (x + 1.5, y + 0.5), 12)

    return Entry(draw, name)


def _line(stroke: Stroke) -> Entry:
    def draw(canvas: Canvas, centre: Point) -> None:
        x, y = centre
        line = canvas.dashes if stroke.dashed else canvas.line
        line((x - 9, y), (x + 9, y), stroke.colour, stroke.width)

    return Entry(draw, stroke.label)


def _classes(side: Side, view: Projection, in_colour: bool) -> list[Entry]:
    few = len(side.classes) <= len(theme.CLASSES)
    terse = few and all(len(class_name(side.classes, at)) <= 2 for at in range(len(side.classes)))
    entries = []
    for label in range(min(len(side.classes), MOST_CLASSES)):
        name = class_name(side.classes, label)
        if terse:
            name = f"class {name}"
        entries.append(_dot(side, view, 4 * label, name) if in_colour else _swatch(label, name))
    if (unlisted := len(side.classes) - MOST_CLASSES) > 0:
        entries.append(Entry(lambda canvas, centre: None, f"and {unlisted:,} more"))
    return entries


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
    own_lines = [_line(stroke) for stroke in strokes.values()]
    entries: list[Entry] = []
    if green:
        whose = f" in {'AB'[frame.sides.index(green[0])]}" if by_class else ""
        entries.append(_dot(green[0], view, 4, f"right{whose}"))
    if classes:
        entries.append(_dot(side, view, 6, "wrong"))
    elif view.is_curve:
        entries.append(_line(Stroke("output", theme.LEARNED, 3)))
        entries += own_lines
    else:
        for level in (-1, 0, 1):
            shade = SHADES * (level + 1)
            entries.append(_dot(side, view, 4 * shade, brief(view.measurement(level), 3)))
    if side.rows(Part.TEST) or side.rows(Part.VALIDATION):
        entries.append(_dot(side, view, 5 if classes else 8 * SHADES + 1, "held out"))
    lines = [] if view.is_curve else own_lines
    if target_line(side, view):
        data = side.experiment.data
        target = Stroke(f"target {target_equation(data.slope, data.intercept)}", theme.INK, 2)
        width = max(canvas.measure(target.label, 12), TARGET_WIDTH)
        lines = [*lines, _line(target)._replace(reserved=width)]
    marks = _classes(side, view, in_colour=bool(by_class))
    if needs_badges(side):  # so many may run on to other pages
        badge = Entry(partial(draw_badge, label=0), "predicted there")
        return [*entries, badge, *lines, *marks]
    return entries + marks + lines


def draw_legend(gui: Gui, context: Context, area: Rect, frame: Frame, view: Projection) -> None:
    """Cut from the bottom of `area`."""
    draw_key(gui, "legend", area, _entries(gui.canvas, context, frame, view), below=True)
