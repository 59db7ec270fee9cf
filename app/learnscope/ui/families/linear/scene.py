"""The Perceptron scene: controls on the left, the plane in the middle, the numbers on the right."""

from pygame import FRect

from learnscope.ui.families.linear.geometry import BOUND_HEIGHT, draw_bound
from learnscope.ui.families.linear.summary import draw_summary
from learnscope.ui.layout import columns, cut_bottom, cut_left, cut_right, cut_top
from learnscope.ui.theme import GAP
from learnscope.ui.views.chart import chart_card, draw_accuracy
from learnscope.ui.views.controls import Panel, draw_controls
from learnscope.ui.views.features import draw_features
from learnscope.ui.views.plot_tools import draw_tools, main_card
from learnscope.ui.views.plots import draw_plots, draw_remarks
from learnscope.ui.views.projection import Projection, projection_of
from learnscope.ui.views.results import draw_results
from learnscope.ui.views.step_card import draw_step_card
from learnscope.ui.widgets.card import guarded
from learnscope.ui.widgets.gui import Gui
from learnscope.workbench.app_state import AppState
from learnscope.workbench.playback.frame import Frame
from learnscope.workbench.text.remarks import separation_of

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


def draw_scene(gui: Gui, app: AppState, area: FRect, frame: Frame) -> None:
    view = projection_of(frame.side, app.axes)
    draw_controls(gui, app, cut_left(area, 240, GAP), frame, PANEL)
    # Two plots need the width of a narrow window, so there the step cards get a page of their own.
    narrow = frame.comparing and area.w < 900
    app.offer_pages(("plot", *["steps"] * narrow, "features", "results"))
    right = area if narrow else cut_right(area, 328, GAP)
    crowded = area.h < 560 and app.page == "plot" and (view.is_slice or app.geometry)
    if frame.comparing and app.page != "steps" and not crowded:
        chart_card(
            gui, "curves", cut_bottom(area, max(0.23 * area.h, 108), GAP), draw_accuracy, frame
        )
    with main_card(gui, app, area) as (line, page):
        _draw_middle(gui, app, line, page, frame, view)

    if not frame.comparing:
        summary = cut_top(right, min(max(0.21 * right.h, 116), 150), GAP)
        chart = cut_bottom(
            right, max(0.32 * right.h, right.h - 420, 108) - 12 * (right.h < 400), GAP
        )
        with guarded(gui, summary):
            draw_summary(gui, app, summary, frame.side, view)
        draw_step_card(gui, app, right, frame.side, "This step", with_footer=True)
        chart_card(gui, "curves", chart, draw_accuracy, frame)
    elif not narrow:
        _draw_both_steps(gui, app, [cut_top(right, (right.h - GAP) / 2 - 12, GAP), right], frame)


def _draw_both_steps(gui: Gui, app: AppState, cards: list[FRect], frame: Frame) -> None:
    for name, side, card in zip("AB", frame.sides, cards, strict=True):
        draw_step_card(gui, app, card, side, f"{name}: this step", with_footer=name == "B")


def _draw_middle(
    gui: Gui, app: AppState, line: FRect, area: FRect, frame: Frame, view: Projection
) -> None:
    if app.page == "features":
        draw_features(gui, app, area, frame.side)
    elif app.page == "steps":
        _draw_both_steps(gui, app, columns(area, 2, GAP), frame)
    elif app.page == "results":
        draw_results(gui, app, area, frame)
    else:
        draw_tools(gui, app, line, area, frame.side, view, "geometry")
        if app.geometry:
            separation = separation_of(frame.side, app.background, frame.selected)
            draw_bound(gui, app, cut_bottom(area, BOUND_HEIGHT, 8), frame.side, separation)
        draw_remarks(gui, app, area, frame)
        draw_plots(gui, app, area, frame, view)
