"""The step card of a network: one neuron's sum, output and δ, and one weight's chain rule."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from learnscope.base.arrays import Floats
from learnscope.models.network import shape as s
from learnscope.models.network.activations import ACTIVATIONS
from learnscope.models.network.explanation import NetworkStep
from learnscope.models.network.model import NetworkModel
from learnscope.ui import theme
from learnscope.ui.drawing.geometry import Rect
from learnscope.ui.families.network.inspection import Inspection, Stage
from learnscope.ui.families.network.naming import neuron_name
from learnscope.ui.layout import columns, cut_left, cut_right, cut_top
from learnscope.ui.widgets.buttons import icon_button
from learnscope.ui.widgets.field import number_field
from learnscope.ui.widgets.gui import Control, Gui
from learnscope.ui.widgets.scroll import scrolling
from learnscope.workbench.context import Context
from learnscope.workbench.editing.session import Session
from learnscope.workbench.playback.frame import Side
from learnscope.workbench.text.wording import brief, fixed, setting_value

ROW = 21
Line = tuple[str, str, theme.Colour]


def _n(value: float) -> str:
    """Gradients can be tiny, and that is the point of showing them."""
    return brief(value, 3) if 0 < abs(value) < 1e-3 else fixed(value)


def _forward(step: NetworkStep, work: Floats, unit: int, is_output: bool) -> Iterator[Line]:
    z = work[s.SUM, unit]
    a = work[s.OUTPUT, unit]
    keep = work[s.KEEP, unit]
    g: str = ACTIVATIONS[step.shape.activation]
    if is_output:
        g = {s.SOFTMAX: "softmax", s.SQUARED_LINEAR: "linear"}.get(step.shape.head, "sigmoid")
    dropout = ""
    if keep == 0:
        dropout = " × 0 (dropped)"
    elif keep != 1:
        dropout = f" × {brief(keep)}"
    yield "sum z", f"Σ products = {_n(z)}", theme.INK
    yield "output a", f"{g}({_n(z)}){dropout} = {_n(a)}", theme.ACCENT


def _backward(
    step: NetworkStep, work: Floats, look: Inspection, unit: int, label: float
) -> Iterator[Line]:
    shape = step.shape
    delta = work[s.DELTA, unit]
    slope = work[s.SLOPE, unit]
    if look.layer == len(shape.layers) - 1:
        target = label if shape.sizes[-1] == 1 else float(label == look.neuron)
        error = f"{_n(work[s.OUTPUT, unit])} − {brief(target)}"
        yield "target t", brief(target), theme.INK
        if shape.head == s.SQUARED_SIGMOID:
            yield "δ = (a − t) g′", f"({error}) × {_n(slope)} = {_n(delta)}", theme.AMBER
        else:
            yield "δ = a − t", f"{error} = {_n(delta)}", theme.AMBER
        return
    onward = shape.matrix(step.before, look.layer + 1)[:, look.neuron]
    later = work[s.DELTA, shape.units(look.layer + 1)]
    total = float(onward @ later)
    terms = f"{_n(onward[0])} × {_n(later[0])}" if len(later) == 1 else f"{len(later)} terms"
    keep = "" if work[s.KEEP, unit] == 1 else f" × {brief(work[s.KEEP, unit])}"
    yield "Σ w δ of next", f"{terms} = {_n(total)}", theme.INK
    yield "δ = g′ × that", f"{_n(slope)} × {_n(total)}{keep} = {_n(delta)}", theme.AMBER


def _chain_rule(
    step: NetworkStep, work: Floats, look: Inspection, unit: int, updated: bool
) -> Iterator[Line]:
    shape = step.shape
    at = (look.neuron, look.weight)
    delta = work[s.DELTA, unit]
    a = work[s.OUTPUT, shape.units(look.layer - 1).start + look.weight]
    before, mean, after = (
        shape.matrix(w, look.layer)[at] for w in (step.before, step.gradient, step.after)
    )
    yield "∂L/∂w = δ × input", f"{_n(delta)} × {_n(a)} = {_n(delta * a)}", theme.INK
    if step.batch_size > 1:
        yield "its share", f"÷ {step.batch_size:,} = {_n(delta * a / step.batch_size)}", theme.INK
    if step.batch_size > 1 or any(step.penalties):
        name = "batch mean + penalty" if any(step.penalties) else "batch mean"
        yield name, _n(mean), theme.INK
    if updated:
        how = f"−{brief(step.rate)} × {_n(mean)}"
        if step.optimiser != "sgd":
            how = f"{setting_value('training.optimizer', step.optimiser)} at {brief(step.rate)}"
        yield "Δw", f"{how} = {_n(after - before)}", theme.INK
        yield "w", f"{_n(before)} → {_n(after)}", theme.ACCENT


def _arithmetic(step: NetworkStep, look: Inspection, stage: Stage | None) -> list[list[Line]]:
    """As much as the walk has reached, in paragraphs."""
    phase, reached = stage or Stage("update", 1)
    work = step.work[:, :, look.sample]
    unit = step.shape.units(look.layer).start + look.neuron
    parts = []
    if phase != "forward" or look.layer <= reached:
        parts.append(list(_forward(step, work, unit, look.layer == len(step.shape.layers) - 1)))
    if phase != "forward" and look.layer >= reached:
        parts.append(list(_backward(step, work, look, unit, step.labels[look.sample])))
        parts.append(list(_chain_rule(step, work, look, unit, phase == "update")))
    return parts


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
    step = step if isinstance(step, NetworkStep) else None
    look.fit(model.shape.sizes)
    line = cut_top(area, 24)
    stage = look.stage(len(model.shape.layers))
    canvas.text(
        neuron_name(model, look.layer, look.neuron).capitalize(), line.x, line.centery, bold=True
    )
    parts: list[list[Line]] = []
    if step:
        look.sample %= len(step.samples)
        parts = _arithmetic(step, look, stage)
        if len(step.samples) > 1:
            icon_button(
                gui,
                "sample:next",
                cut_right(line, 22),
                "right",
                lambda: setattr(look, "sample", look.sample + 1),
            )
            words = f"sample {look.sample + 1} of {step.batch_size:,}"
            canvas.text(
                words,
                *cut_right(line, canvas.measure(words, 12) + 6).center,
                12,
                theme.MUTED,
                align="centre",
            )
            icon_button(
                gui,
                "sample:back",
                cut_right(line, 22),
                "left",
                lambda: setattr(look, "sample", look.sample - 1),
            )
        if stage:
            canvas.text(
                _caption(stage, len(model.shape.layers)),
                area.x,
                cut_top(area, 20).centery,
                12,
                theme.ACCENT,
                room=area.w,
            )

    count = sum(map(len, parts))
    height = min(max((area.h - 4 * ROW - 7 * len(parts)) / max(count, 1), 14), 20)
    rows = model.shape.sizes[look.layer - 1] + 1  # with the headings
    if model.shape.bias_input:
        rows += 1
    table = cut_top(
        area, min(max(area.h - count * height - 7 * len(parts), 2 * ROW), rows * ROW + 2)
    )
    _draw_weights(gui, context, table, model, step)
    with canvas.clipped(area.inflate(8, 0)):
        for part in parts:
            canvas.rule(area.x, cut_top(area, 7).centery, area.w)
            for label, text, colour in part:
                line = cut_top(area, height)
                size = 12 if height > 15 else 11
                used = canvas.text(
                    text, line.right, line.centery, size, colour, align="right", steady=True
                )
                canvas.text(label, line.x, line.centery, size, theme.MUTED, room=line.w - used - 4)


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


def _draw_weights(
    gui: Gui, context: Context, area: Rect, model: NetworkModel, step: NetworkStep | None
) -> None:
    canvas = gui.canvas
    look = context.state(Inspection)
    shape = model.shape
    now = shape.matrix(model.weights, look.layer)[look.neuron, : None if shape.bias_input else -1]
    inputs = np.zeros(len(now))
    before = np.zeros(len(now))
    if step:
        inputs = step.work[s.OUTPUT, shape.units(look.layer - 1, with_bias=True), look.sample]
        before = shape.matrix(step.before, look.layer)[look.neuron]
    header = cut_top(area, ROW - 3)
    cut_left(header, 56)
    for cell, name in zip(
        columns(header, 4),
        ("input", "weight", "product", "now") if step else ("", "", "", "weight"),
        strict=True,
    ):
        canvas.text(
            name,
            cell.right - 7 if name == "now" or not step else cell.right,
            cell.centery,
            11,
            theme.MUTED,
            align="right",
        )
    with scrolling(gui, "weights", area) as content:
        for at in range(len(now)):
            line = cut_top(content, ROW)
            if not line.colliderect(area.inflate(0, 3 * ROW)):
                continue
            gui.add(
                Control(
                    f"row:{at}",
                    line.copy(),
                    partial(setattr, look, "weight", at),
                    tip="Follow this weight's gradient.",
                )
            )
            if at == look.weight:
                canvas.box(line.inflate(8, 0), theme.mix(theme.ACCENT, 0.08), radius=4)
            name = neuron_name(model, look.layer - 1, at).replace("hidden ", "h ")
            canvas.text(name, cut_left(line, 56).x, line.centery, 12, theme.MUTED, room=64)
            *cells, last = columns(line, 4)
            if step:
                values = (inputs[at], before[at], inputs[at] * before[at])
                for cell, value in zip(cells, values, strict=True):
                    canvas.text(
                        fixed(value), cell.right, cell.centery, 12, align="right", steady=True
                    )
            field = Rect(last.x + 4, last.y, last.w - 4, ROW - 1)
            number_field(
                gui,
                f"weight:{at}",
                field,
                fixed(now[at], 3),
                partial(_set_weight, context, look.layer, (look.neuron, at)),
                size=12,
            )
