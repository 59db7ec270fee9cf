"""The Networks scene: the diagram and its loss in the middle, its answers and gradients beside."""

from learnscope.ui import theme
from learnscope.ui.drawing.geometry import Rect
from learnscope.ui.families.network.activation_plots import draw_activations
from learnscope.ui.families.network.descent import draw_descent
from learnscope.ui.families.network.diagram import draw_diagram
from learnscope.ui.families.network.hidden_space import draw_hidden_space
from learnscope.ui.families.network.inspection import Inspection
from learnscope.ui.family import Panel
from learnscope.ui.layout import cut_bottom, cut_left, cut_right, cut_top
from learnscope.ui.theme import GAP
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


def draw_scene(gui: Gui, context: Context, area: Rect, frame: Frame) -> None:
    view = projection_of(frame.side, context.display.axes)
    inspecting = context.state(Inspection).open
    draw_left_column(gui, context, area, PANEL)
    context.display.offer_pages(("plot", *TABS) if frame.comparing else TABS)
    chart_height = max(0.27 * area.h, 116)
    right_width = max(0.39 * area.w, 336)

    if (
        context.display.page == "plot" and not inspecting
    ):  # both sides' maps, across the whole width
        charts = cut_bottom(area, chart_height - 16, GAP)
        side_chart = cut_right(charts, right_width, GAP)
    else:
        right = cut_right(area, right_width, GAP)
        charts = cut_bottom(area, chart_height, GAP)
        side_chart = (
            Rect() if inspecting and right.h < 600 else cut_bottom(right, chart_height, GAP)
        )
        if inspecting:
            draw_step_card(
                gui,
                context,
                right,
                frame.side,
                f"{'AB'[frame.selected]}: this step" if frame.comparing else "This step",
                with_footer=True,
            )
        else:
            draw_card(
                gui,
                "decision",
                right,
                lambda inside: _draw_decision(gui, context, inside, frame, view),
            )
    main_card(
        gui, context, area, lambda line, page: _draw_main(gui, context, line, page, frame, view)
    )
    mixed = len({side.experiment.kind.scene for side in frame.sides}) > 1
    by_accuracy = frame.side.classes and (mixed or context.display.page == "results")
    chart_card(gui, "curves", charts, draw_accuracy if by_accuracy else draw_loss, frame)
    if side_chart and inspecting:  # the step card has the map's place, so a small one goes here
        draw_card(
            gui,
            "decision",
            side_chart,
            lambda inside: _draw_small_map(gui, context, inside, frame, view),
        )
    elif side_chart:
        chart_card(gui, "gradients", side_chart, draw_gradients, frame)


def _draw_small_map(gui: Gui, context: Context, area: Rect, frame: Frame, view: Projection) -> None:
    camera = Camera.showing(
        cut_left(area, area.h * 1.3, 14), bounds_for(gui, context, frame, view), view.aspect(False)
    )
    draw_plane(gui, context, len(frame.sides), camera, view, frame.side)
    for at, score in enumerate(score_line(frame.side).split("  ")):
        gui.canvas.text(score, area.x, area.y + 10 + 22 * at, bold=True, steady=True)


def _draw_decision(gui: Gui, context: Context, area: Rect, frame: Frame, view: Projection) -> None:
    canvas = gui.canvas
    title = cut_top(area, 24, 4)
    name = "Decision" if frame.side.classes else "Fit"
    canvas.text(
        f"{'AB'[frame.selected]}: {name.lower()}" if frame.comparing else name,
        title.x,
        title.centery,
        14,
        bold=True,
    )
    canvas.text(
        score_line(frame.side),
        title.right,
        title.centery,
        13,
        theme.INK,
        bold=True,
        align="right",
        steady=True,
    )
    draw_tools(gui, context, Rect(), area, frame.side, view, "" if view.is_curve else "threshold")
    draw_plots(gui, context, area, frame.alone(), view)


def _draw_main(
    gui: Gui, context: Context, line: Rect, area: Rect, frame: Frame, view: Projection
) -> None:
    canvas = gui.canvas
    side = frame.side
    if context.display.page not in ("features", "results"):
        draw_remarks(gui, context, area, frame)
    if context.display.page == "plot":
        draw_tools(gui, context, line, area, side, view, "threshold")
        draw_plots(gui, context, area, frame, view)
    elif context.display.page == "network":
        _draw_inspection_buttons(
            gui, context, line if line.w > 190 else Rect(area.x, area.y - 3, area.w + 8, 26)
        )
        draw_diagram(gui, context, area, side, view, bounds_for(gui, context, frame, view))
    elif context.display.page == "hidden space":
        draw_hidden_space(canvas, area, side, view, bounds_for(gui, context, frame, view))
    elif context.display.page == "descent":
        draw_descent(canvas, context, area, frame)
    elif context.display.page == "activations":
        draw_activations(gui, context, area, side)
    elif context.display.page == "features":
        draw_features(gui, context, area, side)
    else:
        draw_results(gui, context, area, frame)


def _draw_inspection_buttons(gui: Gui, context: Context, line: Rect) -> None:
    look = context.state(Inspection)
    for action, label, active in (
        ("inspect", "Step card", look.open),
        ("walk", "Walk", look.walked is not None),
    ):
        rect = cut_right(line, action_width(gui.canvas, context, action, label), 2)
        action_button(gui, context, action, rect, label, "selected" if active else "flat")
