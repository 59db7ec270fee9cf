"""Which neuron, weight and sample the step card is about, and how far a slow step has got."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Literal, NamedTuple

from learnscope.workbench.view_state import ViewState


class Stage(NamedTuple):
    phase: Literal["forward", "backward", "update"]
    layer: int


def stages(layers: int) -> list[Stage]:
    """The inputs (layer 0), forward to the outputs, back to the first hidden layer, the update."""
    forward = [Stage("forward", layer) for layer in range(layers)]
    backward = [Stage("backward", layer) for layer in range(layers - 1, 0, -1)]
    return [*forward, *backward, Stage("update", 1)]


@dataclass
class Inspection(ViewState):
    linked = ("layer", "neuron", "picked", "walked")

    open: bool = False
    layer: int = 1
    neuron: int = 0
    picked: int | None = None
    """The weight that the user chose to follow, by its source."""
    first_input: int = 0
    """The one at the top of the diagram."""
    sample: int = -1
    walked: int | None = None
    """An index into `stages`, while one step is being walked through."""
    revealed: str | None = None
    """A card that is wanted for a picture."""

    @property
    def weight(self) -> int:
        """Unless one is picked, that from the top of the layer before."""
        if self.picked is not None:
            return self.picked
        return self.first_input if self.layer == 1 else 0

    def switched_on(self) -> list[str]:
        return ["inspect"] if self.open else []

    def show_only(self, switches: Collection[str]) -> None:
        self.open = "inspect" in switches
        self.walked = None

    def reveal(self, view: str) -> None:
        self.open = view == "step"
        self.revealed = view

    def on_play(self, playing: bool) -> None:
        self.walked = None

    def on_tool(self) -> None:
        self.open = False

    def stage(self, layers: int) -> Stage | None:
        return None if self.walked is None else stages(layers)[min(self.walked, 2 * layers - 1)]

    def select(self, layer: int, neuron: int, weight: int | None = None) -> None:
        self.open = True
        self.layer = layer
        self.neuron = neuron
        self.picked = weight

    def fit(self, sizes: list[int]) -> None:
        """Keep within a network that may have shrunk."""
        self.layer = min(max(self.layer, 1), len(sizes) - 1)
        self.neuron = min(max(self.neuron, 0), sizes[self.layer] - 1)
        self.first_input = min(self.first_input, sizes[0] - 1)
        if self.weight > sizes[self.layer - 1]:
            self.picked = None

    def walk(self, direction: int, layers: int) -> bool:
        """Go one stage on or back. True if that needs the next step to be taken."""
        walked = 0 if self.walked is None else max(self.walked + direction, 0)
        self.open = True
        self.walked = walked % (2 * layers)
        layer = max(stages(layers)[self.walked].layer, 1)
        if layer != self.layer:
            self.select(layer, self.neuron)
        return walked >= 2 * layers
