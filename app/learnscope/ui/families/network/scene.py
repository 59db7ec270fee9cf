"""The Networks scene: the diagram, its answers, its loss and its gradients."""

from dataclasses import replace
from functools import partial

from learnscope.ui import theme
from learnscope.ui.drawing.geometry import Rect
from learnscope.ui.families.network.activation_plots import draw_activations
from learnscope.ui.families.network.arrangement import Showing, arrange
from learnscope.ui.families.network.descent import draw_descent
from learnscope.ui.families.network.diagram import draw_diagram
from learnscope.ui.families.network.hidden_space import draw_hidden_space
from learnscope.ui.families.network.inspection import Inspection
from learnscope.ui.families.network.layer_buttons import COUNTER_WIDTH, draw_layer_counter
from learnscope.ui.family import Panel
from learnscope.ui.layout import cut_left, cut_right, cut_top
from learnscope.ui.views.camera import Camera
from learnscope.ui.views.chart import chart_card, draw_accuracy, draw_gradients, draw_loss
from learnscope.ui.views.features import draw_features
from learnscope.ui.views.left_column import draw_left_column
from learnscope.ui.views.plane import bounds_for, draw_plane
from learnscope.ui.views.plot_tools import draw_tools, main_card
from learnscope.ui.views.plots import draw_plots, draw_remarks, score_line
from learnscope.ui.views.projection import Projection, projection_of
from learnscope.ui.views.results import draw_results
from learnscope.ui.views.step_card import draw_step_card
from learnscope.ui.widgets.buttons import action_button, action_width
from learnscope.ui.widgets.card import draw_card
from learnscope.ui.widgets.gui import Gui
from learnscope.workbench.context import Context
from learnscope.workbench.playback.frame import Frame

PANEL = Panel(
    sections={
        "NETWORK": ("model.activation", "model.init", "training.dropout"),
        "LEARNING": ("training.optimizer", "training.batch_size", "training.learning_rate"),
    },
    more=(
        "training.schedule",
        "training.period",
        "training.loss",
        "training.l1",
        "training.l2",
        "training.early_stopping",
        "training.tolerance",
        "model.bias",
        "training.order",
    ),
    compact=True,
)
TABS = ("network", "hidden space", "descent", "activations", "features", "results")
SMALLEST_PLOT_CARD = 260
ROOM_FOR_AXIS_MENUS = 400
TWO_PLOTS = 560
"""From this width, a card has room for both sides of a comparison."""


def draw_scene(gui: Gui, context: Context, area: Rect, frame: Frame) -> None:
    display = context.display
    look = context.state(Inspection)
    view = projection_of(frame.side, display.axes)
    draw_left_column(gui, context, area, PANEL)
    display.offer_pages(("plot", *TABS) if frame.comparing else TABS)
    stage = replace(gui.stage, subject=look.revealed or gui.stage.subject)
    inspecting = look.open or stage.subject == "step"
    cards = arrange(area, stage, Showing(display.page, inspecting, frame.comparing, view.is_slice))

    if "step" in cards:
        name = f"{'AB'[frame.selected]}: this step" if frame.comparing else "This step"
        draw_step_card(gui, context, cards["step"], frame.side, name, with_footer=True)
    if "decision" in cards:
        draw = partial(_draw_decision, gui, context, view, with_remarks="main" not in cards)
        draw_card(gui, "decision", cards["decision"], draw)
    if "main" in cards:
        main_card(gui, context, cards["main"], partial(_draw_main, gui, context, view))
    if "curves" in cards:
        mixed = len({side.experiment.kind.scene for side in frame.sides}) > 1
        by_accuracy = frame.side.classes and (mixed or display.page == "results")
        chart = draw_accuracy if by_accuracy else draw_loss
        chart_card(gui, "curves", cards["curves"], chart, frame)
    if "gradients" in cards:
        chart_card(gui, "gradients", cards["gradients"], draw_gradients, frame)


