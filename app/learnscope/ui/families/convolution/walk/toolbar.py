"""Sliding, and choosing the layer and the kernel."""

from functools import partial

import numpy as np

from learnscope.ui import theme
from learnscope.ui.drawing.geometry import Rect
from learnscope.ui.families.convolution.walk.state import SPEEDS, Walk, WalkState
from learnscope.ui.layout import cut_left
from learnscope.ui.views.images.tiles import signed
from learnscope.ui.widgets.buttons import button, icon_button, segmented
from learnscope.ui.widgets.gui import Control, Gui

HEIGHT = 28


def draw_toolbar(gui: Gui, line: Rect, state: WalkState, walk: Walk, layers: int) -> None:
    if gui.solo:  # a picture has no use for buttons
        title = f"conv {len(walk.layers)}, kernel {walk.kernel + 1} of {len(walk.layer.kernels)}"
        gui.canvas.text(title, line.x, line.centery, 17, bold=True)
        return
    label = "Pause" if state.sliding else "Slide"
    tip = "Slide the kernel over every patch in turn. Or drag it, or click and use the arrow keys."
    button(gui, "slide", cut_left(line, 56, 4), label, state.toggle_slide, look="primary", tip=tip)
    faster = SPEEDS[(SPEEDS.index(state.speed) + 1) % len(SPEEDS)]
    change_speed = partial(setattr, state, "speed", faster)
    tip = "How fast it slides."
    button(gui, "slide:speed", cut_left(line, 38, 4), f"{state.speed}×", change_speed, tip=tip)
    label = "Empty" if state.visited is None else "Fill"
    tip = "Empty the maps, to fill them in yourself by dragging the kernel; or fill them at once."
    button(gui, "slide:fill", cut_left(line, 54, 14), label, state.toggle_map, tip=tip)
    if layers > 1:
        names = {at: f"conv {at + 1}" for at in range(layers)}
        segmented(gui, "layer", cut_left(line, 56 * layers, 14), names, state.layer, state.open)
    _draw_kernels(gui, line, state, walk)


def _draw_kernels(gui: Gui, line: Rect, state: WalkState, walk: Walk) -> None:
    """As many as fit, a page at a time. Each shows its weights for the open channel."""
    canvas = gui.canvas
    kernels = walk.layer.kernels[:, walk.channel]
    count = len(kernels)

    def choose(kernel: int) -> None:
        state.choice.kernel = kernel % count

    label = cut_left(line, canvas.measure(f"Kernel {count}", 13, bold=True, steady=True))
    canvas.text(f"Kernel {walk.kernel + 1}", label.x, label.centery, 13, bold=True, steady=True)
    before = partial(choose, walk.kernel - 1)
    after = partial(choose, walk.kernel + 1)
    icon_button(gui, "kernel:back", cut_left(line, 22), "left", before, "The kernel before")
    icon_button(gui, "kernel:next", cut_left(line, 22, 2), "right", after, "The next kernel")
    fit = int(line.w // HEIGHT)
    if fit == 0:
        return
    first = min(walk.kernel // fit * fit, max(count - fit, 0))
    shown = kernels[first : first + fit]
    pitch = min(line.w / len(shown), HEIGHT + 12)
    pictures = signed(shown, np.abs(shown).max(axis=(1, 2), keepdims=True))
    for kernel, picture in enumerate(pictures, first):
        cell = cut_left(line, pitch)
        tile = cell.inflate(HEIGHT - 3 - pitch, -3)
        tip = f"Kernel {kernel + 1} of {count}"
        control = Control(
            f"kernel:{kernel}", cell, partial(choose, kernel), tip=tip, tab_stop=False
        )
        hovered = gui.add(control)
        canvas.image(tile, picture)
        if kernel == walk.kernel or hovered:
            colour = theme.ACCENT if kernel == walk.kernel else theme.FAINT
            canvas.box(tile.inflate(6, 6), None, colour, 4, 2)
