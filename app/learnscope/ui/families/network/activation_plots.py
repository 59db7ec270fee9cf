"""Every activation function beside its slope, drawn by the code that the network runs."""

from functools import partial

import numpy as np

from learnscope.models.network.activations import ACTIVATIONS, activate
from learnscope.ui import theme
from learnscope.ui.drawing.canvas import Canvas
from learnscope.ui.drawing.geometry import Rect
from learnscope.ui.families.network.caption import draw_caption
from learnscope.ui.layout import columns, cut_top
from learnscope.ui.views.chart_axes import Axis, draw_chart_axes
from learnscope.ui.widgets.gui import Control, Gui
from learnscope.workbench.context import Context
from learnscope.workbench.playback.frame import Side
from learnscope.workbench.text.wording import setting_value

SUMS = np.linspace(-3, 3, 121)
GAP = 8
_SLOPES = ("g (1 − g), at most ¼", "1 − g²", "0 or 1", "0.01 or 1", "1", "0 everywhere")


def draw_activations(gui: Gui, context: Context, area: Rect, side: Side) -> None:
    canvas = gui.canvas
    draw_caption(
        canvas,
        area,
        "Solid is g(z). Dashed is its slope g′, which scales the error on its way back. "
        "Click to choose.",
    )
    size = area.size
    sheet = context.background.latest(
        "activations", (size, canvas.medium), lambda: _paint(canvas.sheet(size))
    )
    if sheet and sheet.rect.size == size:
        canvas.paste(sheet, area)
    for name, cell in zip(ACTIVATIONS, _cells(area), strict=True):
        chosen = side.experiment.values["model.activation"] == name
        choose = partial(context.commands.change, {"model.activation": name})
        hovered = gui.add(Control(f"activation:{name}", cell, choose))
        edge = theme.ACCENT if chosen or hovered else theme.OUTLINE
        canvas.box(cell, None, edge, edge_width=2 if chosen else 1)


def _cells(area: Rect) -> list[Rect]:
    area = area.copy()
    across = 3 if area.w > area.h else 2
    down = len(ACTIVATIONS) // across
    height = (area.h - GAP * (down - 1)) / down
    return [cell for _ in range(down) for cell in columns(cut_top(area, height, GAP), across, GAP)]


def _paint(sheet: Canvas) -> Canvas:
    for kind, cell in enumerate(_cells(sheet.rect)):
        _draw_function(sheet, cell.inflate(-18, -12), kind)
    return sheet


def _draw_function(canvas: Canvas, area: Rect, kind: int) -> None:
    title = setting_value("model.activation", ACTIVATIONS[kind])
    canvas.text(title, area.x, cut_top(area, 18).centery, bold=True)
    canvas.prose(area, f"g′ = {_SLOPES[kind]}", 11, theme.MUTED, gap=8)
    across = Axis("z", SUMS[0], SUMS[-1], whole=True)
    camera = draw_chart_axes(canvas, area, across, Axis("", -1.4, 2, whole=True))
    plot = camera.rect
    x, y = camera.to_screen(0.0, 0.0)
    canvas.rule(plot.x, y, plot.w, theme.OUTLINE)
    canvas.rule(x, plot.y, plot.h, theme.OUTLINE, upright=True)
    outputs = np.zeros_like(SUMS)
    slopes = np.zeros_like(SUMS)
    activate(kind, SUMS, outputs, slopes)
    with canvas.clipped(plot):
        canvas.curve(np.column_stack(camera.to_screen(SUMS, outputs)), theme.INK, 2.2)
        canvas.curve(np.column_stack(camera.to_screen(SUMS, slopes)), theme.GREY, 2, dashes=(6, 4))
