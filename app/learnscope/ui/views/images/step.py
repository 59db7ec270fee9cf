"""The last step of a learner on images."""

from collections.abc import Sequence

import numpy as np
from pygame import FRect

from learnscope.base.words import counted
from learnscope.models.explanation import trace_row
from learnscope.models.linear.records import LinearStep
from learnscope.models.network.images.step import ImageStep
from learnscope.models.network.shape import layer_names
from learnscope.ui import theme
from learnscope.ui.layout import columns, cut_left, cut_top
from learnscope.ui.views.images.tiles import Grid, draw_image, fitted, inked
from learnscope.ui.views.images.weights import output_names
from learnscope.ui.widgets.gui import Control, Gui
from learnscope.ui.widgets.scroll import scrolling
from learnscope.workbench.playback.frame import Side
from learnscope.workbench.text.wording import brief, exact, fixed, percent, setting_value

Cell = str | float


def draw_image_step(gui: Gui, area: FRect, side: Side) -> None:
    step = side.explanation
    with scrolling(gui, "image step", area) as content:
        if step is None:
            _say(gui, content, "No step has been taken yet. Press → to take one.")
        elif isinstance(step, ImageStep):
            _draw_batch(gui, content, side, step)
        elif isinstance(step, LinearStep):
            _draw_sample(gui, content, side, step)
        else:
            facts = [(name.replace("_", " "), value) for name, value in trace_row(step).items()]
            rows = [[name, v if isinstance(v, float) else str(v)] for name, v in facts if v != ""]
            content.w = min(content.w, 320)
            _draw_table(gui, content, ("", "this step"), rows)


def _say(gui: Gui, area: FRect, words: str) -> None:
    gui.canvas.prose(area, words, 12, theme.MUTED, gap=6)


def _draw_table(
    gui: Gui, area: FRect, headings: Sequence[str], rows: Sequence[Sequence[Cell]]
) -> None:
    """Numbers are rounded, and show every digit when pointed at."""
    canvas = gui.canvas
    for at, row in enumerate([headings, *rows]):
        line = cut_top(area, 21)
        if not line.colliderect(canvas.visible):
            continue
        canvas.rule(line.x, line.bottom, line.w)
        for column, (cell, value) in enumerate(zip(columns(line, len(row)), row, strict=True)):
            if not isinstance(value, str):
                gui.add(Control(f"number:{at}:{column}", cell.copy(), tip=exact(float(value))))
            canvas.text(
                value if isinstance(value, str) else fixed(value, 5 if cell.w > 66 else 4),
                cell.right if column else cell.x,
                cell.centery,
                12 if at else 11,
                theme.INK if at else theme.MUTED,
                align="right" if column else "left",
                room=cell.w - 2,
                steady=not isinstance(value, str),
            )


def _draw_batch(gui: Gui, area: FRect, side: Side, step: ImageStep) -> None:
    canvas = gui.canvas
    shape = step.shape.grids[0].tolist()
    count = min(len(step.images), 10)
    some = (
        f"{count} of the {step.batch_size:,} images"
        if count < step.batch_size
        else counted(count, "image")
    )
    _say(
        gui,
        area,
        f"{some} of step {step.step:,} as the network got them, "
        "and its output for the right class.",
    )
    grid = Grid.fitting(count, shape, (area.w, 56), gap=5)
    strip = cut_top(area, grid.tile(count - 1).bottom + 18, 8)
    for at in range(count):
        tile = grid.tile(at, strip.topleft)
        label = int(step.labels[at]) % len(side.classes)
        draw_image(canvas, tile, inked(step.images[at].reshape(shape[:2])))
        canvas.text(side.classes[label], tile.x + 2, tile.y + 7, 10, theme.MUTED)
        colour = theme.RIGHT if step.outputs[at].argmax() == label else theme.WRONG
        share = percent(float(step.outputs[at, label]))
        canvas.text(share, tile.centerx, tile.bottom + 9, 10, colour, align="centre", steady=True)
    rule = "change = −rate × gradient"
    if step.optimiser != "sgd":
        name = setting_value("training.optimizer", step.optimiser)
        rule = f"{name} makes the change from this and earlier gradients"
    _say(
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
    _draw_table(gui, area, ("layer", "from → to", "weight", "gradient", "change", "new"), rows)


def _draw_sample(gui: Gui, area: FRect, side: Side, step: LinearStep) -> None:
    prepared = side.start.prepared
    pixels = np.rint(step.inputs * prepared.encoder.spread).astype(np.uint8)
    pixels = pixels.reshape(prepared.dataset.image or (1, -1))
    _say(
        gui,
        area,
        f"Step {step.step:,} saw this {step.classes[step.label]}. Each output with an error adds "
        f"error × rate {brief(step.rate)} × "
        f"{'slope × ' * (step.activation != 'sign')}the image to its weights. "
        "A shows every pixel's part.",
    )
    draw_image(gui.canvas, fitted(pixels.shape, cut_left(area, 84, 16)), inked(pixels))
    numbers = zip(
        output_names(side, len(step.sums)),
        step.sums,
        step.outputs,
        step.targets,
        step.errors,
        strict=True,
    )
    rows: list[list[Cell]] = [[name, total, *map(brief, rest)] for name, total, *rest in numbers]
    _draw_table(gui, area, ("class", "sum", "output", "target", "error"), rows)
