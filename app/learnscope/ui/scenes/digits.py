"""The Digits scene: any learner on images, with a pad to draw on beside it and curves below."""

from functools import partial

from learnscope.base.words import counted
from learnscope.ui import theme
from learnscope.ui.drawing.geometry import Rect
from learnscope.ui.family import family_of, with_views
from learnscope.ui.layout import cut_bottom, cut_right, cut_top
from learnscope.ui.theme import GAP
from learnscope.ui.views.chart import chart_card, draw_accuracy
from learnscope.ui.views.controls import general_panel
from learnscope.ui.views.images.gauges import progress_words, score_words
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
from learnscope.workbench.family import digits_family, tabs_for
from learnscope.workbench.images.evaluation import evaluation_of
from learnscope.workbench.images.focus import held_out
from learnscope.workbench.playback.frame import Frame
from learnscope.workbench.text.wording import describe_differences


def draw_digits_scene(gui: Gui, context: Context, area: Rect, frame: Frame) -> None:
    side = frame.side
    own = family_of(side).images
    panel = own.panel or general_panel(side.experiment)
    draw_left_column(gui, context, area, panel)
    tabs = tabs_for(side.experiment)
    context.display.offer_pages(tuple(tab for tab in tabs if tab != "weights" or own.weights))
    charts = cut_bottom(area, max(0.25 * area.h, 120), GAP)
    right = max(0.32 * area.w, 272)
    pad = cut_right(area, right, GAP)
    main_card(gui, context, area, lambda line, page: _draw_main(gui, context, page, frame))
    in_turn(gui, "pad", pad, lambda inside: draw_pad(gui, context, inside, frame))
    if own.charts:
        charts = own.charts(gui, charts, right, frame)
    chart_card(gui, "curves", charts, partial(draw_accuracy, close_up=True), frame)


def _draw_main(gui: Gui, context: Context, area: Rect, frame: Frame) -> None:
    canvas = gui.canvas
    side = frame.side
    playing = context.player.playing
    part = held_out(side, context.display.image_focus.part)
    evaluation = [
        evaluation_of(each, part, context.background, at, playing)
        for at, each in enumerate(frame.sides)
    ]
    for at, each in enumerate(frame.sides):
        line = cut_top(area, 18, 2)
        words = progress_words(each, context.player)
        score = score_words(evaluation[at])
        colour = theme.INK
        if frame.comparing:
            differences = describe_differences(each.experiment, frame.sides[1 - at].experiment)
            far = words.partition(" · ")[0].lower() or counted(each.step, each.experiment.kind.unit)
            words = f"{'AB'[at]}: {differences or 'the same settings'} · {far}"
            colour = theme.SIDES[at]
        used = canvas.text(
            score, line.right, line.centery, 13, colour, bold=True, align="right", steady=True
        )
        canvas.text(
            words,
            line.x,
            line.centery,
            12,
            colour if frame.comparing else theme.MUTED,
            bold=frame.comparing and at == frame.selected,
            room=line.w - used - 10,
            steady=True,
        )
    canvas.rule(area.x, cut_top(area, 12).y + 3, area.w)
    draw_remarks(gui, context, area, frame)
    if context.display.page == "inside":
        draw_inside(gui, context, area, side)
    elif context.display.page == "mistakes":
        draw_mistakes(gui, context, area, side, evaluation[frame.selected])
    elif context.display.page == "weights" and (gallery_of := family_of(side).images.weights):
        draw_weights(gui, context, area, side, gallery_of)
    elif context.display.page == "step":
        draw_image_step(gui, context, area, side)
    else:
        draw_page = with_views(digits_family()).images.pages[context.display.page]
        draw_page(gui, context, area, side)
