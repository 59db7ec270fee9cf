"""The loss of a network on images, and the gradient in each of its layers."""

import math
from functools import partial

from learnscope.models.network.images.explanation import ImageStep
from learnscope.models.network.shape import layer_names
from learnscope.ui import theme
from learnscope.ui.drawing.canvas import Canvas
from learnscope.ui.drawing.geometry import Rect
from learnscope.ui.layout import centred, columns, cut_left, cut_right, cut_top
from learnscope.ui.theme import GAP
from learnscope.ui.views.chart import chart_card, draw_loss
from learnscope.ui.widgets.gui import Gui
from learnscope.ui.widgets.redraw_cache import in_turn
from learnscope.workbench.playback.frame import Frame
from learnscope.workbench.text.wording import brief

DECADES = (-5, 1)


def draw_gradient_bars(canvas: Canvas, area: Rect, step: ImageStep | None) -> None:
    """On a log scale, since layers can differ by many powers of ten."""
    title = cut_top(area, 20, 4)
    used = canvas.text("Gradient size by layer", title.x, title.centery, 14, bold=True)
    if title.w - used > 56:
        canvas.text("log scale", title.right, title.centery, 11, theme.MUTED, align="right")
    if step is None:
        canvas.text("Take a step to see it.", area.x, area.y + 8, 12, theme.MUTED)
        return
    layers = list(zip(layer_names(step.shape), step.layers, strict=True))
    fit = max(int(area.h // 13), 2)
    if len(layers) > fit:  # as many as there is room for, evenly spaced
        layers = [layers[round(at * (len(layers) - 1) / (fit - 1))] for at in range(fit)]
    height = min(area.h / len(layers), 28)
    for name, layer in layers:
        line = cut_top(area, height)
        size = layer.gradient_size
        canvas.text(name, cut_left(line, 58).x, line.centery, 11, theme.MUTED)
        canvas.text(
            brief(size, 2), cut_right(line, 52).right, line.centery, 12, align="right", steady=True
        )
        track = centred(line, line.w, min(height - 4, 14))
        share = (math.log10(size) - DECADES[0]) / (DECADES[1] - DECADES[0]) if size > 0 else 0
        canvas.box(track, theme.WELL, radius=4)
        canvas.box(cut_left(track, track.w * min(max(share, 0), 1)), theme.ACCENT, radius=4)


def draw_charts(gui: Gui, area: Rect, pad_width: float, frame: Frame) -> Rect:
    """Returns the room that is left."""
    explanation = frame.side.explanation
    step = explanation if isinstance(explanation, ImageStep) else None
    bars = partial(draw_gradient_bars, gui.canvas, step=step)
    in_turn(gui, "gradients", cut_right(area, pad_width, GAP), bars)
    if area.w <= 520:
        return area
    left, right = columns(area, 2, GAP)
    chart_card(gui, "loss", right, draw_loss, frame)
    return left
