"""The Digits scene: any learner on images, with a pad to draw on beside it and curves below."""

from functools import partial

from pygame import FRect

from learnscope.base.words import counted
from learnscope.models.network.images.model import ImageModel
from learnscope.models.network.images.step import ImageStep
from learnscope.ui import theme
from learnscope.ui.families.convolution.ladder_page import draw_ladder
from learnscope.ui.layout import columns, cut_bottom, cut_left, cut_right, cut_top
from learnscope.ui.theme import GAP
from learnscope.ui.views.chart import chart_card, draw_accuracy, draw_loss
from learnscope.ui.views.controls import Panel, draw_controls
from learnscope.ui.views.images.gauges import draw_gradient_bars, progress_words, score_words
from learnscope.ui.views.images.inside import draw_inside
from learnscope.ui.views.images.mistakes import draw_mistakes
from learnscope.ui.views.images.pad import draw_pad
from learnscope.ui.views.images.step import draw_image_step
from learnscope.ui.views.images.weights import draw_weights
from learnscope.ui.views.plot_tools import main_card
from learnscope.ui.views.plots import draw_remarks
from learnscope.ui.widgets.gui import Gui
from learnscope.ui.widgets.redraw_cache import in_turn
from learnscope.workbench.app_state import AppState
from learnscope.workbench.images.evaluation import evaluation_of
from learnscope.workbench.images.focus import held_out
from learnscope.workbench.lessons.lesson import TABS
from learnscope.workbench.playback.frame import Frame
from learnscope.workbench.text.wording import describe_differences

PANEL = Panel(
    sections={
        "LEARNER": (
            "model.kind",
            "model.convolutions",
            "model.hidden",
            "model.activation",
            "model.trees",
            "model.max_depth",
        ),
        "LEARNING": (
            "training.optimizer",
            "training.augment",
            "training.learning_rate",
            "training.epochs",
        ),
    },
    more=(
        "model.init",
        "training.dropout",
        "training.batch_size",
        "training.schedule",
        "training.period",
        "training.l2",
        "training.l1",
        "training.smoothing",
        "model.members",
        "model.output",
        "training.loss",
        "training.update",
        "training.order",
        "model.criterion",
        "model.min_leaf",
        "model.features_per_node",
    ),
    compact=True,
)


def draw_scene(gui: Gui, app: AppState, area: FRect, frame: Frame) -> None:
    canvas = gui.canvas
    side = frame.side
    draw_controls(gui, app, cut_left(area, 240, GAP), frame, PANEL)
    app.offer_pages(TABS["Digits"])
    charts = cut_bottom(area, max(0.25 * area.h, 120), GAP)
    right = max(0.32 * area.w, 272)
    pad = cut_right(area, right, GAP)
    with main_card(gui, app, area) as (_, page):
        _draw_main(gui, app, page, frame)
    in_turn(gui, "pad", pad, lambda inside: draw_pad(gui, app, inside, frame))
    if isinstance(side.model, ImageModel):
        step = side.explanation if isinstance(side.explanation, ImageStep) else None
        bars = partial(draw_gradient_bars, canvas, step=step)
        in_turn(gui, "gradients", cut_right(charts, right, GAP), bars)
        if charts.w > 520:
            charts, loss = columns(charts, 2, GAP)
            chart_card(gui, "loss", loss, draw_loss, frame)
    chart_card(gui, "curves", charts, partial(draw_accuracy, close_up=True), frame)


def _draw_main(gui: Gui, app: AppState, area: FRect, frame: Frame) -> None:
    canvas = gui.canvas
    side = frame.side
    playing = app.player.playing
    part = held_out(side, app.image_focus.part)
    evaluation = [
        evaluation_of(each, part, app.background, at, playing)
        for at, each in enumerate(frame.sides)
    ]
    for at, each in enumerate(frame.sides):
        line = cut_top(area, 18, 2)
        words = progress_words(each, app.player)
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
    draw_remarks(gui, app, area, frame)
    if app.page == "inside":
        draw_inside(gui, app, area, side)
    elif app.page == "mistakes":
        draw_mistakes(gui, app, area, side, evaluation[frame.selected])
    elif app.page == "weights":
        draw_weights(gui, app, area, side)
    elif app.page == "step":
        draw_image_step(gui, area, side)
    else:
        draw_ladder(gui, app, area, side)
