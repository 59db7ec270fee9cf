"""One sample's way through a diagram: its outputs going forward, and its δs coming back."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from learnscope.base.arrays import Floats
from learnscope.models.network.shape import DELTA, OUTPUT, Shape
from learnscope.ui import theme
from learnscope.ui.drawing.canvas import Canvas
from learnscope.ui.drawing.geometry import Rect, enclosing
from learnscope.ui.families.network.inspection import Stage
from learnscope.ui.families.network.layout import Block
from learnscope.ui.views.shading import signed_colour
from learnscope.workbench.text.wording import brief, fixed

NUMBER_WIDTH = 46


class Walk(NamedTuple):
    shape: Shape
    work: Floats
    """Of the sample shown: (quantities, units)."""
    stage: Stage

    def quantity(self, layer: int) -> int | None:
        """What a layer shows: OUTPUT, DELTA, or nothing while the sample has yet to reach it."""
        if self.stage.phase == "forward":
            return OUTPUT if layer <= self.stage.layer else None
        return DELTA if layer >= self.stage.layer else OUTPUT

    def words(self, layer: int, neuron: int) -> str:
        quantity = self.quantity(layer)
        if quantity is None:
            return ""
        value = self.work[quantity, self.shape.units(layer)][neuron]
        return f"{'δ' if quantity == DELTA else 'a'} = {brief(value)}"


def box_for(block: Block, tile: Rect, spacing: float, layer: int, layers: int) -> Rect:
    """A small tile is widened to hold a number, if the `spacing` of the layers allows."""
    if block.columns > 1 or block.tile < 12 or spacing < 1.6 * NUMBER_WIDTH:
        return tile.inflate(2, 2)
    box = tile.inflate(max(NUMBER_WIDTH - tile.w, 2), 2)
    if layer == 0:  # the names lie beyond the first and last layers
        box.x = tile.x - 1
    if layer == layers - 1:
        box.right = tile.right + 1
    return box


def draw_layer(canvas: Canvas, walk: Walk, layer: int, boxes: Mapping[int, Rect]) -> None:
    """`boxes` has the place of each neuron that is shown."""
    quantity = walk.quantity(layer)
    if quantity is None:
        for box in boxes.values():
            canvas.box(box, theme.WELL, theme.FAINT, min(box.h / 8, 4))
        return
    values = np.nan_to_num(walk.work[quantity, walk.shape.units(layer)]).tolist()
    full = max(np.abs(walk.work[DELTA]).max(), 1e-300) if quantity == DELTA else 1
    for neuron, box in boxes.items():
        value = values[neuron]
        level = max(min(value / full, 1), -1)
        canvas.box(box, signed_colour(0.45 * level), theme.GREY, min(box.h / 8, 4))
        _draw_number(canvas, box, value, "δ" if quantity == DELTA else "a")
    if layer == walk.stage.layer and walk.stage.phase != "update":
        colour = theme.WRONG if quantity == DELTA else theme.ACCENT
        canvas.box(enclosing(boxes.values()).inflate(8, 8), None, colour, 7, 1.5)


def _draw_number(canvas: Canvas, box: Rect, value: float, symbol: str) -> None:
    """Where there is no room, pointing at the neuron gives it."""
    is_tiny_delta = symbol == "δ" and abs(value) < 0.01
    text = brief(value, 1) if is_tiny_delta else fixed(round(value, 2), 2)
    size = 14 if box.w > 60 else 11
    if box.h < 14 or box.w < NUMBER_WIDTH - 1 or canvas.measure(text, size, bold=True) > box.w - 2:
        return
    y = box.centery
    if box.h > 32:
        canvas.text(symbol, box.centerx, y - 0.65 * size, size, align="centre")
        y += 0.55 * size
    canvas.text(text, box.centerx, y, size, bold=True, align="centre")
