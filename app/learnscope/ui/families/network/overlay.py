"""What is drawn over a network diagram's picture, and what the mouse and keys pick on it."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from learnscope.base.arrays import Floats
from learnscope.models.network import activations
from learnscope.models.network.building import is_plane
from learnscope.models.network.model import NetworkModel
from learnscope.models.network.settings import INPUTS
from learnscope.models.network.shape import DELTA, OUTPUT
from learnscope.ui import theme
from learnscope.ui.drawing.canvas import Canvas
from learnscope.ui.drawing.geometry import Point, Rect
from learnscope.ui.families.network.answers import state_of
from learnscope.ui.families.network.inspection import Inspection
from learnscope.ui.families.network.layout import Block
from learnscope.ui.families.network.naming import neuron_name
from learnscope.ui.families.network.painting import Painting, heat_maps
from learnscope.ui.views.camera import Bounds
from learnscope.ui.views.projection import Projection
from learnscope.ui.views.shading import signed_colour
from learnscope.ui.widgets.gui import Control, Gui
from learnscope.workbench.context import Context
from learnscope.workbench.text.wording import brief, fixed

ENLARGED = 150


def stuck_word(model: NetworkModel) -> str:
    return "dead" if model.shape.activation == activations.RELU else "saturated"


@dataclass
class Overlay:
    gui: Gui
    context: Context
    area: Rect
    model: NetworkModel
    painting: Painting
    slots: tuple[int, ...]

    @property
    def blocks(self) -> tuple[Block, ...]:
        return self.painting.blocks

    def rect(self, layer: int, neuron: int) -> Rect:
        place = self.slots[neuron] if layer == 0 else neuron
        return self.blocks[layer].rect(place).move(*self.area.topleft)

    def neuron_at(self, point: Point) -> tuple[int, int] | None:
        for layer, block in enumerate(self.blocks):
            centres = block.centres[list(self.slots)] if layer == 0 else block.centres
            distances = np.abs(centres + self.area.topleft - point).max(axis=1)
            if distances.min() <= block.tile / 2 + 1:
                return layer, int(distances.argmin())
        return None

    def link_at(self, point: Point) -> Floats | None:
        links = self.painting.links
        x = point[0] - self.area.x
        y = point[1] - self.area.y
        t = (x - links[:, 3]) / (links[:, 5] - links[:, 3])
        distances = np.where(
            (t > 0) & (t < 1),
            np.abs(links[:, 4] + (links[:, 6] - links[:, 4]) * t * t * (3 - 2 * t) - y),
            np.inf,
        )
        return links[distances.argmin()] if distances.min() < 5 else None

    def click(self, point: Point, button: int) -> None:
        if (neuron := self.neuron_at(point)) and neuron[0] > 0:
            self.context.state(Inspection).select(*neuron)
        elif (link := self.link_at(point)) is not None:
            self.context.state(Inspection).select(*link[:3].astype(int).tolist())

    def key(self, name: str) -> bool:
        look = self.context.state(Inspection)
        move = {"←": (-1, 0), "→": (1, 0), "↑": (0, -1), "↓": (0, 1), "Enter": (0, 0)}.get(name)
        if move:
            look.select(look.layer + move[0], look.neuron + move[1])
        return move is not None

    def draw_inputs(self, names: list[str]) -> None:
        canvas = self.gui.canvas
        block = self.blocks[0]
        for place, name in enumerate(names):
            rect = block.rect(place).move(*self.area.topleft)
            used = place in self.slots
            if not used:
                canvas.box(rect, theme.WELL, theme.BORDER, 3)
                canvas.text("+", *rect.center, 13, theme.FAINT, align="centre")
            if block.tile >= 8:
                room = rect.x - self.area.x + 4
                # Of Transport=Coach, the end is what tells it from its neighbours.
                label = name if canvas.measure(name, 10) <= room else name.rpartition("=")[2]
                canvas.text(
                    label,
                    rect.x - 5,
                    rect.centery,
                    12 if len(label) < 8 else 10,
                    theme.INK if used else theme.FAINT,
                    align="right",
                    room=room,
                )
            if not is_plane(self.model.encoder):
                words = Rect(self.area.x, rect.y, rect.x - self.area.x, rect.h)
                self.gui.add(Control(f"input name:{place}", words, tip=name))
            else:
                tip = f"{'Take away' if used else 'Give the network'} {name}."
                self.gui.add(
                    Control(
                        f"input:{list(INPUTS)[place]}",
                        rect,
                        partial(self._toggle_input, place),
                        tip=tip,
                    )
                )

    def _toggle_input(self, place: int) -> None:
        chosen = [key for at, key in enumerate(INPUTS) if (at in self.slots) != (at == place)]
        if chosen:
            self.context.commands.change({"model.inputs": chosen})
        else:
            self.context.commands.say("A network needs at least one input.")

    def draw_walk(self, work: Floats, phase: str, reached: int) -> None:
        """One sample's outputs on the way forward, and its δs on the way back."""
        canvas = self.gui.canvas
        shape = self.model.shape
        largest = max(np.abs(work[DELTA]).max(), 1e-300)
        for layer, block in enumerate(self.blocks):
            back = phase != "forward" and layer >= reached
            values = work[DELTA if back else OUTPUT, shape.units(layer)].tolist()
            for neuron, value in enumerate(values[: len(block.centres)]):
                rect = self.rect(layer, neuron)
                if phase == "forward" and layer > reached:
                    canvas.box(rect.inflate(2, 2), theme.WELL, theme.FAINT, 3)
                    continue
                level = max(min(value / largest if back else value, 1), -1)
                canvas.box(rect.inflate(2, 2), signed_colour(0.55 * level), theme.INK, 3)
                if block.tile >= 20:
                    text = (
                        brief(value, 1) if back and abs(value) < 0.01 else fixed(round(value, 2), 2)
                    )
                    if back:
                        canvas.text(
                            "δ", rect.centerx, rect.centery - 7, 10, theme.MUTED, align="centre"
                        )
                    canvas.text(
                        text,
                        rect.centerx,
                        rect.centery + 6 if back else rect.centery,
                        11 if block.tile > 34 else 9,
                        bold=True,
                        align="centre",
                    )
            if layer == reached > 0 and phase != "update":
                top = block.centres[:, 1].min() - block.tile / 2
                bottom = block.centres[:, 1].max() + block.tile / 2
                band = Rect(block.left, top, block.right - block.left, bottom - top).move(
                    *self.area.topleft
                )
                canvas.box(
                    band.inflate(12, 10), None, theme.AMBER if back else theme.ACCENT, 8, 1.5
                )

    def draw_selection(self) -> None:
        look = self.context.state(Inspection)
        canvas = self.gui.canvas
        look.fit(self.model.shape.sizes)
        rect = self.rect(look.layer, look.neuron)
        if look.weight < (
            len(self.slots) if look.layer == 1 else self.model.shape.sizes[look.layer - 1]
        ):
            self._outline_link(self.rect(look.layer - 1, look.weight).midright, rect.midleft)
        canvas.box(rect.inflate(6, 6), None, theme.INK, 5, 2.5)

    def _outline_link(self, start: Point, end: Point) -> None:
        t = np.linspace(0, 1, 24)
        ys = start[1] + (end[1] - start[1]) * t * t * (3 - 2 * t)
        self.gui.canvas.curve(
            np.column_stack([start[0] + (end[0] - start[0]) * t, ys]), theme.INK, 2
        )

    def draw_hover(self, view: Projection, bounds: Bounds) -> None:
        gui = self.gui
        canvas = self.gui.canvas
        model = self.model
        if found := self.neuron_at(gui.mouse):
            layer, neuron = found
            side = canvas.px(ENLARGED)
            detail = side if model.cost < 3000 else 40

            def enlarge() -> tuple[object, Canvas]:
                sheet = canvas.sheet((ENLARGED, ENLARGED))
                maps = heat_maps(model, view, bounds, layer, detail, slice(neuron, neuron + 1))
                sheet.image(sheet.rect, maps[0], smooth=True)
                return found, sheet

            latest = self.context.background.latest(
                "enlarged", (state_of(model), found, view, bounds, side), enlarge
            )
            box = Rect(
                self.rect(layer, neuron).right + 10, gui.mouse[1] - 90, ENLARGED + 16, ENLARGED + 38
            ).clamp(canvas.rect)
            canvas.box(box, theme.CARD, theme.FAINT)
            stuck = (
                f", {stuck_word(model)}"
                if self.painting.stuck[model.shape.units(layer).start + neuron]
                else ""
            )
            canvas.text(
                neuron_name(model, layer, neuron) + stuck,
                box.x + 8,
                box.y + 16,
                12,
                bold=True,
                room=ENLARGED,
            )
            if latest and latest[0] == found:
                canvas.paste(latest[1], Rect(box.x + 8, box.y + 30, ENLARGED, ENLARGED))
        elif (link := self.link_at(gui.mouse)) is not None:
            left, start, right, end = (link[3:7] + np.tile(self.area.topleft, 2)).tolist()
            self._outline_link((left, start), (right, end))
            box = Rect(gui.mouse[0] + 10, gui.mouse[1] - 30, 104, 24)
            canvas.box(box, theme.INK)
            canvas.text(
                f"w = {fixed(link[7])}", *box.center, 12, theme.CARD, align="centre", steady=True
            )
