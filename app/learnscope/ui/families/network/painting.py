"""The picture behind a network diagram: its links and heat maps. Painted off the main loop."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from learnscope.base.arrays import Bytes, Flags, Floats
from learnscope.models.network import activations
from learnscope.models.network.model import NetworkModel
from learnscope.models.network.shape import SLOPE
from learnscope.ui import theme
from learnscope.ui.drawing.canvas import Canvas
from learnscope.ui.drawing.geometry import Rect
from learnscope.ui.families.network.answers import lone_output_colours, output_levels
from learnscope.ui.families.network.input_column import InputColumn
from learnscope.ui.families.network.layout import Block
from learnscope.ui.views.camera import Bounds, Camera
from learnscope.ui.views.projection import Projection
from learnscope.ui.views.shading import class_colours, signed_colours

MOST_LINKS = 420
TINT = 0.75
_STEEPEST = {activations.SIGMOID: 0.25, activations.TANH: 1.0}

Places = dict[int, int]
"""For each neuron of a layer that is shown, its place in the layer's block."""


class Painting(NamedTuple):
    blocks: tuple[Block, ...]
    names: tuple[str, ...]
    """Of all the network's inputs."""
    inputs: InputColumn
    places: list[Places]
    sheet: Canvas
    links: Floats
    """A row for each link drawn: layer, neuron, source, and x and y of both ends."""
    stuck: Flags
    """For each unit: whether it is dead or saturated."""


def heat_maps(
    model: NetworkModel, view: Projection, bounds: Bounds, layer: int, size: int, only: list[int]
) -> Bytes:
    """(neurons, size, size, 3): what each neuron of a layer outputs across the plot."""
    xs, ys = Camera(Rect(), *bounds).grid(size, 1 if view.is_curve else size)
    values = model.unit_values(view.inputs_at(xs, ys), model.shape.units(layer))
    is_output = layer == len(model.shape.layers) - 1
    if is_output and len(values) > 1 and not view.is_curve:
        labels = np.broadcast_to(np.arange(len(values))[:, None], values.shape)
        return class_colours(labels[only], TINT * values[only]).reshape(-1, size, size, 3)
    values = values[only]
    if is_output:
        values = output_levels(model, view, values)
    elif layer == 0 or model.shape.activation not in _STEEPEST:  # unbounded, so to its own scale
        largest = np.abs(values).max(axis=1, keepdims=True)
        values = values / np.maximum(largest, 1e-300 if layer else 1)
    if view.is_curve:  # a little graph, filled from zero
        heights = np.linspace(1, -1, size)[None, :, None]
        values = np.where(values[:, None, :] * heights >= heights**2, np.sign(heights), 0)
    colours = (
        lone_output_colours(model, values, TINT) if is_output else signed_colours(values, TINT)
    )
    return colours.reshape(-1, size, size, 3)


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
    model: NetworkModel, blocks: tuple[Block, ...], places: list[Places], silent: Flags
) -> Floats:
    """The strongest weights between each two layers, weakest first, with the weight last."""
    found = []
    shape = model.shape
    for layer in range(1, len(blocks)):
        before = blocks[layer - 1]
        block = blocks[layer]
        sources = np.array(list(places[layer - 1]))
        starts = before.ports[list(places[layer - 1].values())]
        weights = shape.matrix(model.weights, layer)[:, sources]
        weights[silent[shape.units(layer)]] = 0
        weights[:, silent[shape.units(layer - 1)][sources]] = 0
        gap = block.left - before.right
        most = max(int(min(MOST_LINKS / (len(blocks) - 1), 1.6 * gap)), 6)
        j, i = np.divmod(np.argsort(np.abs(weights), axis=None)[-most:], len(sources))
        ends = (before.right, starts[i], block.left, block.ports[j])
        found.append(
            np.column_stack(np.broadcast_arrays(layer, j, sources[i], *ends, weights[j, i]))
        )
    return np.concatenate(found)


def _draw_links(sheet: Canvas, links: Floats, tile: float) -> None:
    """A weight of 3 looks strong, unless all are far smaller, as they are on a wide table."""
    sizes = np.abs(links[:, -1])
    strength = np.tanh(sizes / np.clip(1.5 * sizes.max(), 0.3, 3))
    widths = np.clip(tile / 12, 1.2, 5) * (0.2 + 0.8 * strength**1.5) + 0.2
    faintest = 0.35 if len(links) < 100 else 0.12  # among many, the weak ones would be a fog
    opacities = np.where(strength > 0, np.minimum(faintest + 0.8 * strength, 0.85), 0)
    colours = np.where(links[:, -1:] >= 0, theme.POSITIVE, theme.NEGATIVE)
    sheet.links(links[:, 3:7], widths, colours.astype(np.uint8), opacities)


def paint(
    model: NetworkModel,
    view: Projection,
    bounds: Bounds,
    blocks: tuple[Block, ...],
    inputs: InputColumn,
    size: tuple[float, float],
    canvas: Canvas,
    rows: Floats,
    dropped: Flags,
    give_way: Callable[[], None],
) -> Painting:
    sheet = canvas.sheet(size)
    places = [inputs.places]
    places += [{at: at for at in range(count)} for count in model.shape.sizes[1:]]
    links = _links(model, blocks, places, dropped)
    give_way()
    _draw_links(sheet, links, blocks[1].tile)

    stuck = stuck_neurons(model, rows, give_way)
    for layer, block in enumerate(blocks):
        give_way()
        detail = min(max(sheet.px(block.tile), 2), 48 if model.cost < 3000 else 12)
        maps = heat_maps(model, view, bounds, layer, detail, list(places[layer]))
        first = model.shape.units(layer).start
        for (neuron, place), heat_map in zip(places[layer].items(), maps, strict=True):
            unit = first + neuron
            _draw_tile(sheet, block.rect(place), heat_map, dropped[unit], stuck[unit])
    return Painting(blocks, model.names, inputs, places, sheet, links, stuck)


def _draw_tile(sheet: Canvas, tile: Rect, heat_map: Bytes, dropped: bool, stuck: bool) -> None:
    if dropped:
        sheet.fill(tile, theme.OUTLINE)
    else:
        sheet.image(tile, heat_map, smooth=True)
    if tile.w > 16:
        sheet.box(tile.inflate(2, 2), None, theme.GREY, 3)
    elif tile.w > 6:
        sheet.box(tile.inflate(2, 2), None, theme.OUTLINE, 0)
    if stuck:
        sheet.icon("close", tile.center, theme.INK if tile.w > 16 else theme.MUTED, min(tile.w, 22))
