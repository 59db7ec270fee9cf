"""A linear learner in the Digits scene: a picture of weights for each class."""

from collections.abc import Callable, Sequence

import numpy as np

from learnscope.models.linear.records import LinearModel, LinearStep
from learnscope.ui.drawing.canvas import Canvas
from learnscope.ui.drawing.geometry import Rect
from learnscope.ui.family import ImageViews, Panel
from learnscope.ui.layout import cut_left
from learnscope.ui.views.images.gallery import Gallery, paint_gallery
from learnscope.ui.views.images.table import Cell, draw_numbers, say
from learnscope.ui.views.images.tiles import fitted, inked
from learnscope.ui.widgets.gui import Gui
from learnscope.workbench.images.focus import Chosen
from learnscope.workbench.playback.frame import Side
from learnscope.workbench.text.wording import brief, fixed

MOST_SUMS = 10
_PANEL = Panel(
    sections={
        "LEARNER": ("model.kind", "model.activation"),
        "LEARNING": ("training.learning_rate",),
    },
    more=(
        "model.init",
        "training.schedule",
        "training.period",
        "training.update",
        "training.order",
    ),
    compact=True,
)


def output_names(side: Side, outputs: int) -> Sequence[str]:
    """With two classes, a linear learner has one output, for the later."""
    return side.classes[-outputs:]


def _gallery(side: Side) -> Gallery:
    model = side.model
    assert isinstance(model, LinearModel)
    shape = side.start.prepared.dataset.image or (1, -1)
    words = (
        "Each class has a weight for each pixel. Ink on teal speaks for it, and on brown against."
    )
    names = output_names(side, len(model.weights))
    return Gallery(words, model.weights[:, :-1].reshape(-1, *shape), names)


def _paint_products(
    sheet: Canvas, side: Side, chosen: Chosen, give_way: Callable[[], None]
) -> None:
    model = side.model
    assert isinstance(model, LinearModel)
    inputs = side.start.prepared.encoder.encode(chosen.pixels.reshape(1, -1))
    products = (model.weights[:, :-1] * inputs).reshape(-1, *chosen.pixels.shape)
    sums = model.scores(inputs)[0, -len(products) :]
    names = output_names(side, len(products))
    shown = np.sort(np.argsort(-sums, kind="stable")[:MOST_SUMS])
    captions = [f"{names[at]}: {fixed(sums[at], 2)}" for at in shown]
    words = "Each pixel times its weight, and their sum with the bias. The largest sum wins."
    if len(shown) < len(sums):
        words += f" These are the {len(shown)} largest."
    gallery = Gallery(words, products[shown], captions)
    paint_gallery(sheet, sheet.rect.copy(), gallery, float(np.abs(products).max()))


def _draw_sample(gui: Gui, area: Rect, side: Side) -> None:
    step = side.explanation
    assert isinstance(step, LinearStep)
    slope = "" if step.activation == "sign" else "slope × "
    prepared = side.start.prepared
    pixels = np.rint(step.inputs * prepared.encoder.spread).astype(np.uint8)
    pixels = pixels.reshape(prepared.dataset.image or (1, -1))
    say(
        gui,
        area,
        f"Step {step.step:,} saw this {step.classes[step.label]}. Each output with an error adds "
        f"error × rate {brief(step.rate)} × "
        f"{slope}the image to its weights. "
        "All digits has every pixel's part.",
    )
    gui.canvas.image(
        fitted(pixels.shape, cut_left(area, min(max(0.22 * area.w, 72), 220), 16)), inked(pixels)
    )
    numbers = zip(
        output_names(side, len(step.sums)),
        step.sums,
        step.outputs,
        step.targets,
        step.errors,
        strict=True,
    )
    rows: list[list[Cell]] = [[name, total, *map(brief, rest)] for name, total, *rest in numbers]
    draw_numbers(gui, area, ("class", "sum", "output", "target", "error"), rows)


IMAGES = ImageViews(panel=_PANEL, inside=_paint_products, weights=_gallery, step=_draw_sample)
