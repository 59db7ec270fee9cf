"""The scene for any learner: controls on the left, the plane in the middle, the step beside it."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from learnscope.ui.drawing.canvas import Canvas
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
from learnscope.ui.widgets.stage import Stage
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
    summary_height: float = 0
    """More than the usual, for the summary."""


NO_EXTRAS = Extras()
STEP_WIDTH = 328
CHART_WIDTH = 240
LEAST_CHART = 108
LEAST_PLOT_CARD = 360
CARDS_OF_TABS = {"steps": "step", "curves": "curves"}
"""These tabs stand in for cards that have no room of their own."""


def draw_general_scene(
    gui: Gui, context: Context, area: Rect, frame: Frame, extras: Extras = NO_EXTRAS
) -> None:
    draw_left_column(gui, context, area, extras.panel or general_panel(frame.side.experiment))
    view = projection_of(frame.side, context.display.axes)
    cut_cards = _cut_comparison if frame.comparing else _cut_single
    cards = cut_cards(gui.stage, context, area, view, extras)
    context.display.offer_pages(("plot", *cards.tabs, "features", "results"))

    main_card(gui, context, area, partial(_draw_middle, gui, context, view, extras))
    if cards.summary and (draw_summary := extras.summary):
        draw_card(
            gui,
            "summary",
            cards.summary,
            lambda inside: draw_summary(gui, context, inside, frame.side, view),
        )
    _draw_steps(gui, context, cards.steps)
    if cards.curves:
        chart_card(gui, "curves", cards.curves, _draw_curves, frame)


class _Cards(NamedTuple):
    """Those around the main card, which gets whatever they leave."""

    summary: Rect | None = None
    steps: Sequence[Rect] = ()
    curves: Rect | None = None
    tabs: tuple[str, ...] = ()
    """For those that have no room of their own."""


def _cut_single(
    stage: Stage, context: Context, area: Rect, view: Projection, extras: Extras
) -> _Cards:
    if stage.subject == "curves":
        return _Cards(curves=cut_right(area, 0.45 * area.w, GAP), tabs=("steps",))
    if stage.subject == "main" and area.w < LEAST_PLOT_CARD + GAP + STEP_WIDTH:
        return _Cards(tabs=("steps", "curves"))
    right = cut_right(area, STEP_WIDTH, GAP)
    summary = None
    if extras.summary:
        height = min(max(0.21 * right.h, 116), 150) + extras.summary_height
        summary = cut_top(right, height, GAP)
    if right.h < 360:  # the step matters more than a chart too small to read
        return _Cards(summary, [right])
    chart_height = max(0.32 * right.h, right.h - 420, LEAST_CHART)
    if right.h < 400:
        chart_height -= 12
    curves = cut_bottom(right, chart_height, GAP)
    return _Cards(summary, [right], curves)


def _cut_comparison(
    stage: Stage, context: Context, area: Rect, view: Projection, extras: Extras
) -> _Cards:
    """Two plots need the width, so the step cards are the first to go."""
    if stage.in_lesson and stage.subject == "main":
        return _Cards(tabs=("steps", "curves"))
    if stage.subject == "curves" and area.w >= 620:  # below the plots, they would be a sliver
        width = min(0.36 * area.w, STEP_WIDTH)
        return _Cards(curves=cut_right(area, width, GAP), tabs=("steps",))
    is_wide = area.w >= 860
    steps = []
    if is_wide and (stage.subject == "step" or (area.w >= 900 and not stage.picture_first)):
        right = cut_right(area, STEP_WIDTH, GAP)
        steps = [cut_top(right, (right.h - GAP) / 2 - 12, GAP), right]
    elif is_wide and stage.picture_first:
        return _Cards(curves=cut_right(area, CHART_WIDTH, GAP), tabs=("steps",))
    tabs = () if steps else ("steps",)
    page = context.display.page
    needs_height = view.is_slice or extras.below_plot is not None
    is_crowded = stage.subject == "step" or (area.h < 560 and page == "plot" and needs_height)
    if stage.subject != "curves" and (page == "steps" or is_crowded):
        return _Cards(steps=steps, tabs=tabs)
    curves = cut_bottom(area, max(0.23 * area.h, LEAST_CHART), GAP)
    return _Cards(steps=steps, curves=curves, tabs=tabs)


def _draw_curves(canvas: Canvas, area: Rect, frame: Frame) -> None:
    draw = draw_accuracy if frame.side.classes else draw_loss
    draw(canvas, area, frame)


def _draw_steps(gui: Gui, context: Context, cards: Sequence[Rect]) -> None:
    """Given a card for each side, or none."""
    frame = context.frame
    for at, card in enumerate(cards):
        title = f"{'AB'[at]}: this step" if frame.comparing else "This step"
        is_last = at + 1 == len(cards)
        draw_step_card(gui, context, card, frame.sides[at], title, with_footer=is_last)


def _draw_middle(
    gui: Gui, context: Context, view: Projection, extras: Extras, line: Rect, area: Rect
) -> None:
    frame = context.frame
    page = context.display.page
    if page == "features":
        draw_features(gui, context, area, frame.side)
    elif page == "steps":
        _draw_steps(gui, context, columns(area, len(frame.sides), GAP))
    elif page == "curves":
        chart_card(gui, "curves", area, _draw_curves, frame)
    elif page == "results":
        draw_results(gui, context, area, frame)
    else:
        switch = extras.switch if frame.side.classes else ""
        draw_tools(gui, context, line, area, frame.side, view, switch)
        if extras.below_plot:
            extras.below_plot(gui, context, area)
        draw_remarks(gui, context, area, frame)
        draw_plots(gui, context, area, frame, view)
