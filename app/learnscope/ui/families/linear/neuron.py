"""The same step as a neuron: inputs, weights, sum and sign."""

from learnscope.models.linear.records import LinearStep
from learnscope.ui import theme
from learnscope.ui.drawing.canvas import Canvas
from learnscope.ui.drawing.geometry import Rect, Vector
from learnscope.ui.families.linear.step import operand, terms_shown
from learnscope.ui.layout import centred, cut_bottom
from learnscope.ui.views.projection import Projection
from learnscope.workbench.text.wording import fixed, signed


def draw_neuron(canvas: Canvas, area: Rect, step: LinearStep, k: int, view: Projection) -> None:
    terms = terms_shown(step, k, view)
    sharp = step.activation == "sign"
    spell = signed if sharp else lambda value: fixed(value, 3)
    footer = cut_bottom(area, 22)
    area = centred(area, area.w, min(area.h, 70 * len(terms)))
    body = Vector(area.right - 112, area.centery)
    strongest = max(abs(step.before[k]).max(), 1e-300)

    for at, term in enumerate(terms):
        y = area.y + area.h * (at + 0.6) / len(terms)
        box = Rect(area.x, y - 10, 58, 22)
        weight = 0.0 if term.at is None else float(step.before[k, term.at])
        colour = theme.FAINT if term.at is None else theme.class_colour(weight >= 0)
        canvas.line(box.midright, (body.x, body.y), colour, 1 + 3 * abs(weight) / strongest)
        canvas.box(box, theme.WELL, theme.OUTLINE, 6)
        canvas.text(term.name, box.x, box.y - 8, 11, theme.MUTED, room=80)
        value = "…" if term.at is None else fixed(term.input, 3)
        canvas.text(value, *box.center, 12, align="centre", steady=True)
        label = f"adds {fixed(term.product, 3)}" if term.at is None else f"× {fixed(weight, 3)}"
        tag = Rect(0, 0, 76 if term.at is None else 62, 17)
        tag.center = Vector(*box.midright).lerp(body, 0.36)
        canvas.box(tag, theme.CARD, theme.BORDER, 5)
        canvas.text(label, *tag.center, 11, align="centre", steady=True)

    verdict = theme.WRONG if step.mistake else theme.RIGHT
    gate = Rect(area.right - 62, body.y - 22, 62, 44)
    canvas.arrow((body.x, body.y), gate.midleft, theme.MUTED, 1.5)
    canvas.disc((body.x, body.y), 29, theme.CARD, theme.INK, 1.5)
    canvas.text("Σ", body.x, body.y - 11, 14, bold=True, align="centre")
    canvas.text(fixed(step.sums[k], 3), body.x, body.y + 7, 12, align="centre", steady=True)
    canvas.box(gate, theme.mix(verdict, 0.08), verdict)
    canvas.text(step.activation, gate.centerx, gate.y + 12, 11, theme.MUTED, align="centre")
    canvas.text(
        spell(step.outputs[k]),
        gate.centerx,
        gate.y + 30,
        14,
        verdict,
        bold=True,
        align="centre",
        steady=True,
    )
    error = (
        f"error = {operand(step.targets[k])} − {operand(step.outputs[k])} = {spell(step.errors[k])}"
    )
    canvas.text(
        error, footer.centerx, footer.centery, 13, verdict, bold=True, align="centre", steady=True
    )
