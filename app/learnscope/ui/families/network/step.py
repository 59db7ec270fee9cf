"""The step card of a network: one neuron's weights, and below or beside them its working."""

from functools import partial

from learnscope.models.network.explanation import NetworkStep
from learnscope.models.network.model import NetworkModel
from learnscope.models.network.settings import MAX_NEURONS
from learnscope.ui import theme
from learnscope.ui.drawing.canvas import Canvas
from learnscope.ui.drawing.geometry import Rect
from learnscope.ui.families.network.arithmetic import Line, TermRoom, arithmetic
from learnscope.ui.families.network.inspection import Inspection, Stage
from learnscope.ui.families.network.naming import neuron_name
from learnscope.ui.families.network.weight_table import draw_weights, table_height
from learnscope.ui.layout import cut_left, cut_right, cut_top
from learnscope.ui.views.step_card import zoom_to_fill
from learnscope.ui.widgets.buttons import icon_button
from learnscope.ui.widgets.gui import Gui
from learnscope.ui.widgets.scroll import scrolling
from learnscope.workbench.context import Context
from learnscope.workbench.playback.frame import Side

WIDE = 640
"""From this width, the working goes beside the table."""
LINE = 21
RULE = 7
SMALLEST_TABLE = 96


def _caption(stage: Stage, layers: int) -> str:
    where = "the output" if stage.layer == layers - 1 else f"hidden layer {stage.layer}"
    if stage.phase == "update":
        return "Update: every weight moves against its gradient."
    if stage.phase == "backward":
        return f"Backward: the error's δ at {where}."
    return f"Forward to {where}." if stage.layer else "The sample arrives at the inputs."


def draw_network_step(gui: Gui, context: Context, title: Rect, area: Rect, side: Side) -> None:
    canvas = gui.canvas
    look = context.state(Inspection)
    model = side.model
    step = side.explanation
    assert isinstance(model, NetworkModel)
    look.fit(model.shape.sizes)
    zoom = zoom_to_fill(area, 800, 330)
    size = 12 * zoom
    line = cut_top(area, 24 * zoom)
    name = neuron_name(model, look.layer, look.neuron).capitalize()
    canvas.text(name, line.x, line.centery, 13 * zoom, bold=True)
    if not isinstance(step, NetworkStep):
        draw_weights(gui, context, area, model, None, zoom)
        return
    look.sample %= len(step.samples)
    if len(step.samples) > 1:
        _draw_sample_choice(gui, line, look, step)
    stage = look.stage(len(model.shape.layers))
    if stage:
        canvas.prose(area, _caption(stage, len(model.shape.layers)), size, theme.ACCENT, gap=3)

    is_wide = area.w >= WIDE
    table = cut_left(area, area.w / 2 - 16, 32) if is_wide else None
    term_lines = 4 if area.h > 400 else 2
    terms = TermRoom(
        MAX_NEURONS if is_wide else term_lines, max(int((area.w / zoom - 80) / 150), 1)
    )
    parts = arithmetic(step, look, stage, terms)
    paragraphs = [_wrapped(canvas, part, area.w, size) for part in parts]
    lines = sum(map(len, paragraphs))
    spare = area.h - RULE * len(paragraphs) - (0 if table else SMALLEST_TABLE)
    height = min(max(spare / max(lines, 1), 15 * zoom), LINE * zoom)
    if table is None:
        room = max(
            area.h - lines * height - RULE * len(paragraphs), min(SMALLEST_TABLE, area.h / 2)
        )
        table = cut_top(area, min(room, table_height(canvas, area.w, model, look.layer)))
    draw_weights(gui, context, table, model, step, zoom)
    with scrolling(gui, "arithmetic", area) as content:
        for paragraph in paragraphs:
            canvas.rule(content.x, cut_top(content, RULE).centery, content.w)
            for label, text, colour in paragraph:
                y = cut_top(content, height).centery
                canvas.text(text, content.right, y, size, colour, align="right", steady=True)
                canvas.text(label, content.x, y, size, theme.MUTED)


def _wrapped(canvas: Canvas, part: list[Line], width: float, size: float) -> list[Line]:
    """Working that is too long to go beside its label goes below it."""
    lines = []
    for label, text, colour in part:
        if canvas.measure(label, size) + 8 + canvas.measure(text, size, steady=True) <= width:
            lines.append((label, text, colour))
        else:
            lines += [(label, "", colour), ("", text, colour)]
    return lines


def _draw_sample_choice(gui: Gui, line: Rect, look: Inspection, step: NetworkStep) -> None:
    def turn(by: int) -> None:
        look.sample += by

    words = f"sample {look.sample + 1} of {step.batch_size:,}"
    icon_button(gui, "sample:next", cut_right(line, 22), "right", partial(turn, 1))
    room = cut_right(line, gui.canvas.measure(words, 12) + 6)
    gui.canvas.text(words, *room.center, 12, theme.MUTED, align="centre")
    icon_button(gui, "sample:back", cut_right(line, 22), "left", partial(turn, -1))
