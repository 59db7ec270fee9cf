"""The gradient in each layer of a network on images."""

import math

from learnscope.models.network.images.explanation import ImageStep
from learnscope.models.network.shape import layer_names
from learnscope.ui import theme
from learnscope.ui.drawing.canvas import Canvas
from learnscope.ui.drawing.geometry import Rect
from learnscope.ui.layout import centred, cut_bottom, cut_left, cut_right, cut_top
from learnscope.ui.views.camera import Camera
from learnscope.ui.views.chart_axes import LINE, TICK, Tick, draw_ticks_across
from learnscope.workbench.playback.frame import Frame
from learnscope.workbench.text.wording import brief

LOWEST_POWER = -5
HIGHEST_POWER = 1
THINNEST_ROW = 12
TITLE = "Gradient size by layer"


def draw_gradient_bars(canvas: Canvas, area: Rect, frame: Frame) -> None:
    """On a log scale, since layers can differ by many powers of ten."""
    title = cut_top(area, 20, 2)
    name = f"{'AB'[frame.selected]}: {TITLE.lower()}" if frame.comparing else TITLE
    if title.w - canvas.text(name, title.x, title.centery, 14, bold=True) > 56:
        canvas.text("log scale", title.right, title.centery, 11, theme.MUTED, align="right")
    step = frame.side.explanation
    if not isinstance(step, ImageStep):
        canvas.text("It appears with the first step.", area.x, area.y + 10, 12, theme.MUTED)
        return
    whole = area.copy()
    cut_bottom(area, TICK + LINE)
    layers = list(zip(layer_names(step.shape), step.layers, strict=True))
    fit = max(int(area.h // THINNEST_ROW), 2)
    if len(layers) > fit:  # as many as there is room for, evenly spaced
        layers = [layers[round(at * (len(layers) - 1) / (fit - 1))] for at in range(fit)]
    height = area.h / len(layers)
    size = 15 if height > 40 and area.w > 400 else 11
    names = cut_left(area, max(canvas.measure(name, size) for name, _ in layers), TICK + 4)
    values = cut_right(area, canvas.measure("0.00044", size, steady=True), 4)
    camera = Camera(area.copy(), LOWEST_POWER, 0, HIGHEST_POWER, 1)
    marks = [Tick(power, brief(10.0**power)) for power in range(LOWEST_POWER, HIGHEST_POWER + 1)]
    for power, _ in marks:
        canvas.rule(camera.to_screen(power, 0.0)[0], area.y, area.h, upright=True)
    draw_ticks_across(canvas, camera, marks, whole)
    for name, layer in layers:
        line = cut_top(area, height)
        length = layer.gradient_size
        canvas.text(name, names.right, line.centery, size, theme.MUTED, align="right")
        canvas.rule(line.x - TICK, line.centery, TICK, theme.FAINT)
        canvas.text(brief(length, 2), values.right, line.centery, size, align="right", steady=True)
        power = min(math.log10(length), HIGHEST_POWER) if length > 0 else LOWEST_POWER
        bar = centred(line, line.w, min(0.6 * height, 40))
        bar.w = camera.to_screen(power, 0.0)[0] - bar.x
        canvas.box(bar, theme.MUTED, radius=2)
