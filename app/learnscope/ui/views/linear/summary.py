"""What a linear learner has learned so far: its equation, accuracy and weights."""

from pygame import FRect

from learnscope.base.words import counted
from learnscope.data.prepared import Part
from learnscope.models.linear.records import LinearModel
from learnscope.ui import theme
from learnscope.ui.canvas import Canvas
from learnscope.ui.layout import columns, cut_bottom, cut_right, cut_top
from learnscope.ui.views.projection import Projection
from learnscope.ui.widgets.buttons import action_button, action_width
from learnscope.ui.widgets.gui import Control, Gui
from learnscope.workbench.bench import Bench
from learnscope.workbench.frame import Side
from learnscope.workbench.wording import brief, equation, fixed, percent


def learned_text(model: LinearModel, view: Projection) -> str:
    if model.classes < 2:
        return "Only one class"
    if len(model.weights) > 1:
        return f"Largest of {len(model.weights)} sums wins"
    if lines := view.lines(model.weights):
        return equation(*lines[0], view.x.name, view.y.name, view.digits)
    return f"Sign of a sum of {counted(len(view.encoder.names), 'input')}"


def draw_equation(canvas: Canvas, rect: FRect, text: str, largest: int) -> None:
    """As large as fits, on two lines if it must."""
    for size in range(largest, 12, -2):
        if canvas.measure(text, size, bold=True, steady=True) <= rect.w - 4:
            canvas.text(text, rect.x, rect.centery, size, theme.LEARNED, bold=True, steady=True)
            return
    left, equals, right = text.partition(" = ")
    size = 14 if rect.h > 40 and canvas.measure(right, 14, True, True) < rect.w else 12
    for line, side in ((left + equals, -1), (right, 1)):
        canvas.text(
            line,
            rect.x,
            rect.centery + 0.6 * size * side,
            size,
            theme.LEARNED,
            bold=True,
            room=rect.w,
        )


def _statistics(side: Side, model: LinearModel, view: Projection) -> list[tuple[str, str]]:
    tested = side.rows(Part.TEST) > 0
    cells = [("train" if tested else "accuracy", percent(side.accuracy()))]
    if tested:
        cells.append(("test", percent(side.accuracy(Part.TEST))))
    if model.weights.size <= 3:
        raw = view.encoder.weights_to_raw(model.weights)[0].tolist()
        for at, (name, weight) in enumerate(zip([*view.encoder.names, "bias"], raw, strict=True)):
            off = at == len(raw) - 1 and not side.experiment.model.has_bias
            label = (
                f"w{'₀₁₂'[at]} ({name})"
                if len(name) <= 4 and not tested
                else f"w{'₀₁₂'[at]} {name}"
            )
            cells.append((label, "off" if off else fixed(weight, 3)))
    else:
        if "train_loss" in side.scores:
            cells.append(("loss", brief(side.scores["train_loss"], 3)))
        weights = model.weights if side.experiment.model.has_bias else model.weights[:, :-1]
        cells.append(("weights", f"{weights.size:,}"))
    return cells


def draw_summary(gui: Gui, bench: Bench, rect: FRect, side: Side, view: Projection) -> None:
    canvas, model = gui.canvas, side.model
    assert isinstance(model, LinearModel)
    area = canvas.card(rect, "summary")
    title, bottom = cut_top(area, 22), cut_bottom(area, 36)
    action_button(
        gui,
        bench,
        "by_hand",
        cut_right(title, action_width(canvas, "by_hand", "By hand")).move(8, 0),
        "By hand",
        "flat",
    )
    has_line = len(model.weights) == 1 and view.lines(model.weights)
    name = (
        "Learned rule"
        if not has_line
        else "Learned line" + (", in this slice" if view.is_slice else "")
    )
    canvas.text(name, title.x, title.centery, 14, bold=True)
    text = learned_text(model, view)
    gui.add(Control("equation", area.copy(), tip=text))
    draw_equation(canvas, area, text, 22)
    cells = _statistics(side, model, view)
    for cell, (label, value) in zip(columns(bottom, max(len(cells), 4)), cells, strict=False):
        canvas.text(label, cell.x, cell.y + 7, 11, theme.MUTED, room=cell.w - 4)
        canvas.text(
            value,
            cell.x,
            cell.y + 26,
            16 if len(cells) < 5 and len(value) < 8 else 13,
            bold=True,
            steady=True,
        )
