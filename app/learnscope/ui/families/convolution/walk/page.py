"""The Convolution tab as a whole, and the links between its layers."""

from functools import partial

import numpy as np

from learnscope.models.network.images.model import ImageModel
from learnscope.ui import theme
from learnscope.ui.drawing.geometry import Rect
from learnscope.ui.families.convolution.walk import toolbar
from learnscope.ui.families.convolution.walk.arithmetic import (
    Cell,
    Convolution,
    Square,
    activated,
    convolutions_in,
)
from learnscope.ui.families.convolution.walk.inputs import (
    draw_image_heading,
    draw_input_image,
    draw_shares,
    draw_source,
)
from learnscope.ui.families.convolution.walk.layout import Layout, has_shares, lay_out
from learnscope.ui.families.convolution.walk.stages import draw_stages
from learnscope.ui.families.convolution.walk.state import Choice, Walk, WalkState
from learnscope.ui.families.convolution.walk.steering import steer
from learnscope.ui.layout import centred, cut_bottom, cut_left, cut_right, cut_top
from learnscope.ui.views.images.pad import draw_surface
from learnscope.ui.widgets.buttons import Look, button, icon_button
from learnscope.ui.widgets.gui import Gui
from learnscope.workbench.context import Context
from learnscope.workbench.images.focus import Chosen
from learnscope.workbench.playback.frame import Side

FIRST_CONVOLUTION = (16,)
NOTE_GAP = 6
SECONDS_BETWEEN_MODELS = 0.25
"""While it trains. Any faster, and the numbers could not be read."""

_MEANING = "Ink on a teal weight adds to the sum, and ink on a brown one takes away."
_SHARING = "Every patch meets the same weights, so the map shows where the image looks like them."
_STEERING = (
    "Point or drag to move the kernel, or click and use the arrow keys. Numbers are rounded."
)


def draw_convolution(gui: Gui, context: Context, area: Rect, side: Side) -> None:
    model = side.model
    assert isinstance(model, ImageModel)
    if len(model.shape.grids) == 1:
        _offer_a_convolution(gui, context, area)
        return
    found = _latest(context, side, model)
    if found is None:
        return
    chosen, layers = found
    state = context.state(WalkState)
    if state.sliding:
        state.slide(layers)
        gui.redraw_in(1 / 60)
    walk = state.walk(layers)
    toolbar.draw_toolbar(gui, cut_top(area, toolbar.HEIGHT, 10), state, walk, len(layers))
    layout = lay_out(area, walk)
    walk = steer(gui, state, walk, layout)

    draw_image_heading(gui.canvas, layout, walk)
    if state.drawing:
        draw_surface(gui, context.display.image_focus, layout.image)
    else:
        draw_input_image(gui.canvas, layout, walk, chosen.pixels)
    if has_shares(walk) or not state.drawing:
        draw_source(gui.canvas, layout, walk)
    _draw_chooser(gui, context, layout.chooser, state, chosen)
    _draw_below(gui, layout, state, walk)
    draw_stages(gui, layout, walk, partial(_go_back, state, walk))


def _latest(
    context: Context, side: Side, model: ImageModel
) -> tuple[Chosen, list[Convolution]] | None:
    background = context.background
    chosen = context.display.image_focus.chosen(side)
    sizes = model.shape.grids.tolist()
    seconds = SECONDS_BETWEEN_MODELS if context.player.playing else 0
    key = background.paced("walk", side.version, seconds), chosen.key, sizes

    def look_inside() -> tuple[object, Chosen, list[Convolution]]:
        activated(model.shape.activation, np.zeros(1))  # so that no frame waits for it to compile
        return sizes, chosen, convolutions_in(model, model.unit_values(chosen.pixels))

    found = background.latest("walk", key, look_inside)
    # Those of a network with other layers would cut the user's choices down to fit.
    return found[1:] if found and found[0] == sizes else None


