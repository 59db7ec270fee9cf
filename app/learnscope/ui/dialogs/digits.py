"""The last step with nothing rounded and no input left out."""

from learnscope.models.linear.records import LinearStep
from learnscope.ui import theme
from learnscope.ui.dialogs.panel import panel
from learnscope.ui.layout import columns, cut_bottom, cut_left, cut_top
from learnscope.ui.views.step_card import output_shown
from learnscope.ui.widgets.gui import Gui
from learnscope.ui.widgets.scroll import scrolling
from learnscope.workbench.bench import Bench
from learnscope.workbench.frame import Frame
from learnscope.workbench.wording import exact

_HEADINGS = ("input", "weight", "product", "Δw", "new weight")


def draw_digits(gui: Gui, bench: Bench, frame: Frame) -> None:
    canvas, step = gui.canvas, frame.side.explanation
    if not isinstance(step, LinearStep):
        area = panel(gui, "All digits", 420, 120, bench.close_dialog)
        canvas.text("There is no step to show yet.", area.x, area.y + 10, 13, theme.MUTED)
        return
    k, terms = output_shown(step, bench.output), step.terms
    title = f"Step {step.step:,}, all digits"
    if len(step.sums) > 1:
        title += f": the output for {step.classes[k]}"
    area = panel(gui, title, 992, 190 + 24 * len(terms), bench.close_dialog)

    totals = {
        "sum": step.sums[k],
        "target": step.targets[k],
        "output": step.outputs[k],
        "error": step.errors[k],
        "rate": step.rate,
    }
    if step.activation != "sign":
        totals["slope"] = step.slopes[k]
    footer = cut_bottom(area, 44, 16)
    canvas.rule(footer.x, footer.y - 8, footer.w)
    for cell, (name, value) in zip(columns(footer, 6), totals.items(), strict=False):
        canvas.text(name, cell.x, cell.y + 10, 11, theme.MUTED)
        canvas.text(exact(value), cell.x, cell.y + 30, 12, bold=True)

    header = cut_top(area, 24)
    cut_left(header, 96)
    for cell, heading in zip(columns(header, len(_HEADINGS)), _HEADINGS, strict=True):
        canvas.text(heading, cell.right, cell.centery, 11, theme.MUTED, align="right")
    with scrolling(gui, "dialog:digits", area) as content:
        for at, (name, x) in enumerate(terms):
            line, w = cut_top(content, 24), step.before[k, at]
            if line.colliderect(area):
                canvas.text(name, cut_left(line, 96).x, line.centery, 12, theme.MUTED, room=110)
                values = (x, w, x * w, step.change[k, at], step.after[k, at])
                for cell, value in zip(columns(line, len(values)), values, strict=True):
                    canvas.text(exact(value), cell.right, cell.centery, 12, align="right")
