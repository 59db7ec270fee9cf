"""The weights into one neuron, beside their inputs and products, for reading and editing."""

from functools import partial
from typing import NamedTuple

from learnscope.models.network import shape as s
from learnscope.models.network.explanation import NetworkStep
from learnscope.models.network.model import NetworkModel
from learnscope.ui import theme
from learnscope.ui.drawing.canvas import Canvas
from learnscope.ui.drawing.geometry import Rect
from learnscope.ui.families.network.inspection import Inspection
from learnscope.ui.families.network.naming import longest, neuron_name
from learnscope.ui.layout import columns, cut_left, cut_top
from learnscope.ui.widgets.field import number_field
from learnscope.ui.widgets.gui import Control, Gui
from learnscope.ui.widgets.scroll import scrolling
from learnscope.workbench.context import Context
from learnscope.workbench.editing.session import Session
from learnscope.workbench.text.wording import fixed

ROW = 21
NAME_ROW = 15
NUMBER_WIDTH = 59


def _set_weight(context: Context, layer: int, at: tuple[int, int], value: float) -> None:
    def command(session: Session) -> None:
        model = session.run.learner.model()  # not the one on screen, which may be steps behind
        if isinstance(model, NetworkModel):
            model.shape.matrix(model.weights, layer)[at] = value
            layers = (
                model.shape.matrix(model.weights, n) for n in range(1, len(model.shape.layers))
            )
            session.type_weights([neuron for matrix in layers for neuron in matrix.tolist()])

    context.player.set_playing(False)  # or training would at once change what was typed
    context.player.send(command)


def _source_name(model: NetworkModel, layer: int, source: int) -> str:
    name = neuron_name(model, layer - 1, source)
    return name if layer == 1 else name.replace("hidden ", "h ")


class _Layout(NamedTuple):
    rows: int
    name_width: float
    """0 if the names are too long to go beside their numbers, and go above them."""

    @property
    def row_height(self) -> float:
        return ROW if self.name_width else ROW + NAME_ROW


def _layout(canvas: Canvas, width: float, model: NetworkModel, layer: int) -> _Layout:
    rows = model.shape.sizes[layer - 1]
    names = longest(model.names) if layer == 1 else [_source_name(model, layer, rows - 1)]
    widest = max(canvas.measure(name, 12) for name in (*names, "bias")) + 6
    if model.shape.bias_input:
        rows += 1
    return _Layout(rows, widest if widest + 4 * NUMBER_WIDTH <= width else 0)


def table_height(canvas: Canvas, width: float, model: NetworkModel, layer: int) -> float:
    layout = _layout(canvas, width, model, layer)
    return ROW + layout.rows * layout.row_height


def draw_weights(
    gui: Gui,
    context: Context,
    area: Rect,
    model: NetworkModel,
    step: NetworkStep | None,
    zoom: float,
) -> None:
    canvas = gui.canvas
    look = context.state(Inspection)
    shape = model.shape
    layout = _layout(canvas, area.w / zoom, model, look.layer)
    name_width = layout.name_width * zoom
    size = 12 * zoom
    now = shape.matrix(model.weights, look.layer)[look.neuron]
    header = cut_top(area, (ROW - 3) * zoom)
    cut_left(header, name_width)
    headings = ("input", "weight", "product", "now") if step else ("", "", "", "weight")
    for cell, heading, inset in zip(columns(header, 4), headings, (0, 0, 0, 5), strict=True):
        canvas.text(
            heading, cell.right - inset, cell.centery, 11 * zoom, theme.MUTED, align="right"
        )
    with scrolling(gui, "weights", area, reveal=f"row:{look.weight}") as content:
        for at in range(layout.rows):
            line = cut_top(content, layout.row_height * zoom)
            if at != look.weight and not line.colliderect(area.inflate(0, 3 * ROW)):
                continue
            follow = partial(setattr, look, "picked", at)
            gui.add(Control(f"row:{at}", line.copy(), follow, tip="Follow this weight's gradient."))
            if at == look.weight:
                canvas.box(line.inflate(8, 0), theme.mix(theme.ACCENT, 0.1), radius=4)
            room = cut_left(line, name_width) or cut_top(line, NAME_ROW * zoom).move(0, 2)
            name = _source_name(model, look.layer, at)
            canvas.text(name, room.x, room.centery, size, theme.MUTED, room=room.w)
            *cells, last = columns(line, 4)
            if step:
                for cell, value in zip(cells, _term(step, look, at), strict=True):
                    text = fixed(value)
                    canvas.text(text, cell.right, cell.centery, size, align="right", steady=True)
            field = Rect(last.x + 4, last.y + 1, last.w - 4, last.h - 2)
            edit = partial(_set_weight, context, look.layer, (look.neuron, at))
            number_field(gui, f"weight:{at}", field, fixed(now[at], 3), edit, size=size)


def _term(step: NetworkStep, look: Inspection, source: int) -> tuple[float, float, float]:
    """An input, the weight that it met, and their product."""
    value = step.work[s.OUTPUT, step.shape.units(look.layer - 1).start + source, look.sample]
    weight = step.shape.matrix(step.before, look.layer)[look.neuron, source]
    return value, weight, value * weight
