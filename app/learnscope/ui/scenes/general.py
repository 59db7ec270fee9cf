"""The scene for any learner: controls on the left, the plane in the middle, the step beside it."""

from collections.abc import Callable
from typing import NamedTuple

from learnscope.ui.drawing.geometry import Rect
from learnscope.ui.family import Panel
from learnscope.ui.layout import columns, cut_bottom, cut_right, cut_top
from learnscope.ui.theme import GAP
from learnscope.ui.views.chart import chart_card, draw_accuracy, draw_loss
from learnscope.ui.views.controls import general_panel
from learnscope.ui.views.features import draw_features
from learnscope.ui.views.left_column import draw_left_column
from learnscope.ui.views.plot_tools import draw_tools, main_card
from learnscope.ui.views.plots import draw_plots, draw_remarks
from learnscope.ui.views.projection import Projection, projection_of
from learnscope.ui.views.results import draw_results
from learnscope.ui.views.step_card import draw_step_card
from learnscope.ui.widgets.card import draw_card
from learnscope.ui.widgets.gui import Gui
from learnscope.workbench.context import Context
from learnscope.workbench.playback.frame import Frame, Side


class Extras(NamedTuple):
    """What a family can add to this scene, short of making its own."""

    panel: Panel | None = None
    switch: str = "threshold"
    """The action beside the drawing tools."""
    summary: Callable[[Gui, Context, Rect, Side, Projection], None] | None = None
    """Fills a card above the step card."""
    below_plot: Callable[[Gui, Context, Rect], None] | None = None
    """Cuts its room from the bottom of the plot's."""


NO_EXTRAS = Extras()


def draw_general_scene(
    gui: Gui, context: Context, area: Rect, frame: Frame, extras: Extras = NO_EXTRAS
) -> None:
    display = context.display
    side = frame.side
    view = projection_of(side, display.axes)
    panel = extras.panel or general_panel(side.experiment)
    draw_left_column(gui, context, area, panel)
    # Two plots need the width of a narrow window, so there the step cards get a page of their own.
    narrow = frame.comparing and area.w < 900
    if narrow:
        display.offer_pages(("plot", "steps", "features", "results"))
    else:
        display.offer_pages(("plot", "features", "results"))
    right = area if narrow else cut_right(area, 328, GAP)
    draw_curves = draw_accuracy if side.classes else draw_loss
    needs_height = view.is_slice or extras.below_plot is not None
    crowded = area.h < 560 and display.page == "plot" and needs_height
    if frame.comparing and display.page != "steps" and not crowded:
        chart = cut_bottom(area, max(0.23 * area.h, 108), GAP)
        chart_card(gui, "curves", chart, draw_curves, frame)
    main_card(
        gui, context, area, lambda line, page: _draw_middle(gui, context, line, page, view, extras)
    )
    if not frame.comparing:
        if extras.summary:
            summary = cut_top(right, min(max(0.21 * right.h, 116), 150), GAP)
            draw_summary = extras.summary
            draw_card(
                gui,
                "summary",
                summary,
                lambda inside: draw_summary(gui, context, inside, side, view),
            )
        chart_height = max(0.32 * right.h, right.h - 420, 108)
        if right.h < 400:
            chart_height -= 12
        chart = cut_bottom(right, chart_height, GAP)
        draw_step_card(gui, context, right, side, "This step", with_footer=True)
        chart_card(gui, "curves", chart, draw_curves, frame)
    elif not narrow:
        upper = cut_top(right, (right.h - GAP) / 2 - 12, GAP)
        _draw_both_steps(gui, context, [upper, right], frame)


def _draw_both_steps(gui: Gui, context: Context, cards: list[Rect], frame: Frame) -> None:
    for name, side, card in zip("AB", frame.sides, cards, strict=True):
        draw_step_card(gui, context, card, side, f"{name}: this step", with_footer=name == "B")


def _draw_middle(
    gui: Gui, context: Context, line: Rect, area: Rect, view: Projection, extras: Extras
) -> None:
    frame = context.frame
    page = context.display.page
    if page == "features":
        draw_features(gui, context, area, frame.side)
    elif page == "steps":
        _draw_both_steps(gui, context, columns(area, 2, GAP), frame)
    elif page == "results":
        draw_results(gui, context, area, frame)
    else:
        switch = extras.switch if frame.side.classes else ""
        draw_tools(gui, context, line, area, frame.side, view, switch)
        if extras.below_plot:
            extras.below_plot(gui, context, area)
        draw_remarks(gui, context, area, frame)
        draw_plots(gui, context, area, frame, view)
