"""The last batch of a network on images, and the steepest weight in each layer."""

from learnscope.base.words import counted
from learnscope.models.network.images.explanation import ImageStep
from learnscope.models.network.shape import layer_names
from learnscope.ui import theme
from learnscope.ui.drawing.geometry import Rect
from learnscope.ui.layout import cut_top
from learnscope.ui.views.images.table import Cell, draw_numbers, say
from learnscope.ui.views.images.tiles import Grid, inked
from learnscope.ui.widgets.gui import Gui
from learnscope.workbench.playback.frame import Side
from learnscope.workbench.text.wording import brief, percent, setting_value


def draw_batch(gui: Gui, area: Rect, side: Side) -> None:
    step = side.explanation
    assert isinstance(step, ImageStep)
    canvas = gui.canvas
    shape = step.shape.grids[0].tolist()
    count = min(len(step.images), 10)
    some = (
        f"{count} of the {step.batch_size:,} images"
        if count < step.batch_size
        else counted(count, "image")
    )
    say(
        gui,
        area,
        f"{some} of step {step.step:,} as the network got them, "
        "and its output for the right class. A cross marks a wrong guess.",
    )
    grid = Grid.fitting(count, shape, (area.w, max(area.w / 10, 56)), gap=5)
    strip = cut_top(area, grid.tile(count - 1).bottom + 18, 8)
    for at in range(count):
        tile = grid.tile(at, strip.topleft)
        label = int(step.labels[at]) % len(side.classes)
        canvas.image(tile, inked(step.images[at].reshape(shape[:2])))
        canvas.text(side.classes[label], tile.x + 2, tile.y + 8, 11, theme.MUTED)
        colour = theme.RIGHT
        if step.outputs[at].argmax() != label:
            colour = theme.WRONG
            canvas.icon("close", (tile.right - 7, tile.y + 7), colour, 13)
        share = percent(float(step.outputs[at, label]))
        canvas.text(share, tile.centerx, tile.bottom + 9, 11, colour, align="centre")
    rule = "change = −rate × gradient"
    if step.optimiser != "sgd":
        name = setting_value("training.optimizer", step.optimiser)
        rule = f"{name} makes the change from this and earlier gradients"
    say(
        gui,
        area,
        f"All {step.shape.weight_count:,} weights then moved, "
        f"at a rate of {brief(step.rate)}: {rule}. "
        "Here is the steepest in each layer. Numbers are rounded; point at one for every digit.",
    )
    rows: list[list[Cell]] = [
        [
            name,
            f"{w.input + 1:.0f} → {w.neuron + 1:.0f}",
            w.before,
            w.gradient,
            w.after - w.before,
            w.after,
        ]
        for name, w in zip(layer_names(step.shape), step.layers, strict=True)
    ]
    draw_numbers(gui, area, ("layer", "from → to", "weight", "gradient", "change", "new"), rows)
