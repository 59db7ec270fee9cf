"""What a linear learner has learned so far: its equation, accuracy and weights."""

import re

from learnscope.data.prepared import Part
from learnscope.models.linear.records import LinearModel
from learnscope.ui import theme
from learnscope.ui.drawing.canvas import Canvas
from learnscope.ui.drawing.geometry import Rect
from learnscope.ui.families.linear import rounded_rule
from learnscope.ui.layout import centred, columns, cut_bottom, cut_left, cut_right, cut_top
from learnscope.ui.views.projection import Projection
from learnscope.ui.views.step_card import zoom_to_fill
from learnscope.ui.widgets.buttons import action_button, action_width
from learnscope.ui.widgets.gui import Control, Gui
from learnscope.workbench.context import Context
from learnscope.workbench.playback.frame import Side
from learnscope.workbench.text.wording import brief, percent

Cell = tuple[str, str]
"""A label and a value."""
SMALLEST = 11
"""The size of type down to which a value may shrink."""


def equation_for(canvas: Canvas, context: Context, rect: Rect, side: Side, view: Projection) -> str:
    """Long names are shortened here, so that no number ever has to be."""
    x, y = canvas.names([view.x.name, view.y.name], 0.48 * rect.w, 12, bold=True)
    return rounded_rule.learned_text(side, view, context.player.playing, x, y)


def draw_equation(canvas: Canvas, rect: Rect, text: str, largest: int) -> None:
    """As large as fits, on more lines if it must."""
    lines, size = _fitted(canvas, rect, text, largest)
    for at, line in enumerate(lines):
        middle = rect.centery + 1.15 * size * (at - (len(lines) - 1) / 2)
        canvas.text(line, rect.x, middle, size, theme.LEARNED, bold=True, steady=True, room=rect.w)


def _fitted(canvas: Canvas, rect: Rect, text: str, largest: int) -> tuple[list[str], int]:
    """The lines of an equation, and their size of type."""
    for size in range(largest, 12, -2):
        if _fits(canvas, rect, text, size):
            return [text], size
    left, equals, right = text.partition(" = ")
    halves = [left + equals, right] if right else [text]
    for size in range(min(largest, int(rect.h / 2.8)), 11, -1) or [12]:
        if all(_fits(canvas, rect, line, size) for line in halves):
            return halves, size
    return [halves[0], *re.split(r" (?=[+−] \S+$)", right)], SMALLEST


def _accuracies(side: Side) -> list[Cell]:
    if side.rows(Part.TEST) == 0:
        return [("accuracy", percent(side.accuracy()))]
    return [("train", percent(side.accuracy())), ("test", percent(side.accuracy(Part.TEST)))]


def _weights(side: Side, view: Projection, playing: bool) -> list[Cell]:
    names = [*view.encoder.names, "bias"]
    texts = rounded_rule.weight_texts(side, view, playing)
    if not side.experiment.model.has_bias:
        texts = [*texts[:-1], "off"]
    cells = []
    for index, name, text in zip("₀₁₂", names, texts, strict=False):
        has_room = len(name) <= 4 and side.rows(Part.TEST) == 0
        cells.append((f"w{index} ({name})" if has_room else f"w{index} {name}", text))
    return cells


def _totals(side: Side, model: LinearModel) -> list[Cell]:
    """For a model with too many weights to show."""
    weights = model.weights if side.experiment.model.has_bias else model.weights[:, :-1]
    cells = [("weights", f"{weights.size:,}")]
    if "train_loss" in side.scores:
        cells.insert(0, ("loss", brief(side.scores["train_loss"], 3)))
    return cells


def _fits(canvas: Canvas, rect: Rect, value: str, size: float) -> bool:
    return canvas.measure(value, size, bold=True, steady=True) <= rect.w - 4


def _draw_cells(canvas: Canvas, rects: list[Rect], cells: list[Cell], zoom: float) -> None:
    """Side by side, each label over its value."""
    for rect, (label, value) in zip(rects, cells, strict=False):
        size = zoom * (16 if len(cells) < 5 and len(value) < 8 else 13)
        while size > SMALLEST and not _fits(canvas, rect, value, size):
            size -= 1
        canvas.text(label, rect.x, rect.y + 7 * zoom, 11 * zoom, theme.MUTED, room=rect.w - 4)
        canvas.text(value, rect.x, rect.y + 26 * zoom, size, bold=True, steady=True)


def _draw_list(canvas: Canvas, area: Rect, cells: list[Cell], zoom: float) -> None:
    """One under another, which leaves room for many digits."""
    for at, (label, value) in enumerate(cells):
        y = area.centery + 14 * zoom * (at - (len(cells) - 1) / 2)
        width = canvas.text(value, area.right, y, 12 * zoom, bold=True, align="right", steady=True)
        canvas.text(label, area.x, y, 11 * zoom, theme.MUTED, room=area.w - width - 6)


def _draw_statistics(
    canvas: Canvas, area: Rect, side: Side, view: Projection, playing: bool, zoom: float
) -> None:
    model = side.model
    scores = _accuracies(side)
    assert isinstance(model, LinearModel)
    shows_weights = model.weights.size <= 3
    details = _weights(side, view, playing) if shows_weights else _totals(side, model)
    rects = columns(area, max(len(scores) + len(details), 4))
    too_wide = not all(_fits(canvas, rects[0], value, SMALLEST) for _, value in details)
    # A table's weights are always listed, or the card would flicker between the two layouts.
    if shows_weights and (too_wide or not view.is_generated):
        _draw_cells(canvas, [cut_left(area, 60 * zoom) for _ in scores], scores, zoom)
        _draw_list(canvas, area, details, zoom)
    else:
        _draw_cells(canvas, rects, scores + details, zoom)


def draw_summary(gui: Gui, context: Context, area: Rect, side: Side, view: Projection) -> None:
    canvas = gui.canvas
    model = side.model
    assert isinstance(model, LinearModel)
    title = cut_top(area, 22)
    zoom = zoom_to_fill(area, 296, 100)
    if zoom > 1:
        area = centred(area, area.w, min(area.h, 120 * zoom))
    bottom = cut_bottom(area, 36 * zoom)
    action_button(
        gui,
        context,
        "by_hand",
        cut_right(title, action_width(canvas, context, "by_hand", "By hand")).move(8, 0),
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
    text = equation_for(canvas, context, area, side, view)
    gui.add(Control("equation", area.copy(), tip=text))
    draw_equation(canvas, area, text, round(22 * zoom))
    _draw_statistics(canvas, bottom, side, view, context.player.playing, zoom)
