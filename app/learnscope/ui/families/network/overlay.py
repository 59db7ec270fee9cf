"""What is drawn over a network diagram's picture, and what the mouse and keys pick on it."""

from dataclasses import dataclass

import numpy as np

from learnscope.base.arrays import Floats
from learnscope.models.network.model import NetworkModel
from learnscope.ui import theme
from learnscope.ui.drawing.canvas import Canvas
from learnscope.ui.drawing.geometry import Point, Rect
from learnscope.ui.events import ARROWS
from learnscope.ui.families.network.answers import state_of
from learnscope.ui.families.network.inspection import Inspection
from learnscope.ui.families.network.naming import neuron_name, stuck_word
from learnscope.ui.families.network.painting import Painting, heat_maps
from learnscope.ui.families.network.walk import Walk, box_for, draw_layer
from learnscope.ui.views.camera import Bounds
from learnscope.ui.views.projection import Projection
from learnscope.ui.widgets.gui import Gui
from learnscope.workbench.context import Context
from learnscope.workbench.text.wording import class_name, fixed

ENLARGED = 180


@dataclass
class Overlay:
    gui: Gui
    context: Context
    area: Rect
    model: NetworkModel
    painting: Painting
    walk: Walk | None

    def rect(self, layer: int, neuron: int) -> Rect:
        blocks = self.painting.blocks
        place = self.painting.places[layer][neuron]
        tile = blocks[layer].rect(place).move(*self.area.topleft)
        if self.walk:
            spacing = (blocks[-1].right - blocks[0].left) / len(blocks)
            return box_for(blocks[layer], tile, spacing, layer, len(blocks))
        return tile

    def neuron_at(self, point: Point) -> tuple[int, int] | None:
        for layer, block in enumerate(self.painting.blocks):
            places = self.painting.places[layer]
            centres = block.centres[list(places.values())] + self.area.topleft
            nearest = list(places)[np.abs(centres - point).sum(axis=1).argmin()]
            if self.rect(layer, nearest).inflate(2, 2).collidepoint(point):
                return layer, nearest
        return None

    def link_at(self, point: Point) -> Floats | None:
        links = self.painting.links
        left, start, right, end = links[:, 3:7].T
        along = (point[0] - self.area.x - left) / (right - left)
        ys = self.area.y + start + (end - start) * _s_curve(along)
        distances = np.where((along > 0) & (along < 1), np.abs(ys - point[1]), np.inf)
        return links[distances.argmin()] if distances.min() < 5 else None

    def click(self, point: Point, button: int) -> None:
        look = self.context.state(Inspection)
        if found := self.neuron_at(point):
            layer, neuron = found
            if layer == 0:  # follow this input's weight
                look.select(1, look.neuron if look.layer == 1 else 0, neuron)
            else:
                look.select(layer, neuron)
        elif (link := self.link_at(point)) is not None:
            look.select(*link[:3].astype(int).tolist())

    def key(self, name: str) -> bool:
        look = self.context.state(Inspection)
        move = (0, 0) if name == "Enter" else ARROWS.get(name)
        if move:
            look.select(look.layer + move[0], look.neuron + move[1])
        return move is not None

    def draw_walk(self) -> None:
        if self.walk:
            for layer, places in enumerate(self.painting.places):
                boxes = {neuron: self.rect(layer, neuron) for neuron in places}
                draw_layer(self.gui.canvas, self.walk, layer, boxes)

    def draw_selection(self) -> None:
        look = self.context.state(Inspection)
        look.fit(self.model.shape.sizes)
        rect = self.rect(look.layer, look.neuron)
        if look.weight in self.painting.places[look.layer - 1]:
            self._outline_link(self.rect(look.layer - 1, look.weight).midright, rect.midleft)
        self.gui.canvas.box(rect.inflate(5, 5), None, theme.ACCENT, 6, 2.5)

    def _outline_link(self, start: Point, end: Point) -> None:
        along = np.linspace(0, 1, 24)
        xs = start[0] + (end[0] - start[0]) * along
        ys = start[1] + (end[1] - start[1]) * _s_curve(along)
        self.gui.canvas.curve(np.column_stack([xs, ys]), theme.ACCENT, 2.5)

    def draw_hover(self, view: Projection, bounds: Bounds) -> None:
        if found := self.neuron_at(self.gui.mouse):
            self._draw_enlarged(*found, view, bounds)
        elif (link := self.link_at(self.gui.mouse)) is not None:
            self._draw_weight(link)

    def _draw_enlarged(self, layer: int, neuron: int, view: Projection, bounds: Bounds) -> None:
        canvas = self.gui.canvas
        model = self.model
        detail = canvas.px(ENLARGED) if model.cost < 3000 else 40

        def enlarge() -> tuple[tuple[int, int], Canvas]:
            sheet = canvas.sheet((ENLARGED, ENLARGED))
            maps = heat_maps(model, view, bounds, layer, detail, [neuron])
            sheet.image(sheet.rect, maps[0], smooth=True)
            return (layer, neuron), sheet

        key = (state_of(model), layer, neuron, view, bounds, canvas.medium)
        latest = self.context.background.latest("enlarged", key, enlarge)
        title = self._title(layer, neuron)
        has_map = layer > 0 or _varies_across(view, neuron)
        if not has_map:
            title += " (the plot holds it at its typical value)"
        height = 16 + 17 * len(canvas.lines(title, ENLARGED, bold=True))
        if has_map:
            height += ENLARGED + 6
        tile = self.rect(layer, neuron)
        box = Rect(tile.right + 10, tile.centery - height / 2, ENLARGED + 16, height)
        if box.right > canvas.rect.right:
            box.right = tile.left - 10
        box = box.clamp(canvas.rect)
        canvas.box(box, theme.CARD, theme.BORDER)
        canvas.paragraph(title, box.x + 8, box.y + 8, ENLARGED, bold=True)
        if has_map and latest and latest[0] == (layer, neuron):
            canvas.paste(latest[1], Rect(box.x + 8, box.bottom - 8 - ENLARGED, ENLARGED, ENLARGED))

    def _title(self, layer: int, neuron: int) -> str:
        model = self.model
        words = [neuron_name(model, layer, neuron)]
        classes = self.context.frame.side.classes
        if layer == len(self.painting.blocks) - 1 and len(classes) > 2:
            words.append(class_name(classes, neuron))
        if self.painting.stuck[model.shape.units(layer).start + neuron]:
            words.append(stuck_word(model))
        if self.walk:
            words.append(self.walk.words(layer, neuron))
        return ", ".join(filter(None, words))

    def _draw_weight(self, link: Floats) -> None:
        canvas = self.gui.canvas
        layer, neuron, source = link[:3].astype(int).tolist()
        left, start, right, end = (link[3:7] + np.tile(self.area.topleft, 2)).tolist()
        self._outline_link((left, start), (right, end))
        source_name = neuron_name(self.model, layer - 1, source)
        text = f"{source_name} → {neuron_name(self.model, layer, neuron)}: w = {fixed(link[7])}"
        x, y = self.gui.mouse
        box = Rect(x + 10, y - 30, canvas.measure(text, 12, steady=True) + 16, 24)
        box = box.clamp(canvas.rect)
        canvas.box(box, theme.INK)
        canvas.text(text, *box.center, 12, theme.CARD, align="centre", steady=True)


def _varies_across(view: Projection, input: int) -> bool:
    slots = (view.encoder.slots[column] for column in view.indices)
    return not view.is_slice or any(slot.start <= input < slot.stop for slot in slots)


def _s_curve(along: Floats) -> Floats:
    """How far a link has risen, at each share of its way across."""
    return along * along * (3 - 2 * along)
