"""What the user has asked to export so far."""

import math
from dataclasses import dataclass, field

from learnscope.runs.experiment import Values
from learnscope.ui.widgets.gui import Gui
from learnscope.workbench.documents.export_options import EXPORTS, Export, PictureOptions


@dataclass
class Order:
    """What the user has asked for so far."""

    kind: Export = "picture"
    formats: dict[Export, str] = field(default_factory=dict)
    """The suffix chosen for each kind, where there is a choice."""
    view: str | None = None
    size: tuple[int, int] = (1920, 1200)
    small: tuple[int, int] = (960, 600)
    """The size for an animation."""
    frames: int = 60
    first: int = 0
    last: float = math.inf
    table: Values = field(default_factory=dict)
    """The file to make predictions for, and how to read it."""

    @property
    def suffix(self) -> str:
        return self.formats.get(self.kind, EXPORTS[self.kind].suffixes[0])

    def stretch(self, head: int) -> tuple[int, int]:
        last = int(min(self.last, head))
        return min(self.first, max(last - 1, 0)), last

    def options(self, dark: bool) -> PictureOptions:
        if self.kind == "animation":
            return PictureOptions(self.small, self.view, dark=dark, frames=self.frames)
        return PictureOptions(self.size, self.view, dark=dark)


def order_of(gui: Gui) -> Order:
    return gui.remember("export", Order)
