"""The picture behind a network diagram: its links and heat maps. Painted off the main loop."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from learnscope.base.arrays import Bytes, Flags, Floats
from learnscope.models.network import activations
from learnscope.models.network.model import NetworkModel
from learnscope.models.network.shape import SLOPE
from learnscope.ui import theme
from learnscope.ui.drawing.canvas import Canvas
from learnscope.ui.drawing.geometry import Rect
from learnscope.ui.families.network.answers import output_levels
from learnscope.ui.families.network.layout import Block
from learnscope.ui.views.camera import Bounds, Camera
from learnscope.ui.views.projection import Projection
from learnscope.ui.views.shading import class_colours, signed_colours

MOST_LINKS = 420
_STEEPEST = {activations.SIGMOID: 0.25, activations.TANH: 1.0}


class Painting(NamedTuple):
    blocks: tuple[Block, ...]
    sheet: Canvas
    links: Floats
    """A row for each link drawn: layer, neuron, source, and x and y of both ends."""
    stuck: Flags
    """For each unit: whether it is dead or saturated."""


def heat_maps(
    model: NetworkModel,
    view: Projection,
    bounds: Bounds,
    layer: int,
    size: int,
    only: slice = slice(None),
) -> Bytes:
    """(neurons, size, size, 3): what each neuron of a layer outputs across the plot."""
    xs, ys = Camera(Rect(), *bounds).grid(size, 1 if view.is_curve else size)
    values = model.unit_values(view.inputs_at(xs, ys), model.shape.units(layer))
    is_output = layer == len(model.shape.layers) - 1
    if is_output and len(values) > 1 and not view.is_curve:
        labels = np.broadcast_to(np.arange(len(values))[:, None], values.shape)
        return class_colours(labels[only], values[only]).reshape(-1, size, size, 3)
    values = values[only]
    if is_output:
        values = output_levels(model, view, values)
    elif (
        layer == 0 or model.shape.activation not in _STEEPEST
    ):  # unbounded, so shown to its own scale
        values = values / np.maximum(
            np.abs(values).max(axis=1, keepdims=True), 1e-300 if layer else 1
        )
    if view.is_curve:  # a little graph, filled from zero
        heights = np.linspace(1, -1, size)[None, :, None]
        values = np.where(values[:, None, :] * heights >= heights**2, np.sign(heights), 0)
    return signed_colours(values).reshape(-1, size, size, 3)


def stuck_neurons(model: NetworkModel, rows: Floats, give_way: Callable[[], None]) -> Flags:
    """Dead: a ReLU that no row switches on. Saturated: on its flat ends for 95% of rows."""
    shape = model.shape
    stuck = np.zeros(shape.units(-1).stop, np.bool_)
    steepest = _STEEPEST.get(shape.activation)
    if len(rows) and (steepest or shape.activation == activations.RELU):
        for layer in range(1, len(shape.layers) - 1):
            give_way()
            slopes = model.unit_values(rows, shape.units(layer), SLOPE)
            flat = (slopes < 0.01 * (steepest or 1)).mean(axis=1)
            stuck[shape.units(layer)] = flat >= (0.95 if steepest else 1)
    return stuck


def _links(
    model: NetworkModel, blocks: tuple[Block, ...], slots: tuple[int, ...], silent: Flags
) -> Floats:
    """The strongest weights between each two layers, weakest first, with the weight last."""
    found = []
    shape = model.shape
    for layer in range(1, len(blocks)):
        before = blocks[layer - 1]
        block = blocks[layer]
        sources = before.centres[list(slots)] if layer == 1 else before.centres
        weights = shape.matrix(model.weights, layer)[:, : len(sources)]
        weights = (
            weights
            * ~silent[shape.units(layer), None]
            * ~silent[shape.units(layer - 1)][: len(sources)]
        )
        most = max(int(min(MOST_LINKS / (len(blocks) - 1), 1.6 * (block.left - before.right))), 6)
        j, i = np.divmod(np.argsort(np.abs(weights), axis=None)[-most:], weights.shape[1])
        ends = np.broadcast_arrays(
            layer, j, i, before.right, sources[i, 1], block.left, block.centres[j, 1], weights[j, i]
        )
        found.append(np.column_stack(ends))
    return np.concatenate(found)


def paint(
    model: NetworkModel,
    view: Projection,
    bounds: Bounds,
    blocks: tuple[Block, ...],
    slots: tuple[int, ...],
    size: tuple[float, float],
    canvas: Canvas,
    rows: Floats,
    dropped: Flags,
    give_way: Callable[[], None],
) -> Painting:
    """`slots` is where in the first block each input goes."""
    sheet = canvas.sheet(size)
    links = _links(model, blocks, slots, dropped)
    strength = np.tanh(np.abs(links[:, -1]) / 3)
    widest = np.clip(blocks[1].tile / 26, 0.6, 1.6)
    colours = np.where(links[:, -1:] >= 0, theme.class_colour(1), theme.class_colour(0))
    widths = 0.4 + 2 * widest * strength**1.5
    opacities = np.where(strength > 0, np.minimum(0.15 + 1.2 * strength, 0.85), 0)
    give_way()
    sheet.links(links[:, 3:7], widths, colours.astype(np.uint8), opacities)

    stuck = stuck_neurons(model, rows, give_way)
    for layer, block in enumerate(blocks):
        give_way()
        side = max(sheet.px(block.tile), 2)
        detail = min(side, 48 if model.cost < 3000 else 12)
        maps = heat_maps(model, view, bounds, layer, detail, slice(len(block.centres)))
        places = slots if layer == 0 else range(len(block.centres))
        for neuron, place in enumerate(places):
            sheet.image(block.rect(place), maps[neuron], smooth=True)
        units = model.shape.units(layer)
        _mark(sheet, block, places, dropped[units], stuck[units])
    return Painting(blocks, sheet, links, stuck)


def _mark(
    canvas: Canvas, block: Block, places: Sequence[int], dropped: Flags, stuck: Flags
) -> None:
    edge = theme.INK if block.tile > 16 else theme.FAINT
    for place in places:
        canvas.box(block.rect(place).inflate(2, 2), None, edge, 3 if block.tile > 16 else 0)
    for place in np.flatnonzero(dropped).tolist():
        canvas.fill(block.rect(place), theme.OUTLINE)
    for place in np.flatnonzero(stuck).tolist():
        canvas.icon(
            "close",
            block.rect(place).center,
            theme.mix(edge, 0.7, theme.MUTED),
            min(block.tile, 22),
        )
