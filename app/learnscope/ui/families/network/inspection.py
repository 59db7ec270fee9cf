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
    open: bool = False
    layer: int = 1
    neuron: int = 0
    weight: int = 0
    sample: int = -1
    walked: int | None = None
    """An index into `stages`, while one step is being walked through."""

    def switched_on(self) -> list[str]:
        return ["inspect"] if self.open else []

    def show_only(self, switches: Collection[str]) -> None:
        self.open = "inspect" in switches
        self.walked = None

    def reveal(self, view: str) -> None:
        if view == "step":
            self.open = True

    def on_play(self, playing: bool) -> None:
        self.walked = None

    def on_tool(self) -> None:
        self.open = False

    def stage(self, layers: int) -> Stage | None:
        return None if self.walked is None else stages(layers)[min(self.walked, 2 * layers - 1)]

    def select(self, layer: int, neuron: int, weight: int = 0) -> None:
        self.open = True
        self.layer = layer
        self.neuron = neuron
        self.weight = weight

    def fit(self, sizes: list[int]) -> None:
        """Keep within a network that may have shrunk."""
        self.layer = min(max(self.layer, 1), len(sizes) - 1)
        self.neuron = min(max(self.neuron, 0), sizes[self.layer] - 1)
        self.weight = min(self.weight, sizes[self.layer - 1])

    def walk(self, direction: int, layers: int) -> bool:
        """Go one stage on or back. True if that needs the next step to be taken."""
        walked = 0 if self.walked is None else max(self.walked + direction, 0)
        self.open = True
        self.walked = walked % (2 * layers)
        self.layer = max(stages(layers)[self.walked].layer, 1)
        return walked >= 2 * layers
