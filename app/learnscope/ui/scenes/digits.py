"""The Digits scene: any learner on images, with a pad to draw on and curves around it."""

from collections.abc import Sequence
from functools import partial

from learnscope.ui.drawing.geometry import Rect
from learnscope.ui.family import Chart, DrawSide, family_of, with_views
from learnscope.ui.layout import columns, cut_bottom, cut_right, cut_top
from learnscope.ui.theme import GAP
from learnscope.ui.views.chart import chart_card, draw_accuracy, draw_loss
from learnscope.ui.views.controls import general_panel
from learnscope.ui.views.images.gauges import draw_gauges
from learnscope.ui.views.images.inside import draw_inside
from learnscope.ui.views.images.mistakes import draw_mistakes
from learnscope.ui.views.images.pad import draw_pad
from learnscope.ui.views.images.step import draw_image_step
from learnscope.ui.views.images.weights import draw_weights
from learnscope.ui.views.left_column import draw_left_column
from learnscope.ui.views.plot_tools import main_card
from learnscope.ui.views.plots import draw_remarks
from learnscope.ui.widgets.gui import Gui
from learnscope.ui.widgets.redraw_cache import in_turn
from learnscope.workbench.context import Context
from learnscope.workbench.family import digits_family
from learnscope.workbench.playback.frame import Frame, Side

NARROWEST_MAIN = 432
NARROWEST_SIDE = 272
CHART_HEIGHT = 140

Places = dict[str, Rect]
"""Of the cards, by name."""


def draw_digits_scene(gui: Gui, context: Context, area: Rect, frame: Frame) -> None:
    side = frame.side
    own = family_of(side).images
    draw_left_column(gui, context, area, own.panel or general_panel(side.experiment))
    pages = _pages(side)
    context.display.offer_pages(tuple(pages))
    page = context.display.page
    charts = _charts(frame)
    is_close_up = page in own.close_ups
    if is_close_up:
        places = {"main": area}
    elif not gui.stage.picture_first:
        places = _all_cards(area, list(charts))
    elif gui.stage.subject in ("pad", *charts):
        places = _beside_main(area, gui.stage.subject)
    elif page == "inside" or len(charts) == 1:
        places = _main_first(area, ["pad", "curves"])
    else:
        places = _main_first(area, list(charts))

    def draw_main(line: Rect, inside: Rect) -> None:
        draw_gauges(gui, context, line, inside, frame, briefly=is_close_up)
        draw_remarks(gui, context, inside, frame)
        pages[page](gui, context, inside, side)

    for name, rect in places.items():
        if name == "main":
            main_card(gui, context, rect, draw_main)
        elif name == "pad":
            in_turn(gui, name, rect, lambda inside: draw_pad(gui, context, inside, frame))
        else:
            chart_card(gui, name, rect, charts[name], frame)


def _pages(side: Side) -> dict[str, DrawSide]:
    return {
        "inside": draw_inside,
        **family_of(side).images.close_ups,
        "mistakes": draw_mistakes,
        "weights": draw_weights,
        "step": draw_image_step,
        **with_views(digits_family()).images.pages,
    }


def _charts(frame: Frame) -> dict[str, Chart]:
    charts: dict[str, Chart] = {"curves": partial(draw_accuracy, close_up=True)}
    if "train_loss" in frame.side.scores:
        charts["loss"] = draw_loss
    return charts | dict(family_of(frame.side).images.charts)


def _fits_two_columns(area: Rect) -> bool:
    return area.w >= NARROWEST_MAIN + GAP + NARROWEST_SIDE


def _side_width(area: Rect, share: float) -> float:
    return max(min(share * area.w, area.w - NARROWEST_MAIN - GAP), NARROWEST_SIDE)


def _all_cards(area: Rect, charts: Sequence[str]) -> Places:
    """The pad on the right, and the charts in a row below."""
    row = cut_bottom(area, max(0.25 * area.h, CHART_HEIGHT), GAP)
    pad = cut_right(area, _side_width(area, 0.3), GAP)
    cells = columns(row, len(charts), GAP)
    return {"main": area, "pad": pad, **dict(zip(charts, cells, strict=True))}


def _main_first(area: Rect, others: Sequence[str]) -> Places:
    """The main card at full height, and the others in a column if there is room for one."""
    places = {"main": area}
    if not _fits_two_columns(area):
        return places
    column = cut_right(area, _side_width(area, 0.28), GAP)
    for at, name in enumerate(others):
        left = len(others) - at
        height = (column.h - GAP * (left - 1)) / left
        if name == "pad":
            height = column.h - GAP - max(0.3 * column.h, CHART_HEIGHT)
        places[name] = cut_top(column, height, GAP)
    return places


def _beside_main(area: Rect, subject: str) -> Places:
    """The subject at full height. What it leaves goes to the main card and the accuracy."""
    if not _fits_two_columns(area):
        return {subject: area}
    places = {subject: cut_right(area, _side_width(area, 0.45 if subject == "pad" else 0.55), GAP)}
    if subject != "curves":
        places["curves"] = cut_bottom(area, max(0.25 * area.h, CHART_HEIGHT), GAP)
    return {"main": area, **places}