def _offer_a_convolution(gui: Gui, context: Context, area: Rect) -> None:
    words = "This network has no convolution: each of its first neurons sees the whole image."
    room = centred(area, 320, 100)
    bottom = gui.canvas.paragraph(words, room.centerx, room.y, room.w, 14, align="centre")
    add = partial(context.commands.change, {"model.convolutions": FIRST_CONVOLUTION})
    rect = Rect(room.centerx - 90, bottom + 12, 180, theme.ROW)
    button(gui, "model.convolutions:add", rect, "Restart with one", add, look="primary")


def _draw_chooser(gui: Gui, context: Context, line: Rect, state: WalkState, chosen: Chosen) -> None:
    focus = context.display.image_focus
    if gui.solo:
        gui.canvas.text(chosen.name, *line.center, 12, align="centre")
        return

    def toggle_pad() -> None:
        state.drawing = not state.drawing
        focus.on_drawing = bool(focus.strokes)

    def move(by: int) -> None:
        state.drawing = False
        focus.move(by)

    label = "Done" if state.drawing else "Draw"
    look: Look = "primary" if state.drawing else "outline"
    button(gui, "image:draw", cut_right(line, 46, 2), label, toggle_pad, look=look)
    if state.drawing:
        button(gui, "clear", cut_right(line, 46, 2).move(-2, 0), "Clear", focus.clear)
        return
    icon_button(
        gui, "image:back", cut_left(line, 20), "left", partial(move, -1), "The image before"
    )
    icon_button(gui, "image:next", cut_right(line, 20), "right", partial(move, 1), "The next image")
    name = chosen.name
    if gui.canvas.measure(name, 12) > line.w:
        name = chosen.short_name
    gui.canvas.text(name, *line.center, 12, align="centre")


def _draw_below(gui: Gui, layout: Layout, state: WalkState, walk: Walk) -> None:
    area = layout.below.copy()
    if len(walk.layers) > 1 and not gui.solo:
        label = f"How map {walk.channel + 1} was made"
        products = np.abs(walk.map.products(walk.cell)[walk.channel])
        largest = divmod(int(products.argmax()), walk.layer.side)
        tip = "Go back one layer, to the pixel of this patch that gave the largest product."
        go_back = partial(_go_back, state, walk, largest)
        button(gui, "layer:back", cut_bottom(area, 26, 4), label, go_back, tip=tip)
    if has_shares(walk):
        draw_shares(gui, area, walk, partial(setattr, state.choice, "channel"))
    else:
        _draw_notes(gui, area)


def _draw_notes(gui: Gui, area: Rect) -> None:
    """In the largest type that fits. The second is the first to go."""
    canvas = gui.canvas
    last = "Numbers are rounded." if gui.solo else _STEERING
    notes = [_MEANING, _SHARING, last]

    def fits(size: int) -> bool:
        height = sum(canvas.paragraph_height(words, area.w, size) for words in notes)
        return height + NOTE_GAP * len(notes) <= area.h

    if not fits(12):
        notes.remove(_SHARING)
    size = next((size for size in (15, 13, 12) if fits(size)), 11)
    for words in notes:
        canvas.prose(area, words, size, theme.MUTED if words is last else theme.INK, NOTE_GAP)


def _go_back(state: WalkState, walk: Walk, in_patch: Cell) -> None:
    """To the sum, in the layer before, that won this input's pooling."""
    patch = walk.layer.patch_behind(Square(*walk.cell))
    _, rows, columns = walk.layer.inputs.shape
    row = min(max(patch.top + in_patch[0], 0), rows - 1)  # padding was made by nothing
    column = min(max(patch.left + in_patch[1], 0), columns - 1)
    state.choices[state.layer] = Choice(walk.kernel, walk.cell, walk.channel)  # for the way back
    winner = walk.layers[-2].winner(walk.channel, (row, column))
    state.open(len(walk.layers) - 2, Choice(walk.channel, winner))
