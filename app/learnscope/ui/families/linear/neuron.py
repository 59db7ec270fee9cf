"""The same step as a neuron: inputs, weights, sum and sign."""

from functools import partial

from learnscope.base.arrays import Floats
from learnscope.models.linear.records import LinearStep
from learnscope.ui import theme
from learnscope.ui.drawing.canvas import Canvas
from learnscope.ui.drawing.geometry import Rect, Vector
from learnscope.ui.families.linear.step import Term, operand, terms_shown
from learnscope.ui.layout import centred, cut_bottom, cut_top
from learnscope.ui.views.projection import Projection
from learnscope.ui.views.step_card import zoom_to_fill
from learnscope.ui.widgets.gui import Gui
from learnscope.ui.widgets.scroll import scrolling
from learnscope.workbench.text.wording import fixed, signed

TERM = 42
"""The least height of an input and its name, at the usual size of type."""
FOOTER = 22


def draw_neuron(gui: Gui, area: Rect, step: LinearStep, k: int, view: Projection) -> None:
    """It grows with its card, and scrolls in one that is too short."""
    canvas = gui.canvas
    terms = terms_shown(step, k, view, most=int((area.h - FOOTER) / TERM))
    least_height = TERM * len(terms) + FOOTER
    zoom = zoom_to_fill(area, 340, 1.2 * least_height)
    with scrolling(gui, f"working:{area.x:.0f},{area.y:.0f}", area) as content:
        room = cut_top(content, max(area.h, least_height))
        footer = cut_bottom(room, FOOTER * zoom)
        room = centred(room, min(room.w, 460 * zoom), min(room.h, 70 * zoom * len(terms)))
        body = Vector(room.right - 112 * zoom, room.centery)
        _draw_inputs(canvas, room, body, step.before[k], terms, zoom)
        _draw_answer(canvas, body, footer, step, k, zoom)


def _draw_inputs(
    canvas: Canvas, area: Rect, body: Vector, weights: Floats, terms: list[Term], zoom: float
) -> None:
    strongest = max(abs(weights).max(), 1e-300)
    small = 11 * zoom
    name_room = body.x - 32 * zoom - area.x
    names = canvas.names([term.name for term in terms], name_room, small)
    boxes = []
    for at in range(len(terms)):
        middle = area.y + area.h * (at + 0.5) / len(terms)
        boxes.append(Rect(area.x, middle - 4 * zoom, 58 * zoom, 22 * zoom))

    for term, box in zip(terms, boxes, strict=True):
        weight = 0.0 if term.at is None else float(weights[term.at])
        colour = theme.POSITIVE if weight >= 0 else theme.NEGATIVE
        if term.at is None:
            colour = theme.FAINT
        width = zoom * (1 + 3 * abs(weight) / strongest)
        bend = (box.right + 82 * zoom, box.centery)
        canvas.line(box.midright, bend, colour, width)
        canvas.line(bend, body, colour, width)

    for term, name, box in zip(terms, names, boxes, strict=True):
        if term.at is None:
            value = "…"
            label = f"adds {fixed(term.product, 3)}"
        else:
            value = fixed(term.input, 3)
            label = f"× {fixed(weights[term.at], 3)}"
        canvas.text(name, box.x, box.y - 8 * zoom, small, theme.MUTED)
        canvas.box(box, theme.WELL, theme.OUTLINE, 6)
        canvas.text(value, *box.center, 12 * zoom, align="centre", steady=True)
        width = max(canvas.measure(label, small, steady=True) + 8, 62 * zoom)
        tag = Rect(box.right + 8 * zoom, box.y + 2 * zoom, width, 18 * zoom)
        canvas.box(tag, theme.CARD, theme.OUTLINE, 5)
        canvas.text(label, *tag.center, small, align="centre", steady=True)


def _draw_answer(
    canvas: Canvas, body: Vector, footer: Rect, step: LinearStep, k: int, zoom: float
) -> None:
    spell = signed if step.activation == "sign" else partial(fixed, decimals=3)
    verdict = theme.WRONG if step.mistake else theme.RIGHT
    write = partial(canvas.text, align="centre", steady=True)
    gate = Rect(body.x + 46 * zoom, body.y - 22 * zoom, 66 * zoom, 44 * zoom)
    canvas.arrow(body, gate.midleft, theme.MUTED, 1.5 * zoom)
    canvas.disc(body, 29 * zoom, theme.CARD, theme.INK, 1.5 * zoom)
    write("Σ", body.x, body.y - 11 * zoom, 14 * zoom, bold=True)
    write(fixed(step.sums[k], 3), body.x, body.y + 7 * zoom, 12 * zoom)
    canvas.box(gate, theme.mix(verdict, 0.08), verdict)
    write(step.activation, gate.centerx, gate.y + 12 * zoom, 11 * zoom, theme.MUTED)
    write(spell(step.outputs[k]), gate.centerx, gate.y + 30 * zoom, 14 * zoom, verdict, bold=True)
    difference = f"{operand(step.targets[k])} − {operand(step.outputs[k])}"
    error = f"error = {difference} = {spell(step.errors[k])}"
    write(error, *footer.center, 13 * zoom, verdict, bold=True)
