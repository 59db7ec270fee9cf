"""What a view or an action is given, in place of the whole program."""

from collections.abc import Callable
from dataclasses import dataclass

from learnscope.workbench.background import Background
from learnscope.workbench.commands import Commands
from learnscope.workbench.display import Display, V
from learnscope.workbench.playback.frame import Frame
from learnscope.workbench.playback.player import Player


@dataclass(frozen=True)
class Context:
    frame: Frame
    display: Display
    """The tab, tool and axes in use."""
    background: Background
    """For work that is too slow for a frame."""
    player: Player
    """Takes changes to the runs, on its own thread."""
    commands: Commands

    def state(self, kind: type[V]) -> V:
        """A family's own view state."""
        return self.display.state(kind)


@dataclass(frozen=True)
class Action:
    """Something that a key or a button does."""

    id: str
    key: str
    label: str
    run: Callable[[Context], object]
    enabled: Callable[[Frame], bool] = lambda frame: True
    repeats: bool = False
    """Whether holding the key down does it again."""

    @property
    def tip(self) -> str:
        return f"{self.label} ({self.key})"
