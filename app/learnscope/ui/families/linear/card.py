"""The step card of a linear learner, and the same step with every digit."""

from functools import partial

from learnscope.models.linear.records import LinearStep
from learnscope.ui import theme
from learnscope.ui.dialogs.unrounded import NeuronWorking, draw_neuron_unrounded, draw_unrounded
from learnscope.ui.drawing.geometry import Rect
from learnscope.ui.families.linear.neuron import draw_neuron
from learnscope.ui.families.linear.step import draw_table
from learnscope.ui.families.linear.view_state import LinearView
from learnscope.ui.layout import cut_right, cut_top
from learnscope.ui.views.projection import projection_of
from learnscope.ui.widgets.dropdown import dropdown
from learnscope.ui.widgets.gui import Gui
from learnscope.workbench.context import Context
from learnscope.workbench.playback.frame import Side


def output_shown(step: LinearStep, chosen: int | None) -> int:
    """Unless one is chosen, the output with the largest error; on a tie, the sample's own."""
    if chosen is not None:
        return min(chosen, len(step.sums) - 1)
    return max(range(len(step.sums)), key=lambda k: (abs(step.errors[k]), k == step.label))


def draw_linear_step(gui: Gui, context: Context, title: Rect, area: Rect, side: Side) -> None:
    if not isinstance(step := side.explanation, LinearStep):
        hint = "No step has been taken from these weights yet."
        if "forward" not in gui.locked:
            hint += " Press → to take one, or Space to play."
        gui.canvas.paragraph(hint, area.x, area.y + 10, area.w, 13, theme.MUTED)
        return
    canvas = gui.canvas
    k = output_shown(step, context.state(LinearView).output)
    verdict, colour = ("mistake", theme.WRONG) if step.mistake else ("right", theme.RIGHT)
    if step.activation != "sign":  # there is an error even when the class is right
        verdict = "wrong side" if step.mistake else "right side"
    pill = cut_right(title, 66 if step.activation == "sign" else 78, 6)
    canvas.box(pill, theme.mix(colour, 0.12), radius=11)
    canvas.text(verdict, *pill.center, 12, colour, bold=True, align="centre")
    if len(step.sums) > 1:
        _choose_output(gui, context, title, area, step, k)
    draw = draw_neuron if context.state(LinearView).neuron else draw_table
    draw(gui, area, step, k, projection_of(side, context.display.axes))


def _choose_output(
    gui: Gui, context: Context, title: Rect, area: Rect, step: LinearStep, k: int
) -> None:
    """Beside the title if the classes' names fit there, and else cut from the top of `area`."""
    view = context.state(LinearView)
    names: dict[int | None, str] = {None: "auto"}
    if view.output is None:
        names[None] = f"auto: {step.classes[k]}"
    names.update(enumerate(step.classes))
    longest = max(step.classes, key=len)
    width = max(gui.canvas.measure(f"auto: {longest}") + 38, 100)
    if width <= title.w:
        rect = cut_right(title, width).inflate(0, 2)
    else:
        rect = cut_right(cut_top(area, 24, 2).move(0, 2), min(width, area.w))
    tip = "There is one output for each class. Auto shows the one with the largest error."
    choose = partial(setattr, view, "output")
    dropdown(gui, f"output:{rect.x:.0f},{rect.y:.0f}", rect, names, view.output, choose, tip)


def _working(context: Context, side: Side, step: LinearStep) -> NeuronWorking:
    k = output_shown(step, context.state(LinearView).output)
    names, inputs = zip(*step.terms, strict=True)
    totals = {
        "sum": step.sums[k],
        "target": step.targets[k],
        "output": step.outputs[k],
        "error": step.errors[k],
        "rate": step.rate,
    }
    if step.activation != "sign":
        totals["slope"] = step.slopes[k]
    title = f"The output for {step.classes[k]}" if len(step.sums) > 1 else ""
    return NeuronWorking(
        title, names, inputs, step.before[k], step.change[k], step.after[k], totals
    )


def draw_all_digits(gui: Gui, context: Context) -> None:
    side = context.frame.side
    if isinstance(side.explanation, LinearStep):
        draw_neuron_unrounded(gui, context, _working(context, side, side.explanation))
    else:
        draw_unrounded(gui, context)
