"""The Perceptron scene: controls on the left, the plane in the middle, the numbers on the right."""

from learnscope.ui.drawing.geometry import Rect
from learnscope.ui.families.linear.geometry import BOUND_HEIGHT, draw_bound
from learnscope.ui.families.linear.remarks import separation_of
from learnscope.ui.families.linear.summary import draw_summary
from learnscope.ui.families.linear.view_state import LinearView
from learnscope.ui.family import Panel
from learnscope.ui.layout import cut_bottom
from learnscope.ui.scenes.general import Extras, draw_general_scene
from learnscope.ui.widgets.gui import Gui
from learnscope.workbench.context import Context
from learnscope.workbench.playback.frame import Frame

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


def _draw_bound(gui: Gui, context: Context, area: Rect) -> None:
    frame = context.frame
    separation = separation_of(frame.side, context.background, frame.selected)
    draw_bound(gui, context, cut_bottom(area, BOUND_HEIGHT, 8), frame.side, separation)


def draw_scene(gui: Gui, context: Context, area: Rect, frame: Frame) -> None:
    below_plot = _draw_bound if context.state(LinearView).geometry else None
    extras = Extras(PANEL, "geometry", draw_summary, below_plot)
    draw_general_scene(gui, context, area, frame, extras)
