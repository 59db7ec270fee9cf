"""The step card of a linear learner: one sample's arithmetic, laid out to be checked by hand."""

from typing import NamedTuple

from learnscope.models.linear.records import Average, LinearStep, Pocket
from learnscope.ui import theme
from learnscope.ui.drawing.canvas import Canvas
from learnscope.ui.drawing.geometry import Rect
from learnscope.ui.layout import cut_top
from learnscope.ui.theme import Colour
from learnscope.ui.views.projection import Projection
from learnscope.workbench.text.wording import brief, fixed, signed


class Term(NamedTuple):
    """One column of the card. `at` is None for the inputs that there is no room for."""

    name: str
    at: int | None
    input: float
    product: float


def terms_shown(step: LinearStep, k: int, view: Projection) -> list[Term]:
    """All of them if they fit; else the plot's axes, the sum of the rest, and the bias."""
    terms = [Term(name, at, x, x * step.before[k, at]) for at, (name, x) in enumerate(step.terms)]
    if len(terms) <= 4:
        return terms
    slots = [view.encoder.slots[column] for column in view.indices]
    # Of a category's inputs, the one that is switched on.
    kept = [terms[slot.start + int(step.inputs[slot].argmax())] for slot in slots]
    bias = terms[-1:] if step.bias else []
    rest = [term.product for term in terms if term not in kept + bias]
    return [*kept, Term(f"{len(rest)} more", None, 0, sum(rest)), *bias]


def operand(value: float) -> str:
    if value in (1, -1):
        return f"({signed(value)})"
    if value < 0:
        return f"({fixed(value)})"
    return fixed(value) if value else "0"


class _Row(NamedTuple):
    label: str
    cells: list[str] | str
    """One for each term, or one for the whole row."""
    colour: Colour | None = None
    bold: bool = False
    rule_above: bool = False


def _rows(step: LinearStep, k: int, terms: list[Term]) -> list[_Row]:
    decimals = 4 if len(terms) < 4 else 3

    def each(values: list[float]) -> list[str]:
        return ["…" if term.at is None else fixed(values[term.at], decimals) for term in terms]

    h = step.sums[k]
    target = step.targets[k]
    output = step.outputs[k]
    error = step.errors[k]
    difference = f"{operand(target)} − {operand(output)} = "
    rate = brief(step.rate)
    rows = [
        _Row("", [term.name for term in terms], theme.MUTED),
        _Row("input", each([x for _, x in step.terms])),
        _Row("weight", each(step.before[k].tolist())),
        _Row("product", [fixed(term.product, decimals) for term in terms]),
    ]
    if step.activation == "sign":
        ink = theme.WRONG if error else theme.RIGHT
        rows += [
            _Row("guess", f"sign({fixed(h)}) = {signed(output)}", rule_above=True),
            _Row("error", difference + signed(error), ink, bold=True),
            _Row(
                "",
                f"Δw from {step.rule}, at rate {rate}"
                if step.rule
                else f"Δw = error × input × {rate}",
                rule_above=True,
            ),
        ]
    else:
        slope = {"linear": "", "sigmoid": "g × (1 − g) = ", "tanh": "1 − g² = "}[step.activation]
        rows += [
            _Row("output g", f"{step.activation}({fixed(h)}) = {fixed(output)}", rule_above=True),
            _Row("error", difference + fixed(error), bold=True),
            _Row("slope g′", slope + fixed(step.slopes[k])),
            _Row("", f"Δw = error × g′ × input × {rate}", rule_above=True),
        ]
    has_changed = step.change[k].any() if step.rule else error != 0
    if not has_changed:
        update = "w kept"
    elif step.forget:
        update = "w = Δw"
    else:
        update = "w += Δw"
    rows += [
        _Row("Δw", each(step.change[k].tolist())),
        _Row(update, each(step.after[k].tolist()), theme.ACCENT, bold=True),
    ]
    if isinstance(step.kept, Pocket):
        since = "new" if step.kept.since == step.step else f"since step {step.kept.since:,}"
        note = f"{step.kept.wrong:,} of {step.kept.checked:,} wrong, {since}"
        rows.append(_Row("pocket", each(step.kept.weights[k].tolist()), theme.LEARNED, True, True))
        rows.append(_Row("", note, theme.MUTED))
    elif isinstance(step.kept, Average):
        rows.append(_Row("mean w", each(step.kept.weights[k].tolist()), theme.LEARNED, True, True))
        rows.append(
            _Row(
                "", f"total of w over {step.kept.steps:,} steps ÷ {step.kept.steps:,}", theme.MUTED
            )
        )
    return rows


def draw_table(canvas: Canvas, area: Rect, step: LinearStep, k: int, view: Projection) -> None:
    terms = terms_shown(step, k, view)
    rows = _rows(step, k, terms)
    rules = sum(row.rule_above for row in rows)
    height = min(area.h / (len(rows) + 0.35 * rules), 26)
    size = 12 if height >= 15 else 11
    if height >= 19 and len(terms) < 4:
        size = 13
    width = (area.w - 58) / max(len(terms), 3)
    for row in rows:
        if row.rule_above:
            canvas.rule(area.x, cut_top(area, 0.35 * height).centery, area.w)
        line = cut_top(area, height)
        canvas.text(row.label, line.x, line.centery, size, theme.MUTED)
        if isinstance(row.cells, list):
            for at, cell in enumerate(reversed(row.cells)):
                x = line.right - at * width
                heading = row is rows[0]
                room = width - 4 if heading else None
                canvas.text(
                    cell,
                    x,
                    line.centery,
                    size - 1 if heading else size,
                    row.colour,
                    bold=row.bold,
                    align="right",
                    room=room,
                    steady=not heading,
                )
        elif row.label:
            canvas.text(
                row.cells,
                line.right,
                line.centery,
                size,
                row.colour,
                bold=row.bold,
                align="right",
                steady=True,
            )
        else:
            canvas.text(row.cells, line.x, line.centery, size, row.colour, room=line.w, steady=True)
