"""The legend under the plane, flowed over as many lines as it needs."""

from collections.abc import Callable

from pygame import FRect

from learnscope.data.prepared import Part
from learnscope.models.linear.records import LinearModel
from learnscope.ui import sprites, theme
from learnscope.ui.canvas import Canvas
from learnscope.ui.views.dots import SHADES, dot_sprite
from learnscope.ui.views.plane_input import target_line
from learnscope.ui.views.projection import Projection
from learnscope.workbench.playback.frame import Frame
from learnscope.workbench.text.wording import brief, class_name, target_equation

LINE_HEIGHT = 20
SYMBOL = 21
SPACING = 11
MOST_CLASSES = 8
LONGEST_NAME = 130

Entry = tuple[Callable[[float, float], None], str]
"""How to draw a symbol at a point, and what it means."""


def _entries(canvas: Canvas, frame: Frame, view: Projection, geometry: bool) -> list[Entry]:
    side = frame.side
    size = canvas.px(12)
    classes = side.classes
    linear = isinstance(side.model, LinearModel)

    def dot(look: int) -> Callable[[float, float], None]:
        return lambda x, y: canvas.sprite(dot_sprite(side, view, look, size), (x + 3, y))

    def swatch(label: int) -> Callable[[float, float], None]:
        def draw(x: float, y: float) -> None:
            canvas.box(
                FRect(x - 7, y - 8, 17, 17), theme.mix(theme.class_colour(label), 0.2), radius=4
            )
            canvas.sprite(
                sprites.marker(label, size, theme.MUTED, False, False), (x + 1.5, y + 0.5)
            )

        return draw if linear else dot(4 * label)

    def stroke(
        colour: theme.Colour, width: float, dashed: bool = False
    ) -> Callable[[float, float], None]:
        draw = canvas.dashes if dashed else canvas.line
        return lambda x, y: draw((x - 9, y), (x + 9, y), colour, width)

    entries: list[Entry] = [(dot(4), "right")] * linear + [(dot(6), "wrong")] * bool(classes)
    if view.is_curve:
        entries.append((stroke(theme.LEARNED, 3), "output"))
        if part := {"network": "a neuron's part", "forest": "one tree"}.get(
            side.experiment.kind_name
        ):
            entries.append((stroke(theme.PART, 1), part))
    elif not classes:
        entries += [(dot(4 * SHADES * at), brief(view.measurement(at - 1), 3)) for at in range(3)]
    if side.rows(Part.TEST) or side.rows(Part.VALIDATION):
        entries.append((dot(5 if classes else 8 * SHADES + 1), "held out"))
    for label in range(min(len(classes), MOST_CLASSES)):
        name = class_name(classes, label)
        entries.append((swatch(label), f"class {name}" if len(name) <= 2 else name))
    if len(classes) > MOST_CLASSES:
        entries.append((lambda x, y: None, f"and {len(classes) - MOST_CLASSES} more"))
    if linear and view.x.categories is None:
        entries.append((stroke(theme.LEARNED, 3), "learned"))
        if any("train_plain_accuracy" in other.scores for other in frame.sides):
            entries.append((stroke(theme.mix(theme.LEARNED, 0.65), 1.5, dashed=True), "plain rule"))
        if geometry and side.training_rows and not view.is_slice:
            entries.append((stroke(theme.MARGIN, 1.5, dashed=True), "widest margin"))
    if target_line(side, view):
        data = side.experiment.data
        entries.append(
            (stroke(theme.INK, 2), f"target {target_equation(data.slope, data.intercept)}")
        )
    return entries


def draw_legend(
    canvas: Canvas, area: FRect, frame: Frame, view: Projection, geometry: bool
) -> None:
    """Cut from the bottom of `area`."""
    lines: list[list[tuple[Entry, float]]] = [[]]
    for entry in _entries(canvas, frame, view, geometry):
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
