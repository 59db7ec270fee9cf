"""What the views of a linear learner remember."""

from collections.abc import Collection
from dataclasses import dataclass, field

from learnscope.workbench.view_state import ViewState


@dataclass
class TypedSample:
    cells: dict[str, float] = field(default_factory=dict)
    label: int = 1


@dataclass
class LinearView(ViewState):
    linked = ("output",)

    geometry: bool = False
    neuron: bool = False
    """Whether the step is drawn as a neuron, and not as a table."""
    output: int | None = None
    """Which of several outputs the step card shows. None follows the sample."""
    typed: TypedSample = field(default_factory=TypedSample)
    """The one that By hand will take its step on."""

    def switched_on(self) -> list[str]:
        switches = {"geometry": self.geometry, "neuron": self.neuron}
        return [name for name, is_on in switches.items() if is_on]

    def show_only(self, switches: Collection[str]) -> None:
        self.geometry = "geometry" in switches
        self.neuron = "neuron" in switches
