"""Every activation function beside its slope, drawn by the code that the network runs."""

from functools import partial

import numpy as np

from learnscope.base.arrays import Floats
from learnscope.models.network.activations import ACTIVATIONS, activate
from learnscope.ui import theme
from learnscope.ui.drawing.geometry import Rect
from learnscope.ui.layout import columns, cut_bottom, cut_left, cut_top
from learnscope.ui.views.camera import Camera
from learnscope.ui.widgets.gui import Control, Gui
from learnscope.workbench.context import Context
from learnscope.workbench.playback.frame import Side
from learnscope.workbench.text.wording import brief, setting_value

SUMS = np.linspace(-3, 3, 121)
_SLOPES = ("g (1 − g), at most ¼", "1 − g²", "0 or 1", "0.01 or 1", "1", "0: nothing to follow")


def _tabulate() -> Floats:
    table = np.zeros((len(ACTIVATIONS), 2, len(SUMS)))
    for kind, (outputs, slopes) in enumerate(table):
        activate(kind, SUMS, outputs, slopes)
    return table


def draw_activations(gui: Gui, context: Context, area: Rect, side: Side) -> None:
    canvas = gui.canvas
    table = context.background.get("activations", SUMS, _tabulate)
    footer = cut_bottom(area, 14, 6)
    note = (
        "Blue is g(z) and amber its slope, which scales the error on its way back. Click to choose."
    )
    canvas.text(note, *footer.center, 11, theme.MUTED, align="centre", room=footer.w)
    cells = [*columns(cut_top(area, area.h / 2 - 4, 8), 3, 8), *columns(area, 3, 8)]
    for kind, (name, cell) in enumerate(zip(ACTIVATIONS, cells, strict=True)):
        chosen = side.experiment.values["model.activation"] == name
        hovered = gui.add(
            Control(
                f"activation:{name}",
                cell.copy(),
                partial(context.commands.change, {"model.activation": name}),
            )
        )
        canvas.box(
            cell,
            theme.BACKDROP if hovered else theme.CARD,
            theme.ACCENT if chosen else theme.BORDER,
            edge_width=2 if chosen else 1,
        )
        cell = cell.inflate(-18, -12)
        canvas.text(
            setting_value("model.activation", name), cell.x, cut_top(cell, 18).centery, bold=True
        )
        canvas.text(
            f"g′ = {_SLOPES[kind]}",
            cell.x,
            cut_top(cell, 16, 4).centery,
            11,
            theme.MUTED,
            room=cell.w + 4,
        )
        labels = cut_left(cell, 14, 4)
        under = cut_bottom(cell, 12, 2)
        camera = Camera(cell, -3, -1.4, 3, 2)
        for level in (-1.0, 0.0, 1.0):
            y = camera.to_screen(0.0, level)[1]
            canvas.rule(cell.x, y, cell.w, theme.BORDER if level else theme.FAINT)
            canvas.text(brief(level), labels.right, y, 10, theme.MUTED, align="right")
        canvas.rule(cell.centerx, cell.y, cell.h, theme.FAINT, upright=True)
        for text, x in (("−3", cell.x + 6), ("z", cell.centerx), ("3", cell.right - 3)):
            canvas.text(text, x, under.centery, 10, theme.MUTED, align="centre")
        if table is not None:
            with canvas.clipped(cell):
                for values, colour in zip(
                    table[kind, ::-1], (theme.AMBER, theme.ACCENT), strict=True
                ):
                    canvas.curve(np.column_stack(camera.to_screen(SUMS, values)), colour, 2)
