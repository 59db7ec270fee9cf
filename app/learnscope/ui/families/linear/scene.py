"""The Perceptron scene: controls on the left, the plane in the middle, the numbers on the right."""

from learnscope.ui import theme
from learnscope.ui.drawing.geometry import Rect
from learnscope.ui.families.linear.geometry import bound_height, draw_bound
from learnscope.ui.families.linear.summary import draw_summary
from learnscope.ui.families.linear.view_state import LinearView
from learnscope.ui.family import Panel
from learnscope.ui.layout import cut_bottom
from learnscope.ui.scenes.general import STEP_WIDTH, Extras, draw_general_scene
from learnscope.ui.views.projection import Projection
from learnscope.ui.widgets.gui import Gui
from learnscope.workbench.context import Context
from learnscope.workbench.playback.frame import Frame, Side

PANEL = Panel(
    sections={
        "LEARNING": (
            "model.kind",
            "model.activation",
            "training.update",
            "training.learning_rate",
            "training.schedule",
        )
    },
    more=("model.init", "model.bias", "training.period", "training.order"),
)


def _summary_and_bound(
    gui: Gui, context: Context, area: Rect, side: Side, view: Projection
) -> None:
    draw_bound(gui, context, area)
    cut_bottom(area, 4)
    draw_summary(gui, context, area, side, view)


def draw_scene(gui: Gui, context: Context, area: Rect, frame: Frame) -> None:
    stage = gui.stage
    has_summary = not (frame.comparing or stage.projector or stage.enlarged == "main")
    needs_height = stage.in_lesson or area.h < 560
    if not context.state(LinearView).geometry:
        extras = Extras(PANEL, "geometry", draw_summary)
    elif needs_height and stage.subject == "main" and has_summary:
        height = bound_height(gui.canvas, context, STEP_WIDTH - 2 * theme.PAD) + 10
        extras = Extras(PANEL, "geometry", _summary_and_bound, summary_height=height)
    else:
        extras = Extras(PANEL, "geometry", draw_summary, below_plot=draw_bound)
    draw_general_scene(gui, context, area, frame, extras)
