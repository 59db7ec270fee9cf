"""The six stages from a patch to a pooled pixel, each with its numbers."""

from collections.abc import Callable

import numpy as np

from learnscope.base.arrays import Bytes, Flags, Floats
from learnscope.models.network.activations import ACTIVATIONS, LEAK
from learnscope.ui import theme
from learnscope.ui.drawing.canvas import Canvas
from learnscope.ui.drawing.geometry import Rect
from learnscope.ui.families.convolution.walk.arithmetic import (
    POOL,
    Cell,
    Square,
    activated,
    window_behind,
)
from learnscope.ui.families.convolution.walk.inputs import input_colours
from learnscope.ui.families.convolution.walk.layout import CAPTION, Layout, Stage, has_shares
from learnscope.ui.families.convolution.walk.marks import draw_heading, outline
from learnscope.ui.families.convolution.walk.numbers import (
    decimal,
    draw_number_grid,
    spelling_for,
    tints,
    type_to_fit,
)
from learnscope.ui.families.convolution.walk.state import Walk
from learnscope.ui.layout import columns, cut_left, cut_right, cut_top
from learnscope.ui.views.camera import Camera
from learnscope.ui.views.images.tiles import cell_at, cell_rect, signed
from learnscope.ui.widgets.gui import Control, Gui
from learnscope.workbench.text.wording import exact, setting_value

_FORMULAS = {
    "sigmoid": "1 / (1 + exp(−z))",
    "tanh": "tanh(z)",
    "relu": "max(0, z)",
    "leaky-relu": f"max({LEAK} z, z)",
    "linear": "z",
    "step": "1 if z ≥ 0, else 0",
}


def draw_stages(gui: Gui, layout: Layout, walk: Walk, go_back: Callable[[Cell], None]) -> None:
    """`go_back` gets a cell of the patch, to open the sum that made it."""
    _draw_multiplication(gui, layout, walk, go_back)
    largest_sum = float(np.abs(walk.map.sums).max())
    largest_output = activated(walk.layer.activation, np.array([largest_sum]))[0]
    _draw_sum(gui, layout.sums, walk, largest_sum)
    _draw_activation(gui, layout.activation, walk, largest_sum, largest_output)
    _draw_pooling(gui, layout.pooling, walk, largest_output)
    for before, after in ((layout.sums, layout.activation), (layout.activation, layout.pooling)):
        middle = (before.picture.right + after.picture.left) / 2
        reach = min((after.picture.left - before.picture.right) / 2 - 3, 16)
        y = before.picture.centery
        gui.canvas.arrow((middle - reach, y), (middle + reach, y), theme.MUTED)


def _draw_multiplication(
    gui: Gui, layout: Layout, walk: Walk, go_back: Callable[[Cell], None]
) -> None:
    canvas = gui.canvas
    patch = walk.map.patch(walk.cell)[walk.channel]
    kernel = walk.map.kernel[walk.channel]
    products = walk.map.products(walk.cell)[walk.channel]
    largest_weight = np.abs(kernel).max()
    largest_product = largest_weight * np.abs(walk.layer.inputs[walk.channel]).max()
    channel = f"{walk.channel_name} {walk.channel + 1}"

    note = f"of {channel}" if has_shares(walk) else "grey level ÷ 255"
    draw_heading(canvas, layout.patch.heading, "Patch", note, number=1)
    grid = layout.patch.working
    spell = spelling_for(gui, grid.w / walk.layer.side)
    control = draw_number_grid(gui, "patch", grid, patch, input_colours(walk, patch), spell)
    if len(walk.layers) > 1:
        control.tip += ". Click to see how it was made."
        control.activate = lambda: go_back(cell_at(grid, patch.shape, gui.mouse))
    canvas.box(layout.patch.working.inflate(3, 3), None, theme.ACCENT, 2, 2)

    note = f"for {channel}" if has_shares(walk) else "its weights"
    draw_heading(canvas, layout.kernel.heading, "Kernel", note, number=2)
    draw_number_grid(
        gui, "weights", layout.kernel.working, kernel, tints(kernel, largest_weight), spell
    )

    draw_heading(canvas, layout.products.heading, "Products", number=3)
    line = layout.products.heading
    total = f"Σ {decimal(products.sum())}"
    size = 15 if line.w >= 180 else 11
    canvas.text(total, line.right, line.centery - 2, size, bold=True, align="right")
    colours = tints(products, largest_product)
    draw_number_grid(gui, "products", layout.products.working, products, colours, spell)

    for sign, before, after in (
        ("×", layout.patch.working, layout.kernel.working),
        ("=", layout.kernel.working, layout.products.working),
    ):
        gap = after.left - before.right
        canvas.text(sign, after.left - gap / 2, after.centery, min(gap, 28), align="centre")


def _draw_term(
    gui: Gui, id: str, cell: Rect, name: str, value: float, is_result: bool = False
) -> None:
    """A number under its name."""
    canvas = gui.canvas
    gui.add(Control(f"term:{id}", cell.copy(), tip=exact(value)))
    room = cell.copy()
    canvas.text(name, *cut_top(room, 16).center, 11, theme.MUTED, align="centre")
    size = type_to_fit(canvas, "−0.444", room.inflate(-8, 0))
    canvas.text(decimal(value), *room.center, size, bold=is_result, align="centre")


