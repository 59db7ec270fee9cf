"""What feeds the kernel: the image, and in a deeper layer each map with its share of the sum."""

from collections.abc import Callable
from functools import partial

import numpy as np

from learnscope.base.arrays import Bytes, Floats
from learnscope.ui import theme
from learnscope.ui.drawing.canvas import Canvas
from learnscope.ui.drawing.geometry import Rect
from learnscope.ui.families.convolution.walk.arithmetic import Square, receptive_field
from learnscope.ui.families.convolution.walk.layout import HEADING, Layout, has_shares
from learnscope.ui.families.convolution.walk.marks import draw_heading, outline, square_rect
from learnscope.ui.families.convolution.walk.numbers import decimal, tints
from learnscope.ui.families.convolution.walk.state import Walk
from learnscope.ui.layout import centred, cut_bottom, cut_left, cut_right, cut_top
from learnscope.ui.views.images.tiles import Grid, fitted, inked, signed
from learnscope.ui.widgets.buttons import icon_button
from learnscope.ui.widgets.gui import Control, Gui
from learnscope.workbench.text.wording import exact

NARROWEST_SHARE = 39
SMALLEST_TILE = 18
SHARE_CAPTION = 16


def input_colours(walk: Walk, values: Floats) -> Bytes:
    """Some of the layer's inputs, in the colours of the picture that they come from."""
    if len(walk.layers) == 1:
        return inked(np.rint(255 * values).astype(np.uint8))
    return signed(values, np.abs(walk.layer.inputs).max())


def _above(picture: Rect) -> Rect:
    return Rect(picture.x, picture.y - HEADING, picture.w, HEADING)


def draw_image_heading(canvas: Canvas, layout: Layout, walk: Walk) -> None:
    _, height, width = walk.layers[0].inputs.shape
    draw_heading(canvas, _above(layout.image), "Image", f"{width}×{height}")


def draw_input_image(canvas: Canvas, layout: Layout, walk: Walk, pixels: Bytes) -> None:
    """With all of it that the sum depends on outlined."""
    canvas.image(layout.image, inked(pixels))
    outline(canvas, layout.image, pixels.shape, receptive_field(walk.layers, walk.cell))


def draw_source(canvas: Canvas, layout: Layout, walk: Walk) -> None:
    """Lines lead from the patch to where its numbers are written out."""
    source = walk.layer.inputs[walk.channel]
    patch = walk.layer.patch_behind(Square(*walk.cell))
    if has_shares(walk):
        name = f"{walk.channel_name.capitalize()} {walk.channel + 1}"
        height, width = source.shape
        draw_heading(canvas, _above(layout.source), name, f"{width}×{height}")
        canvas.image(layout.source, input_colours(walk, source))
        outline(canvas, layout.source, source.shape, patch)
    small = square_rect(layout.source, source.shape, patch).inflate(2, 2)
    large = layout.patch.working.inflate(2, 2)
    faint = theme.mix(theme.ACCENT, 0.4)
    canvas.line(small.topright, large.topleft, faint)
    canvas.line(small.bottomright, large.bottomleft, faint)


def draw_shares(gui: Gui, area: Rect, walk: Walk, open_channel: Callable[[int], None]) -> None:
    """Of more than fit, a page at a time: the one that holds the open channel."""
    canvas = gui.canvas
    shares = walk.map.shares(walk.cell)
    count = len(shares)
    line = cut_top(area, HEADING)
    size = 15 if line.w >= 180 else 11
    total = f"Σ {decimal(shares.sum())}"
    canvas.text(total, line.right, line.centery - 2, size, bold=True, align="right")
    title = f"Each {walk.channel_name}'s share" if line.w >= 240 else "Shares"
    draw_heading(canvas, line, title)
    across = int(area.w // NARROWEST_SHARE)
    row_height = SMALLEST_TILE + SHARE_CAPTION + 2
    shown = range(count)
    if count > across * int(area.h // row_height):
        footer = cut_bottom(area, 22)
        fit = across * max(int(area.h // row_height), 1)
        first = walk.channel // fit * fit
        shown = range(first, min(first + fit, count))
        rest = shares.sum() - shares[first : shown.stop].sum()
        before = partial(open_channel, (first - 1) % count)
        after = partial(open_channel, shown.stop % count)
        icon_button(gui, "shares:back", cut_left(footer, 22), "left", before, "Earlier ones")
        icon_button(gui, "shares:next", cut_right(footer, 22), "right", after, "Later ones")
        words = f"{count - len(shown)} more: {decimal(rest)}"
        canvas.text(words, *footer.center, 11, align="centre", steady=True)

    shape = walk.layer.inputs.shape[1:]
    grids = [_share_grid(area, len(shown), columns) for columns in range(1, across + 1)]
    grid = max(reversed(grids), key=lambda grid: min(grid.width - 4, grid.height))
    side = min(grid.width - 4, grid.height, 64)
    grid = grid._replace(height=min(grid.height, side + 6))
    size = 13 if grid.width >= 48 else 11
    patch = walk.layer.patch_behind(Square(*walk.cell))
    pictures = input_colours(walk, walk.layer.inputs[shown.start : shown.stop])
    colours = tints(shares, np.abs(shares).max())
    for at, channel in enumerate(shown):
        cell = grid.tile(at, area.topleft)
        cell.h = side + SHARE_CAPTION
        square = Rect(cell.centerx - side / 2, cell.y, side, side)
        tile = centred(square, *fitted(shape, square).size)
        share = float(shares[channel])
        tip = (
            f"{walk.channel_name.capitalize()} {channel + 1} adds {exact(share)}. Click to open it."
        )
        hovered = gui.add(
            Control(f"share:{channel}", cell.copy(), partial(open_channel, channel), tip=tip)
        )
        canvas.image(tile, pictures[at])
        canvas.box(square_rect(tile, shape, patch), None, theme.MUTED, 0)
        is_open = channel == walk.channel
        if is_open or hovered:
            canvas.box(tile.inflate(4, 4), None, theme.ACCENT if is_open else theme.FAINT, 3, 2)
        label = Rect(cell.x + 1, square.bottom + 2, cell.w - 2, SHARE_CAPTION - 2)
        canvas.fill(label, tuple(colours[channel].tolist()))
        canvas.text(decimal(share), *label.center, size, bold=is_open, align="centre")


def _share_grid(area: Rect, count: int, columns: int) -> Grid:
    rows = -(-count // columns)
    caption = SHARE_CAPTION + (6 if area.h / rows > 48 else 2)
    return Grid(columns, area.w / columns, area.h / rows - caption, 0, caption)
