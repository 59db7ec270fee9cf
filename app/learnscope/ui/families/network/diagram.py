"""The network diagram: a heat map in every neuron, a link for every weight, and what is picked."""

from dataclasses import replace
from functools import partial

import numpy as np

from learnscope.base.arrays import Flags
from learnscope.data.prepared import Part
from learnscope.models.network.explanation import NetworkStep
from learnscope.models.network.model import NetworkModel
from learnscope.models.network.shape import KEEP
from learnscope.ui import theme
from learnscope.ui.drawing.canvas import Canvas
from learnscope.ui.drawing.geometry import Rect
from learnscope.ui.families.network import layer_buttons
from learnscope.ui.families.network.answers import state_of
from learnscope.ui.families.network.input_column import (
    InputColumn,
    choose_inputs,
    draw_inputs,
    room_for_names,
)
from learnscope.ui.families.network.inspection import Inspection
from learnscope.ui.families.network.layout import Block, lay_out
from learnscope.ui.families.network.naming import stuck_word
from learnscope.ui.families.network.overlay import Overlay
from learnscope.ui.families.network.painting import Painting, paint
from learnscope.ui.families.network.walk import Walk
from learnscope.ui.layout import cut_bottom, cut_top
from learnscope.ui.views.camera import Bounds
from learnscope.ui.views.projection import Projection
from learnscope.ui.widgets.gui import Control, Gui
from learnscope.workbench.context import Context
from learnscope.workbench.playback.frame import Side
from learnscope.workbench.text.wording import class_name

FOOTER_LINE = 15.4
NARROWEST_LAYER = 11
"""With the gap after it. Only this much is kept from the inputs' names."""


def draw_diagram(
    gui: Gui, context: Context, area: Rect, side: Side, view: Projection, bounds: Bounds
) -> None:
    canvas = gui.canvas
    model = side.model
    assert isinstance(model, NetworkModel)
    look = context.state(Inspection)
    sizes = model.shape.sizes
    header = cut_top(area, layer_buttons.HEIGHT, 4)
    footer = cut_bottom(area, FOOTER_LINE * (1 if area.w > 540 else 2), 6)
    inputs = choose_inputs(context, side, model, area.h - FOOTER_LINE)
    ranking_line = cut_bottom(area, FOOTER_LINE if inputs.shares else 0).move(0, 6)
    look.first_input = next(iter(inputs.places))
    left = min(room_for_names(canvas, model, inputs), area.w - NARROWEST_LAYER * len(sizes))
    left = min(left, 0.6 * area.w)
    classes = _class_labels(canvas, side, area, left, len(sizes))
    right = area.w - max((canvas.measure(name, 11) + 8 for name in classes), default=4)
    blocks = lay_out((len(inputs.names), *sizes[1:]), left, right, area.h)
    layer_buttons.draw_layer_sizes(gui, context, header, blocks, tuple(sizes[1:-1]))

    walk = None
    dropped = np.zeros(model.shape.unit_count, np.bool_)
    if isinstance(step := side.explanation, NetworkStep):
        work = step.work[:, :, look.sample % len(step.samples)]
        if step.dropout:
            dropped = work[KEEP] == 0
        if stage := look.stage(len(sizes)):
            walk = Walk(step.shape, work, stage)
            if stage.phase != "update":  # until then, the weights that the sample met
                model = replace(model, weights=step.before, shape=step.shape)

    rows = side.points.inputs[:2000][side.points.parts[:2000] == Part.TRAIN]
    rows = rows[:: len(rows) * model.cost // 2_000_000 + 1]
    background = context.background
    key = (state_of(model), view, bounds, inputs, *area.size, left, right, canvas.medium)
    job = (model, view, bounds, blocks, inputs, area.size, canvas, rows, dropped)
    painting = background.latest(
        "diagram", (key, dropped.tobytes()), partial(paint, *job, background.give_way)
    )
    if painting is None or painting.blocks is not blocks or painting.names != model.names:
        return
    canvas.paste(painting.sheet, area)

    overlay = Overlay(gui, context, area, model, painting, walk)
    hovered = gui.add(Control("diagram", area.copy(), grab=overlay.click, key=overlay.key))
    draw_inputs(gui, context, area, blocks[0], model, painting.inputs)
    _draw_classes(canvas, area, blocks[-1], classes)
    overlay.draw_walk()
    if look.open:
        overlay.draw_selection()
    if painting.inputs.shares:
        _draw_ranking_note(gui, ranking_line, painting.inputs, len(model.names))
    _draw_footer(canvas, footer, model, painting, dropped)
    if hovered and not gui.menu:
        gui.on_top(partial(overlay.draw_hover, view, bounds))


def _class_labels(canvas: Canvas, side: Side, area: Rect, left: float, layers: int) -> list[str]:
    """To go beside the outputs, if each class has its own and there is room."""
    count = len(side.classes)
    if count <= 2 or area.h / count < 20:
        return []
    names = [class_name(side.classes, label) for label in range(count)]
    widest = max(canvas.measure(name, 11) for name in names)
    return names if area.w - left - widest > 70 * layers else []


def _draw_classes(canvas: Canvas, area: Rect, block: Block, names: list[str]) -> None:
    for place, name in enumerate(names):
        tile = block.rect(place).move(*area.topleft)
        canvas.text(name, tile.right + 7, tile.centery, 11)


def _draw_ranking_note(gui: Gui, line: Rect, inputs: InputColumn, total: int) -> None:
    shown = len(inputs.names)
    left_out = f"{total - shown:,} left out"
    note = f"Top {shown} inputs by sensitivity (bars) at step {inputs.measured_at:,}; {left_out}"
    if gui.canvas.measure(note, 11) > line.w:
        note = f"Top {shown} by sensitivity; {left_out}"
    gui.canvas.text(note, *line.center, 11, align="centre")
    tip = "Sensitivity: how far the output moves when an input changes by a typical amount."
    gui.add(Control("sensitivity", line, tip=tip))


def _draw_footer(
    canvas: Canvas, area: Rect, model: NetworkModel, painting: Painting, dropped: Flags
) -> None:
    parts = ["Teal is positive, brown negative"]
    total = len(model.weights) - sum(model.shape.sizes[1:])
    if len(painting.links) < total:
        parts.append(f"strongest {len(painting.links):,} of {total:,} weights")
    if painting.stuck.any():
        parts.append(f"× {painting.stuck.sum()} {stuck_word(model)}")
    if dropped.any():
        parts.append("grey is dropped")
    if len(parts) < 3:
        parts.append("click a neuron or link")
    lines = [parts[0]]
    for part in parts[1:]:
        if canvas.measure(f"{lines[-1]} · {part}", 11) <= area.w + 16:
            lines[-1] += f" · {part}"
        else:
            lines.append(part)
    for line in lines:
        canvas.text(line, *cut_top(area, FOOTER_LINE).center, 11, theme.MUTED, align="centre")
