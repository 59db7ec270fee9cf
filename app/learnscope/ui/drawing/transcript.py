"""What one drawing says, in the order in which it was drawn, for those who cannot see it."""

from dataclasses import dataclass, field
from typing import NamedTuple

from learnscope.ui.drawing.geometry import Rect


class Words(NamedTuple):
    text: str
    """Whole, even if it was wrapped or shortened."""
    rect: Rect
    visible: Rect
    """What it was clipped to."""


@dataclass
class Section:
    name: str
    role: str
    """As ARIA names them."""
    entries: list[object] = field(default_factory=list)
    """Words, and the controls among them."""


class Transcript:
    def __init__(self) -> None:
        self.sections = [Section("", "group")]

    def begin(self, name: str = "", role: str = "group") -> None:
        self.sections.append(Section(name, role))

    def add(self, entry: object) -> None:
        self.sections[-1].entries.append(entry)

    def reword(self, text: str) -> None:
        """The last words, where their look said something that they do not."""
        entries = self.sections[-1].entries
        if entries and isinstance(entries[-1], Words):
            entries[-1] = entries[-1]._replace(text=text)

    def cover(self) -> None:
        """A dialog hides all that came before it."""
        self.sections = [Section("", "dialog")]
