"""Every layer's outputs for one image, and the sum behind the one under the mouse."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from learnscope.base.arrays import Bytes, Floats, Singles
from learnscope.base.words import counted
from learnscope.models.network.images.model import ImageModel
from learnscope.models.network.shape import HEIGHT, KERNEL, MAPS, OUTPUT, SUM, layer_names
from learnscope.ui import theme
from learnscope.ui.drawing.canvas import Canvas
from learnscope.ui.drawing.geometry import Rect
from learnscope.ui.families.convolution.patches import PatchSum, patch_sum
from learnscope.ui.family import Hover
from learnscope.ui.layout import columns, cut_bottom, cut_left, cut_top
from learnscope.ui.views.images.tiles import Grid, signed
from learnscope.ui.widgets.gui import Control, Gui
from learnscope.workbench.images.focus import Chosen
from learnscope.workbench.playback.frame import Side
from learnscope.workbench.text.wording import fixed, percent

HEADING = 18
CELL = (31, 18)


class Maps(NamedTuple):
    """What was painted, so that the mouse is answered from the very same numbers."""

    model: ImageModel
    values: Singles
    places: dict[int, tuple[Grid, Rect]]
    """By layer, for the convolutions."""


def paint_maps(
    sheet: Canvas,
    model: ImageModel,
    image: Bytes,
    classes: tuple[str, ...],
    give_way: Callable[[], None],
) -> Maps:
    shape = model.shape
    values = model.unit_values(image)
    area = sheet.rect.copy()
    names = layer_names(shape)
    convolutions = len(shape.grids) - 1
    _paint_outputs(sheet, cut_bottom(area, 56), values[:, shape.units(-1)], classes)
    dense = len(names) - 1 - convolutions
    each = min(area.h * (0.34 if convolutions else 1) / max(dense, 1), 48 if convolutions else 260)
    maps = Maps(model, values, {})
    for layer, name in enumerate(names[:-1], 1):
        outputs = values[OUTPUT, shape.units(layer)]
        left = convolutions - layer + 1
        height = (area.h - each * dense) / left if left > 0 else each
        room = Rect(*area.topleft, area.w, height)
        words = counted(len(outputs), "neuron")
        heading = cut_top(room, HEADING if height > 30 else 0)
        room.h -= 8 if height > 30 else 2
        if left > 0:
            rows, across, count = shape.grids[layer].tolist()
            words = f"{counted(count, 'map')}, pooled to {across}×{rows}"
            if layer == 1 and area.w > 380:
                words += ". Point at one for its sum."
            pictures = signed(outputs.reshape(rows, across, count).transpose(2, 0, 1))
            grid = Grid.fitting(count, (rows, across), room.size, largest=72)
            maps.places[layer] = grid, room
        else:
            pictures = signed(outputs.reshape(-1, 1, 1))
            gap = 2 if len(outputs) <= 300 else 0
            grid = Grid.fitting(
                len(outputs), (1, 1), room.size, gap, largest=26 if convolutions else 40
            )
        for at, colours in enumerate(pictures):
            if at % 16 == 0:
                give_way()
            if left > 0:
                sheet.image(grid.tile(at, room.topleft), colours)
            else:
                sheet.fill(grid.tile(at, room.topleft), tuple(colours[0, 0].tolist()))
        if heading.h:
            x = heading.x + sheet.text(name, heading.x, heading.centery - 2, 12, bold=True) + 8
            sheet.text(words, x, heading.centery - 2, 12, theme.MUTED, room=heading.right - x)
        cut_top(area, min(grid.tile(len(pictures) - 1, room.topleft).bottom + 12 - area.y, height))
    return maps


def _paint_outputs(sheet: Canvas, area: Rect, units: Singles, classes: tuple[str, ...]) -> None:
    sheet.text("output", area.x, cut_top(area, HEADING).centery - 2, 12, bold=True)
    sums = units[SUM, : len(classes)]
    outputs = np.nan_to_num(units[OUTPUT])
    shown = np.sort(np.argsort(-sums, kind="stable")[:10]).tolist()
    for label, cell in zip(shown, columns(area, len(shown), 3), strict=True):
        share = float(outputs[label])
        sheet.box(cell, theme.mix(theme.ACCENT, 0.45 * share, theme.WELL), radius=4)
        sheet.text(classes[label], cell.centerx, cell.y + 12, 13, bold=True, align="centre")
        words = percent(share) if cell.w > 40 else f"{share:.0%}"
        sheet.text(
            words,
            cell.centerx,
            cell.y + 28,
            10,
            theme.INK if share > 0.3 else theme.MUTED,
            align="centre",
            steady=True,
        )


def draw_hover(gui: Gui, area: Rect, picture: Rect, maps: Maps) -> None:
    """Outline the unit under the mouse and its patch, and show the arithmetic."""
    canvas = gui.canvas
    shape = maps.model.shape

    def origin(layer: int) -> tuple[float, float]:
        return maps.places[layer][1].move(*area.topleft).topleft

    if not gui.add(Control("maps", area.copy())):
        return
    for layer, (grid, _) in maps.places.items():
        rows, across, count = shape.grids[layer].tolist()
        if (m := grid.under(gui.mouse, origin(layer), count)) is None:
            continue
        tile = grid.tile(m, origin(layer))
        zoom = tile.h / rows
        row = min(int((gui.mouse[1] - tile.y) / zoom), rows - 1)
        column = min(int((gui.mouse[0] - tile.x) / zoom), across - 1)
        found = patch_sum(maps.model, maps.values, layer, (row, column, m))
        unit = Rect(tile.x + column * zoom, tile.y + row * zoom, zoom, zoom)
        before = (
            picture
            if layer == 1
            else maps.places[layer - 1][0].tile(found.source, origin(layer - 1))
        )
        zoom = before.h / int(shape.grids[layer - 1, HEIGHT])
        y, x = found.corner
        patch = Rect(before.x + x * zoom, before.y + y * zoom, KERNEL * zoom, KERNEL * zoom)
        for box in (unit.inflate(3, 3), patch):
            canvas.box(box, None, theme.AMBER, 1, 2)
        card = Rect(area.x, tile.bottom + 10, 3 * KERNEL * CELL[0] + 80, 218)
        card = card.clamp(canvas.rect)
        title = f"conv {layer}, map {m + 1}, row {row + 1}, column {column + 1}"
        others = int(shape.grids[layer - 1, MAPS]) - 1
        gui.on_top(lambda: _draw_sum(canvas, card, title, found, others))  # noqa: B023
        return


def _draw_numbers(canvas: Canvas, area: Rect, name: str, numbers: Floats) -> None:
    canvas.text(name, area.x, cut_top(area, 18).centery, 11, theme.MUTED)
    for (row, column), colour in zip(
        np.ndindex(numbers.shape),
        signed(numbers, 2 * np.abs(numbers).max()).reshape(-1, 3).tolist(),
        strict=True,
    ):
        cell = Rect(area.x + column * CELL[0], area.y + row * CELL[1], *CELL).inflate(-1, -1)
        canvas.fill(cell, (colour[0], colour[1], colour[2]))
        value = round(float(numbers[row, column]), 2)
        canvas.text(fixed(value, 2) if value else "0", *cell.center, 10, align="centre")


def _draw_sum(canvas: Canvas, card: Rect, title: str, found: PatchSum, others: int) -> None:
    canvas.box(card, theme.CARD, theme.FAINT, 10)
    area = card.inflate(-32, -20)
    line = cut_top(area, 20)
    canvas.text(title, line.x, line.centery, 13, bold=True)
    canvas.text("rounded", line.right, line.centery, 11, theme.MUTED, align="right")
    grids = cut_top(area, 18 + KERNEL * CELL[1], 8)
    products = found.patch * found.kernel
    source = f"patch of map {found.source + 1}" if others else "patch"
    for name, numbers, sign in (
        (source, found.patch, "×"),
        ("kernel", found.kernel, "="),
        ("products", products, ""),
    ):
        _draw_numbers(canvas, cut_left(grids, KERNEL * CELL[0]), name, numbers)
        canvas.text(sign, cut_left(grids, 24).centerx, grids.centery + 9, 15, align="centre")
    rest = f" + {counted(others, 'other map')} {fixed(found.others, 3)}" if others else ""
    rivals = ", ".join(fixed(z, 3) for z in found.rivals.ravel().tolist())
    for words in (
        f"Products {fixed(products.sum(), 3)}{rest} + bias {fixed(found.bias, 3)} "
        f"= sum {fixed(found.total, 3)}",
        f"Pooling keeps the largest of four neighbouring sums: {rivals}",
        f"The activation turns {fixed(found.total, 3)} into the output {fixed(found.output, 3)}",
    ):
        canvas.text(words, area.x, cut_top(area, 20).centery, 12, room=area.w)


def paint_inside(sheet: Canvas, side: Side, chosen: Chosen, give_way: Callable[[], None]) -> Hover:
    assert isinstance(side.model, ImageModel)
    maps = paint_maps(sheet, side.model, chosen.pixels, side.classes, give_way)
    return partial(draw_hover, maps=maps)
