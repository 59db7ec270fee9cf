"""The network diagram: a heat map in every neuron, a link for every weight, and what is picked."""

from dataclasses import replace
from functools import partial

import numpy as np

from learnscope.base.arrays import Flags
from learnscope.data.prepared import Part
from learnscope.models.network.building import is_plane
from learnscope.models.network.explanation import NetworkStep
from learnscope.models.network.model import NetworkModel
from learnscope.models.network.settings import INPUTS
from learnscope.models.network.shape import KEEP
from learnscope.ui import theme
from learnscope.ui.drawing.geometry import Rect
from learnscope.ui.families.network import layer_buttons
from learnscope.ui.families.network.answers import state_of
from learnscope.ui.families.network.inspection import Inspection
from learnscope.ui.families.network.layout import SMALLEST_INPUT, lay_out
from learnscope.ui.families.network.overlay import Overlay, stuck_word
from learnscope.ui.families.network.painting import Painting, paint
from learnscope.ui.layout import cut_bottom, cut_top
from learnscope.ui.views.camera import Bounds
from learnscope.ui.views.projection import Projection
from learnscope.ui.widgets.gui import Control, Gui
from learnscope.workbench.context import Context
from learnscope.workbench.playback.frame import Side


def _inputs(side: Side, model: NetworkModel, most: int) -> tuple[list[str], tuple[int, ...]]:
    """The names in the first column, and which of them are in use."""
    if not is_plane(model.encoder):
        return list(model.names[:most]), tuple(range(min(len(model.names), most)))
    x, y = model.encoder.names
    chosen = side.experiment.values["model.inputs"]
    names = [name.format(x=x, y=y) for _, _, name in INPUTS.values()]
    return names, tuple(at for at, key in enumerate(INPUTS) if key in chosen)


def draw_diagram(
    gui: Gui, context: Context, area: Rect, side: Side, view: Projection, bounds: Bounds
) -> None:
    canvas = gui.canvas
    model = side.model
    look = context.state(Inspection)
    assert isinstance(model, NetworkModel)
    sizes = model.shape.sizes
    step = side.explanation if isinstance(side.explanation, NetworkStep) else None
    header = cut_top(area, layer_buttons.HEIGHT, 2)
    footer = cut_bottom(area, 14, 6)
    names, slots = _inputs(side, model, max(int(area.h // SMALLEST_INPUT), 1))
    blocks = lay_out((len(names), *sizes[1:]), area.w, area.h)
    layer_buttons.draw_layer_controls(gui, context, header, blocks, tuple(sizes[1:-1]))

    stage = look.stage(len(sizes)) if step else None
    if step and stage and stage.phase != "update":  # until then, the weights that the sample met
        model = replace(model, weights=step.before, shape=step.shape)
    dropped = np.zeros(model.shape.units(-1, with_bias=True).stop, np.bool_)
    if step and step.dropout:
        dropped = step.work[KEEP, :, min(look.sample, len(step.samples) - 1)] == 0
    rows = side.points.inputs[:2000][side.points.parts[:2000] == Part.TRAIN]
    rows = rows[:: len(rows) * model.cost // 2_000_000 + 1]
    key = (state_of(model), view, bounds, area.size, canvas.medium, dropped.tobytes())
    painting = context.background.latest(
        "diagram",
        key,
        partial(
            paint,
            model,
            view,
            bounds,
            blocks,
            slots,
            area.size,
            canvas,
            rows,
            dropped,
            context.background.give_way,
        ),
    )
    if painting is None or painting.blocks is not blocks or len(painting.stuck) != len(dropped) - 1:
        return
    canvas.paste(painting.sheet, area)

    diagram = Overlay(gui, context, area, model, painting, slots)
    hovered = gui.add(Control("diagram", area.copy(), grab=diagram.click, key=diagram.key))
    diagram.draw_inputs(names)
    if step and stage:
        diagram.draw_walk(
            step.work[:, :, min(look.sample, len(step.samples) - 1)], stage.phase, stage.layer
        )
    if look.open:
        diagram.draw_selection()
    _draw_footer(gui, footer, model, painting, dropped)
    if hovered and not gui.menu:
        gui.on_top(partial(diagram.draw_hover, view, bounds))


def _draw_footer(
    gui: Gui, line: Rect, model: NetworkModel, painting: Painting, dropped: Flags
) -> None:
    parts = ["Blue is positive, orange negative"]
    total = len(model.weights) - sum(model.shape.sizes[1:])
    if len(painting.links) < total:
        parts = [f"The strongest {len(painting.links):,} of {total:,} weights"]
    if len(painting.blocks[0].centres) < len(model.names):
        parts.append(f"{len(painting.blocks[0].centres)} of {len(model.names):,} inputs")
    if painting.stuck.any():
        parts.append(f"× {painting.stuck.sum()} {stuck_word(model)}")
    if dropped.any():
        parts.append("grey is dropped")
    gui.canvas.text(
        " · ".join([*parts, "click a neuron or link"]),
        *line.center,
        11,
        theme.MUTED,
        align="centre",
        room=line.w,
    )
