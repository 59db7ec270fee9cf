"""The last step with nothing rounded and no input left out."""

from collections.abc import Sequence
from typing import NamedTuple

from learnscope.base.arrays import Floats
from learnscope.ui import theme
from learnscope.ui.dialogs.panel import panel
from learnscope.ui.layout import columns, cut_bottom, cut_left, cut_top
from learnscope.ui.views.step_card import draw_working, rows_of
from learnscope.ui.widgets.gui import Gui
from learnscope.ui.widgets.scroll import scrolling
from learnscope.workbench.context import Context
from learnscope.workbench.text.wording import exact

_HEADINGS = ("input", "weight", "product", "Δw", "new weight")


class NeuronWorking(NamedTuple):
    """One neuron's part in a step."""

    title: str
    names: Sequence[str]
    inputs: Sequence[float]
    before: Floats
    change: Floats
    after: Floats
    totals: dict[str, float]


def draw_unrounded(gui: Gui, context: Context) -> None:
    """For any learner: the rows of its explanation."""
    side = context.frame.side
    close = context.commands.close_dialog
    rows = rows_of(side)
    if not rows:
        area = panel(gui, "All digits", 420, 120, close)
        gui.canvas.text("There is no step to show yet.", area.x, area.y + 10, 13, theme.MUTED)
        return
    area = panel(gui, f"Step {side.step:,}, all digits", 720, 110 + 21 * len(rows), close)
    with scrolling(gui, "dialog:digits", area) as content:
        draw_working(gui, content, rows, exact)


def draw_neuron_unrounded(gui: Gui, context: Context, working: NeuronWorking) -> None:
    """For a learner that is made of neurons: a row for each input of one."""
    canvas = gui.canvas
    frame = context.frame
    title = f"Step {frame.side.step:,}, all digits{working.title}"
    area = panel(gui, title, 992, 190 + 24 * len(working.names), context.commands.close_dialog)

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
