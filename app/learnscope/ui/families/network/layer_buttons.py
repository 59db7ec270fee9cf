"""The + and − above a diagram, which add and remove layers and neurons."""

from collections.abc import Callable
from functools import partial
from itertools import pairwise

from learnscope.base.words import counted
from learnscope.models.network.settings import MAX_LAYERS, MAX_NEURONS
from learnscope.ui import theme
from learnscope.ui.drawing.geometry import Rect
from learnscope.ui.families.network.layout import Block
from learnscope.ui.layout import columns
from learnscope.ui.widgets.field import number_field
from learnscope.ui.widgets.gui import Control, Gui
from learnscope.workbench.context import Context

HEIGHT = 24
COUNTER_WIDTH = 150
Sizes = tuple[int, ...]


def _stepper(
    gui: Gui,
    id: str,
    x: float,
    y: float,
    sign: str,
    on_click: Callable[[], object] | None,
    tip: str,
) -> None:
    hovered = gui.add(Control(id, Rect(x - 9, y - 9, 18, 18), on_click, tip=tip)) and on_click
    gui.canvas.disc((x, y), 8, theme.mix(theme.ACCENT, 0.25) if hovered else theme.WELL)
    gui.canvas.text(sign, x, y - 1, 13, theme.INK if on_click else theme.FAINT, align="centre")


def _reshape(context: Context, change: Callable[[Sizes], Sizes]) -> None:
    context.commands.adjust(
        "model.hidden", lambda experiment: list(change(experiment.values.get("model.hidden", ())))
    )


def _resize(context: Context, layer: int, to: Callable[[int], float]) -> None:
    def change(hidden: Sizes) -> Sizes:
        sizes = list(hidden)
        if layer < len(sizes):
            sizes[layer] = min(max(round(to(sizes[layer])), 1), MAX_NEURONS)
        return tuple(sizes)

    _reshape(context, change)


def _with_another_layer(hidden: Sizes) -> Sizes:
    return (*hidden, hidden[-1] if hidden else 4)[:MAX_LAYERS]


def draw_layer_counter(gui: Gui, context: Context, line: Rect, count: int) -> None:
    fewer = partial(_reshape, context, lambda hidden: hidden[:-1]) if count else None
    more = partial(_reshape, context, _with_another_layer) if count < MAX_LAYERS else None
    y = line.centery
    _stepper(gui, "layers:fewer", line.x + 10, y, "−", fewer, "Remove the last hidden layer.")
    gui.canvas.text(counted(count, "hidden layer"), line.centerx, y, align="centre")
    _stepper(gui, "layers:more", line.right - 10, y, "+", more, "Add a hidden layer.")


def draw_layer_sizes(
    gui: Gui, context: Context, line: Rect, blocks: tuple[Block, ...], hidden: Sizes
) -> None:
    """Each above its layer, if there is room; else they share the line equally."""
    canvas = gui.canvas
    xs = [line.x + (block.left + block.right) / 2 for block in blocks]
    spacing = min(after - before for before, after in pairwise(xs))
    if spacing < 24:
        for layer, cell in enumerate(columns(line, len(hidden), 2)):
            _size_field(gui, context, cell, layer, hidden[layer], boxed=True)
        return
    if spacing > 44:
        canvas.text("inputs", xs[0], line.centery, 12, theme.MUTED, align="centre")
        x = min(xs[-1], line.right - 16)
        canvas.text("output", x, line.centery, 12, theme.MUTED, align="centre")
    has_steppers = spacing > 72
    width = min(spacing - 2, 32)
    for layer, size in enumerate(hidden):
        x = xs[layer + 1]
        fewer = partial(_resize, context, layer, lambda n: n - 1) if size > 1 else None
        more = partial(_resize, context, layer, lambda n: n + 1) if size < MAX_NEURONS else None
        y = line.centery
        if has_steppers:
            _stepper(gui, f"neurons:{layer}:fewer", x - 26, y, "−", fewer, "One neuron fewer.")
        field = Rect(x - width / 2, line.y, width, line.h)
        _size_field(gui, context, field, layer, size, boxed=not has_steppers)
        if has_steppers:
            _stepper(gui, f"neurons:{layer}:more", x + 26, y, "+", more, "One neuron more.")


def _size_field(
    gui: Gui, context: Context, rect: Rect, layer: int, size: int, *, boxed: bool
) -> None:
    number_field(
        gui,
        f"neurons:{layer}",
        rect.inflate(0, -2),
        str(size),
        lambda typed: _resize(context, layer, lambda _: typed),
        boxed=boxed,
        size=13 if rect.w > 30 else 11,
        align="centre",
        tip=f"Hidden layer {layer + 1}. Type a size, up to {MAX_NEURONS}.",
    )