def _draw_map(canvas: Canvas, rect: Rect, colours: Bytes, filled: Flags, name: str) -> None:
    colours[~filled] = theme.CARD
    canvas.image(rect, colours)
    canvas.box(rect.inflate(2, 2), None, theme.OUTLINE, 0)
    rows, across = filled.shape
    y = rect.bottom + CAPTION / 2 + 3
    canvas.text(f"{name}, {across}×{rows}", rect.centerx, y, 12, theme.MUTED, align="centre")


def _draw_sum(gui: Gui, stage: Stage, walk: Walk, largest: float) -> None:
    canvas = gui.canvas
    sums = walk.map.sums
    row, column = walk.cell
    place = f"row {row + 1}, column {column + 1}"
    if stage.heading.w < 150:
        place = f"at ({row + 1}, {column + 1})"
    draw_heading(canvas, stage.heading, "Sum", place, number=4)
    cells = columns(stage.working, 3, 0.06 * stage.working.w)
    total = float(walk.map.shares(walk.cell).sum())
    name = "Σ shares" if has_shares(walk) else "Σ products"
    _draw_term(gui, "total", cells[0], name, total)
    _draw_term(gui, "bias", cells[1], "bias", walk.map.bias)
    _draw_term(gui, "sum", cells[2], "sum z", float(sums[walk.cell]), is_result=True)
    for sign, before, after in zip("+=", cells, cells[1:], strict=False):
        size = max(min(after.left - before.right + 2, 20), 11)
        x = (before.right + after.left) / 2
        canvas.text(sign, x, after.centery + 8, size, theme.MUTED, align="centre")
    _draw_map(canvas, stage.picture, signed(sums, largest), walk.filled, "sums")
    outline(canvas, stage.picture, sums.shape, Square(*walk.cell))


def _draw_activation(
    gui: Gui, stage: Stage, walk: Walk, largest_sum: float, largest_output: float
) -> None:
    canvas = gui.canvas
    name = ACTIVATIONS[walk.layer.activation]
    title = setting_value("model.activation", name)
    draw_heading(canvas, stage.heading, title, _FORMULAS[name], number=5)
    before, graph, after = columns(stage.working, 3, 0.06 * stage.working.w)
    z = float(walk.map.sums[walk.cell])
    output = float(walk.map.outputs[walk.cell])
    _draw_term(gui, "z", before, "z", z)
    _draw_term(gui, "output", after, "output", output, is_result=True)
    _draw_graph(canvas, graph.inflate(0, -6), walk.layer.activation, largest_sum or 1, (z, output))
    colours = signed(walk.map.outputs, largest_output)
    _draw_map(canvas, stage.picture, colours, walk.filled, "feature map")
    if place := walk.map.pooled_cell(walk.cell):
        outline(canvas, stage.picture, walk.filled.shape, window_behind(Square(*place)), theme.INK)
    outline(canvas, stage.picture, walk.filled.shape, Square(*walk.cell))


def _draw_graph(
    canvas: Canvas, rect: Rect, activation: int, reach: float, point: tuple[float, float]
) -> None:
    """A sign for the function, with a dot where this sum meets it."""
    sums = np.linspace(-reach, reach, 41)
    outputs = activated(activation, sums)
    camera = Camera(rect, -reach, min(outputs[0], 0), reach, outputs[-1])
    x, y = camera.to_screen(0.0, 0.0)
    canvas.rule(rect.x, y, rect.w, theme.FAINT)
    canvas.rule(x, rect.y, rect.h, theme.FAINT, upright=True)
    canvas.curve(np.column_stack(camera.to_screen(sums, outputs)), theme.INK, 2)
    canvas.disc(camera.to_screen(*point), 5, theme.ACCENT, theme.CARD, 1)


def _in_windows(values: Floats | Flags, pooled_shape: tuple[int, ...]) -> Floats | Flags:
    """As (rows, columns, POOL, POOL)."""
    rows, across = pooled_shape
    return values[: rows * POOL, : across * POOL].reshape(rows, POOL, across, POOL).swapaxes(1, 2)


def _draw_pooling(gui: Gui, stage: Stage, walk: Walk, largest: float) -> None:
    canvas = gui.canvas
    pooled = walk.map.pooled
    draw_heading(canvas, stage.heading, "Pool", "keep the largest", number=6)
    seen = _in_windows(walk.filled, pooled.shape)
    complete = np.asarray(seen.all(axis=(2, 3)))
    _draw_map(canvas, stage.picture, signed(pooled, largest), complete, "pooled")
    room = stage.working.copy()
    place = walk.map.pooled_cell(walk.cell)
    if place is None:
        canvas.prose(room, "An odd last row or column is left out.", 12, theme.MUTED)
        return
    outline(canvas, stage.picture, pooled.shape, Square(*place), theme.INK)
    result = cut_right(room, 0.3 * room.w)
    grid = cut_left(room, 0.82 * room.w)
    rivals = np.where(seen[place], _in_windows(walk.map.outputs, pooled.shape)[place], np.nan)
    draw_number_grid(gui, "window", grid, rivals, tints(rivals, largest), decimal)
    canvas.box(grid.inflate(3, 3), None, theme.INK, 2, 1)
    window = window_behind(Square(*place))
    here = (walk.cell[0] - window.top, walk.cell[1] - window.left)
    canvas.box(cell_rect(grid, rivals.shape, here), None, theme.ACCENT, 2, 2)
    if complete[place]:
        _draw_term(gui, "largest", result, "largest", float(pooled[place]), is_result=True)
    else:
        canvas.text("?", *result.center, 16, theme.MUTED, align="centre")
