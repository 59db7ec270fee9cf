"""The last step with nothing rounded and no input left out."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from learnscope.base.arrays import Floats
from learnscope.models.explanation import Working
from learnscope.ui import theme
from learnscope.ui.dialogs.dock import Dock, docked_panel
from learnscope.ui.drawing.geometry import Rect
from learnscope.ui.layout import cut_top
from learnscope.ui.views.step_card import ROW, draw_working, rows_of
from learnscope.ui.widgets.gui import Gui
from learnscope.ui.widgets.scroll import scrolling
from learnscope.workbench.context import Context
from learnscope.workbench.text.wording import exact

DIGITS_DOCK = Dock(least_width=360, share=0.3)
ROWS_OF_AN_INPUT = 5


class NeuronWorking(NamedTuple):
    """One neuron's part in a step."""

    title: str
    """Which neuron it is, where there are several."""
    names: Sequence[str]
    inputs: Sequence[float]
    before: Floats
    change: Floats
    after: Floats
    totals: dict[str, float]


@contextmanager
def _all_digits(gui: Gui, context: Context, subject: str = "") -> Iterator[Rect]:
    """Yields a rectangle to cut the content from."""
    frame = context.frame
    title = f"Step {frame.side.step:,}, all digits"
    if frame.comparing:
        title = f"{'AB'[frame.selected]}: {title.lower()}"
    area = docked_panel(gui, title, context.commands.close_dialog)
    if subject:
        gui.canvas.prose(area, subject, 13, theme.MUTED, gap=4)
    with scrolling(gui, "dialog:digits", area) as content:
        yield content


def draw_unrounded(gui: Gui, context: Context) -> None:
    """For any learner: the rows of its explanation."""
    with _all_digits(gui, context) as content:
        if rows := rows_of(context.frame.side):
            draw_working(gui, content, rows, exact)
        else:
            gui.canvas.prose(content, "There is no step to show yet. → takes one.", 13, theme.MUTED)


def draw_neuron_unrounded(gui: Gui, context: Context, working: NeuronWorking) -> None:
    """For a learner that is made of neurons: the totals of one, and then each of its inputs."""
    canvas = gui.canvas
    with _all_digits(gui, context, working.title) as content:
        totals = [Working(name, "", value) for name, value in working.totals.items()]
        draw_working(gui, content, totals, exact)
        for at, name in enumerate(working.names):
            is_near = abs(content.y - canvas.visible.centery) < canvas.visible.h
            canvas.rule(content.x, cut_top(content, 9).centery, content.w)
            canvas.prose(content, name, 13, theme.ACCENT, bold=True)
            if is_near:
                draw_working(gui, content, _rows_of_input(working, at), exact)
            else:  # an image has hundreds of inputs
                cut_top(content, ROWS_OF_AN_INPUT * ROW)


def _rows_of_input(working: NeuronWorking, at: int) -> list[Working]:
    x = working.inputs[at]
    weight = working.before[at]
    return [
        Working("input", "", x),
        Working("weight", "", weight),
        Working("product", "", x * weight),
        Working("Δw", "", working.change[at]),
        Working("new weight", "", working.after[at]),
    ]
