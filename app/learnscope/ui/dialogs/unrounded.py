"""The last step with nothing rounded and no input left out."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from learnscope.base.arrays import Floats
from learnscope.models.linear.records import LinearStep
from learnscope.models.network.model import NetworkModel
from learnscope.models.network.shape import DELTA, OUTPUT, SLOPE, SUM
from learnscope.models.network.step import NetworkStep
from learnscope.ui import theme
from learnscope.ui.dialogs.panel import panel
from learnscope.ui.families.network.naming import neuron_name
from learnscope.ui.layout import columns, cut_bottom, cut_left, cut_top
from learnscope.ui.views.step_card import output_shown
from learnscope.ui.widgets.gui import Gui
from learnscope.ui.widgets.scroll import scrolling
from learnscope.workbench.app_state import AppState
from learnscope.workbench.playback.frame import Frame, Side
from learnscope.workbench.text.wording import exact

_HEADINGS = ("input", "weight", "product", "Δw", "new weight")


class _Working(NamedTuple):
    """One neuron's part in a step."""

    title: str
    names: Sequence[str]
    inputs: Sequence[float]
    before: Floats
    change: Floats
    after: Floats
    totals: dict[str, float]


def _linear(app: AppState, side: Side, step: LinearStep) -> _Working:
    k = output_shown(step, app.output)
    (names, inputs) = zip(*step.terms, strict=True)
    totals = {
        "sum": step.sums[k],
        "target": step.targets[k],
        "output": step.outputs[k],
        "error": step.errors[k],
        "rate": step.rate,
    }
    if step.activation != "sign":
        totals["slope"] = step.slopes[k]
    title = f": the output for {step.classes[k]}" if len(step.sums) > 1 else ""
    return _Working(title, names, inputs, step.before[k], step.change[k], step.after[k], totals)


def _network(app: AppState, side: Side, step: NetworkStep) -> _Working:
    look = app.inspection
    shape = step.shape
    model = side.model
    assert isinstance(model, NetworkModel)
    look.fit(shape.sizes)
    work = step.work[:, :, look.sample % len(step.samples)]
    unit = shape.units(look.layer).start + look.neuron
    inputs = work[OUTPUT, shape.units(look.layer - 1, with_bias=True)].tolist()
    names = [neuron_name(model, look.layer - 1, at) for at in range(len(inputs))]
    before, gradient, after = (
        shape.matrix(w, look.layer)[look.neuron] for w in (step.before, step.gradient, step.after)
    )
    totals = dict(
        zip(("sum", "output", "slope", "δ"), work[[SUM, OUTPUT, SLOPE, DELTA], unit], strict=True)
    )
    totals |= {f"gradient of {names[look.weight]}": gradient[look.weight], "rate": step.rate}
    return _Working(
        f": {neuron_name(model, look.layer, look.neuron)}",
        names,
        inputs,
        before,
        after - before,
        after,
        totals,
    )


_READERS: dict[type, Callable[[AppState, Side, Any], _Working]] = {
    LinearStep: _linear,
    NetworkStep: _network,
}


def draw_unrounded(gui: Gui, app: AppState, frame: Frame) -> None:
    canvas = gui.canvas
    step = frame.side.explanation
    if step is None:
        area = panel(gui, "All digits", 420, 120, app.close_dialog)
        canvas.text("There is no step to show yet.", area.x, area.y + 10, 13, theme.MUTED)
        return
    working = _READERS[type(step)](app, frame.side, step)
    title = f"Step {frame.side.step:,}, all digits{working.title}"
    area = panel(gui, title, 992, 190 + 24 * len(working.names), app.close_dialog)

    footer = cut_bottom(area, 44, 16)
    canvas.rule(footer.x, footer.y - 8, footer.w)
    for cell, (name, value) in zip(columns(footer, 6), working.totals.items(), strict=False):
        canvas.text(name, cell.x, cell.y + 10, 11, theme.MUTED, room=cell.w - 6)
        canvas.text(exact(value), cell.x, cell.y + 30, 11, bold=True)

    header = cut_top(area, 24)
    cut_left(header, 96)
    for cell, heading in zip(columns(header, len(_HEADINGS)), _HEADINGS, strict=True):
        canvas.text(heading, cell.right, cell.centery, 11, theme.MUTED, align="right")
    with scrolling(gui, "dialog:digits", area) as content:
        for at, (name, x) in enumerate(zip(working.names, working.inputs, strict=True)):
            line = cut_top(content, 24)
            w = working.before[at]
            if line.colliderect(area):
                canvas.text(name, cut_left(line, 96).x, line.centery, 12, theme.MUTED, room=110)
                values = (x, w, x * w, working.change[at], working.after[at])
                for cell, value in zip(columns(line, len(values)), values, strict=True):
                    canvas.text(exact(value), cell.right, cell.centery, 12, align="right")
