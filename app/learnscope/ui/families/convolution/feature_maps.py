"""Every layer's outputs for one image. A pixel of a map leads back to what fed it."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from learnscope.base.arrays import Singles
from learnscope.base.words import counted
from learnscope.models.network.images.model import ImageModel
from learnscope.models.network.shape import OUTPUT, SUM, layer_names
from learnscope.ui import theme
from learnscope.ui.drawing.canvas import Canvas
from learnscope.ui.drawing.geometry import Rect
from learnscope.ui.families.convolution.walk.arithmetic import (
    Convolution,
    Square,
    convolutions_in,
    receptive_field,
)
from learnscope.ui.families.convolution.walk.marks import outline, square_rect
from learnscope.ui.families.convolution.walk.state import TAB, Choice, WalkState
from learnscope.ui.family import Hover
from learnscope.ui.layout import columns, cut_bottom, cut_top
from learnscope.ui.views.images.tiles import Grid, cell_at, signed
from learnscope.ui.widgets.gui import Control, Gui
from learnscope.workbench.context import Context
from learnscope.workbench.images.focus import Chosen
from learnscope.workbench.playback.frame import Side
from learnscope.workbench.text.wording import fixed, percent

HEADING = 18
LAYER_GAP = 8


class Maps(NamedTuple):
    """What was painted, so that the mouse is answered from the very same numbers."""

    layers: list[Convolution]
    tiles: list[list[Rect]]
    """By layer, and then by map."""


def paint_inside(sheet: Canvas, side: Side, chosen: Chosen, give_way: Callable[[], None]) -> Hover:
    model = side.model
    assert isinstance(model, ImageModel)
    shape = model.shape
    values = model.unit_values(chosen.pixels)
    maps = Maps(convolutions_in(model, values), [])
    names = layer_names(shape)[:-1]
    convolutions = len(maps.layers)
    dense = len(names) - convolutions
    area = sheet.rect.copy()
    _paint_outputs(sheet, cut_bottom(area, 56), values[:, shape.units(-1)], side.classes)

    dense_height = area.h / max(dense, 1)
    if convolutions:
        dense_height = min(0.34 * dense_height, max(48, 0.16 * area.h))
    for at, layer in enumerate(maps.layers):
        height = (area.h - dense_height * dense) / (convolutions - at)
        room = Rect(*area.topleft, area.w, height - LAYER_GAP)
        count, rows, across = layer.pooled.shape
        words = f"{counted(count, 'map')}, pooled to {across}×{rows}"
        _paint_heading(sheet, room, names[at], words, "" if at else "Click one to see it made.")
        grid = Grid.fitting(count, (rows, across), room.size, gap=5 if room.h > 80 else 3)
        tiles = [grid.tile(number, room.topleft) for number in range(count)]
        maps.tiles.append(tiles)
        for number, colours in enumerate(signed(layer.pooled)):
            if number % 16 == 0:
                give_way()
            sheet.image(tiles[number], colours)
        cut_top(area, tiles[-1].bottom - area.y, LAYER_GAP)
    for at in range(convolutions, len(names)):
        room = cut_top(area, min(area.h / (len(names) - at), 260))
        _paint_neurons(sheet, room, names[at], values[OUTPUT, shape.units(at + 1)], give_way)
    return partial(draw_hover, maps=maps)


def _paint_heading(sheet: Canvas, room: Rect, name: str, words: str, hint: str = "") -> None:
    line = cut_top(room, HEADING).move(0, -2)
    x = line.x + sheet.text(name, line.x, line.centery, 12, bold=True) + 8
    if hint and x + sheet.measure(f"{words}. {hint}", 12) <= line.right:
        words = f"{words}. {hint}"
    sheet.text(words, x, line.centery, 12, theme.MUTED)


def _paint_neurons(
    sheet: Canvas, room: Rect, name: str, outputs: Singles, give_way: Callable[[], None]
) -> None:
    if room.h > 30:
        _paint_heading(sheet, room, name, counted(len(outputs), "neuron"))
        room.h -= 4
    gap = 2 if len(outputs) <= 300 and room.h > 12 else 0
    grid = Grid.fitting(len(outputs), (1, 1), (room.w, room.h - 2), gap, largest=48)
    for at, colour in enumerate(signed(outputs).tolist()):
        if at % 16 == 0:
            give_way()
        sheet.fill(grid.tile(at, room.topleft), tuple(colour))


def _paint_outputs(sheet: Canvas, area: Rect, units: Singles, classes: tuple[str, ...]) -> None:
    sums = units[SUM, : len(classes)]
    outputs = np.nan_to_num(units[OUTPUT])
    shown = np.sort(np.argsort(-sums, kind="stable")[:10]).tolist()
    is_roomy = area.w / len(shown) > 44
    _paint_heading(sheet, area, "output", "" if is_roomy else "in per cent")
    for label, cell in zip(shown, columns(area, len(shown), 2), strict=True):
        share = float(outputs[label])
        sheet.box(cell, theme.mix(theme.POSITIVE, 0.45 * share, theme.WELL), radius=4)
        sheet.text(classes[label], cell.centerx, cell.y + 12, 13, bold=True, align="centre")
        words = percent(share) if is_roomy else f"{100 * share:.0f}"
        ink = theme.INK if share > 0.3 else theme.MUTED
        sheet.text(words, cell.centerx, cell.y + 28, 11, ink, align="centre", steady=True)


def draw_hover(gui: Gui, context: Context, area: Rect, image: Rect, maps: Maps) -> None:
    """Each map opens in the Convolution tab, at the pixel under the mouse."""

    def open_walk(at: int, kernel: int, tile: Rect) -> None:
        layer = maps.layers[at]
        winner = None
        if tile.collidepoint(gui.mouse):
            winner = layer.winner(kernel, cell_at(tile, layer.pooled.shape[1:], gui.mouse))
        state = context.state(WalkState)
        state.open(at, Choice(kernel, winner))
        state.drawing = False
        state.resting_mouse = gui.mouse  # which may find itself over one of that tab's maps
        context.display.page = TAB

    tiles = [[tile.move(*area.topleft) for tile in layer] for layer in maps.tiles]
    for at, layer_tiles in enumerate(tiles):
        for kernel, tile in enumerate(layer_tiles):
            click = partial(open_walk, at, kernel, tile)
            control = Control(f"maps:{at}:{kernel}", tile, click, tab_stop=kernel == 0)
            if gui.add(control):
                control.tip = _trace(gui, maps.layers[: at + 1], kernel, tiles, image)


def _trace(
    gui: Gui, layers: list[Convolution], kernel: int, tiles: list[list[Rect]], image: Rect
) -> str:
    """Outline the pixel under the mouse and all that fed it. Returns words about it."""
    canvas = gui.canvas
    at = len(layers) - 1
    layer = layers[at]
    pooled = layer.pooled[kernel]
    row, column = cell_at(tiles[at][kernel], pooled.shape, gui.mouse)
    winner = layer.winner(kernel, (row, column))
    outline(canvas, tiles[at][kernel], pooled.shape, Square(row, column))
    outline(canvas, image, layers[0].inputs.shape[1:], receptive_field(layers, winner))
    if at > 0:
        patch = layer.patch_behind(Square(*winner))
        for tile in tiles[at - 1]:
            canvas.box(square_rect(tile, layer.inputs.shape[1:], patch), None, theme.ACCENT, 0)
    return (
        f"conv {at + 1}, map {kernel + 1}, row {row + 1}, column {column + 1}: "
        f"{fixed(pooled[row, column], 3)}. Click to see how it was made."
    )