def _draw_small_map(gui: Gui, context: Context, area: Rect, view: Projection) -> None:
    canvas = gui.canvas
    frame = context.frame
    plot = cut_left(area, min(1.3 * area.h, area.w - 120), 14)
    camera = Camera.showing(plot, bounds_for(gui, context, frame, view), view.aspect(False))
    draw_plane(gui, context, len(frame.sides), camera, view, frame.side)
    canvas.text(_decision_title(frame), area.x, cut_top(area, 20, 4).centery, 14, bold=True)
    for score in score_line(frame.side).split("  "):
        canvas.text(score, area.x, cut_top(area, 20).centery, steady=True)


def _decision_title(frame: Frame) -> str:
    name = "Decision" if frame.side.classes else "Fit"
    return f"{'AB'[frame.selected]}: {name.lower()}" if frame.comparing else name


def _draw_decision(
    gui: Gui, context: Context, view: Projection, area: Rect, *, with_remarks: bool = False
) -> None:
    canvas = gui.canvas
    frame = context.frame
    if area.h < SMALLEST_PLOT_CARD:
        _draw_small_map(gui, context, area, view)
        return
    if with_remarks:
        draw_remarks(gui, context, area, frame)
    projector = gui.stage.projector
    line = cut_top(area, 16, 2) if projector else cut_top(area, 24, 4)
    if area.w < TWO_PLOTS or not frame.comparing:
        cut_left(line, canvas.text(_decision_title(frame), line.x, line.centery, 14, bold=True), 12)
        scores = score_line(frame.side)
        if canvas.measure(scores, 13, steady=True) > line.w:
            line = cut_top(area, 16, 4)
        cut_left(line, canvas.text(scores, line.x, line.centery, steady=True), 24)
        frame = frame.alone()
    if view.is_slice and area.h < ROOM_FOR_AXIS_MENUS and not projector:
        canvas.prose(area, "A slice. Enlarge this card to choose its axes.", 11, theme.MUTED, gap=4)
    else:
        # In a narrow card the tools would hop about as the scores change.
        beside = line if area.w > 640 and not projector else Rect()
        switch = "" if view.is_curve else "threshold"
        draw_tools(gui, context, beside, area, frame.side, view, switch)
    draw_plots(gui, context, area, frame, view)


def _draw_main(gui: Gui, context: Context, view: Projection, line: Rect, area: Rect) -> None:
    frame = context.frame
    side = frame.side
    page = context.display.page
    if page not in ("features", "results"):
        draw_remarks(gui, context, area, frame)
    if page == "plot" and area.w < TWO_PLOTS:
        _draw_decision(gui, context, view, area)
    elif page == "plot":
        draw_tools(gui, context, line, area, side, view, "threshold")
        draw_plots(gui, context, area, frame, view)
    elif page == "network":
        _draw_diagram_buttons(gui, context, line, area)
        draw_diagram(gui, context, area, side, view, bounds_for(gui, context, frame, view))
    elif page == "hidden space":
        draw_hidden_space(gui, context, area, side, view, bounds_for(gui, context, frame, view))
    elif page == "descent":
        draw_descent(gui.canvas, context, area, frame)
    elif page == "activations":
        draw_activations(gui, context, area, side)
    elif page == "features":
        draw_features(gui, context, area, side)
    else:
        draw_results(gui, context, area, frame)


def _draw_diagram_buttons(gui: Gui, context: Context, line: Rect, area: Rect) -> None:
    """Beside the tabs as far as they fit. The rest get a line of their own."""
    if gui.solo:
        return
    look = context.state(Inspection)
    buttons = {"inspect": ("Step card", look.open), "walk": ("Walk", look.walked is not None)}
    if gui.stage.projector and (not look.open or area.w < 340):
        del buttons["inspect"]
    widths = {
        action: action_width(gui.canvas, context, action, label) - 4
        for action, (label, _) in buttons.items()
    }
    needed = sum(widths.values()) + COUNTER_WIDTH + 4
    counter_line = line if line.w >= needed else cut_top(area, 24, 2)
    keep_together = line.w < sum(widths.values()) and counter_line.w >= needed
    for action, (label, active) in buttons.items():
        is_beside_tabs = widths[action] <= line.w and not keep_together
        rect = cut_right(line if is_beside_tabs else counter_line, widths[action], 2)
        action_button(gui, context, action, rect, label, "selected" if active else "flat")
    layers = len(context.frame.side.experiment.values["model.hidden"])
    draw_layer_counter(gui, context, cut_left(counter_line, COUNTER_WIDTH), layers)
