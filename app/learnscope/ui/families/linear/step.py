"""The step card of a linear learner: one sample's arithmetic, laid out to be checked by hand."""

from functools import partial
from typing import NamedTuple

from learnscope.models.linear.records import Average, LinearStep, Pocket
from learnscope.ui import theme
from learnscope.ui.drawing.canvas import Canvas
from learnscope.ui.drawing.geometry import Rect
from learnscope.ui.families.linear.headings import Heading, fit_headings
from learnscope.ui.layout import cut_top
from learnscope.ui.theme import Colour
from learnscope.ui.views.projection import Projection
from learnscope.ui.views.step_card import zoom_to_fill
from learnscope.ui.widgets.gui import Gui
from learnscope.ui.widgets.scroll import scrolling
from learnscope.workbench.text.wording import brief, fixed, signed

LABELS = 58
"""The width of the rows' names, at the usual size of type."""
COLUMN = 76
"""The width that a column would like."""
TIGHTEST_ROW = 14
HEADING_LINE = 13


class Term(NamedTuple):
    """One column of the card. `at` is None for the inputs that there is no room for."""

    name: str
    at: int | None
    input: float
    product: float


def terms_shown(step: LinearStep, k: int, view: Projection, most: int) -> list[Term]:
    """All of them if they fit; else the plot's axes, the sum of the rest, and the bias."""
    terms = [Term(name, at, x, x * step.before[k, at]) for at, (name, x) in enumerate(step.terms)]
    if len(terms) <= max(most, 4):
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


def _rows(step: LinearStep, k: int, terms: list[Term], decimals: int) -> list[_Row]:
    def each(values: list[float]) -> list[str]:
        return ["…" if term.at is None else fixed(values[term.at], decimals) for term in terms]

    h = step.sums[k]
    target = step.targets[k]
    output = step.outputs[k]
    error = step.errors[k]
    difference = f"{operand(target)} − {operand(output)} = "
    rate = brief(step.rate)
    rows = [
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


def draw_table(gui: Gui, area: Rect, step: LinearStep, k: int, view: Projection) -> None:
    """It grows with its card, and scrolls in one that is too short."""
    canvas = gui.canvas
    terms = terms_shown(step, k, view, most=int((area.w - LABELS) / COLUMN))
    count = max(len(terms), 3)
    wanted_width = LABELS + COLUMN * count
    is_wide = area.w >= wanted_width or count == 3
    rows = _rows(step, k, terms, decimals=4 if is_wide else 3)
    lines = 1 + len(rows) + 0.35 * sum(row.rule_above for row in rows)
    zoom = zoom_to_fill(area, wanted_width, 22 * lines)
    size = 13 * zoom if is_wide and area.h >= 19 * lines else 12
    if area.h < 15 * lines:
        size = 11

    heading_size = max(size - zoom, 11)
    numbers = canvas.measure("−0.0000" if is_wide else "−0.000", size, bold=True, steady=True)
    names = [term.name for term in terms]
    headings = fit_headings(canvas, names, area.w, LABELS * zoom, numbers, heading_size)
    second_line = HEADING_LINE * zoom * (max(len(heading.lines) for heading in headings) - 1)
    height = min(max((area.h - second_line) / lines, TIGHTEST_ROW), 26 * zoom)

    with scrolling(gui, f"working:{area.x:.0f},{area.y:.0f}", area) as content:
        line = cut_top(content, height + second_line)
        for heading in headings:
            x = line.right - heading.inset
            for above, words in enumerate(reversed(heading.lines)):
                y = line.bottom - height / 2 - above * HEADING_LINE * zoom
                canvas.text(words, x, y, heading_size, theme.MUTED, align="right")
        for row in rows:
            if row.rule_above:
                canvas.rule(content.x, cut_top(content, 0.35 * height).centery, content.w)
            _draw_row(canvas, cut_top(content, height), row, headings, size)


def _draw_row(canvas: Canvas, line: Rect, row: _Row, headings: list[Heading], size: float) -> None:
    y = line.centery
    write = partial(canvas.text, size=size, colour=row.colour, bold=row.bold, steady=True)
    canvas.text(row.label, line.x, y, size, theme.MUTED)
    if isinstance(row.cells, list):
        for cell, heading in zip(row.cells, headings, strict=True):
            write(cell, line.right - heading.inset, y, align="right")
    elif row.label:
        write(row.cells, line.right, y, align="right")
    else:
        write(row.cells, line.x, y, room=line.w)
