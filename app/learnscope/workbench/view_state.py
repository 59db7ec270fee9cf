"""What a family's views remember from frame to frame, and what they are told of."""

from collections.abc import Collection, Mapping
from typing import ClassVar

from learnscope.workbench.playback.frame import Side


class ViewState:
    """A subclass is made, with no arguments, when a view first asks for it."""

    linked: ClassVar[tuple[str, ...]] = ()
    """The attributes that travel in a link. Each may come back as any whole number from 0 up."""

    def selection(self) -> dict[str, int]:
        """Those of them that are not as at first."""
        now = {name: getattr(self, name) for name in self.linked}
        return {name: int(now[name]) for name in now if now[name] != getattr(type(self), name)}

    def adopt(self, selection: Mapping[str, int]) -> None:
        for name in selection.keys() & set(self.linked):
            is_flag = isinstance(getattr(self, name), bool)
            setattr(self, name, bool(selection[name]) if is_flag else selection[name])

    def switched_on(self) -> list[str]:
        """Those of its family's `switches` that are on."""
        return []

    def show_only(self, switches: Collection[str]) -> None:
        """A lesson's page wants these on, and the others off."""

    def reveal(self, view: str) -> None:
        """A picture is wanted of this card, which is not on show."""

    def on_play(self, playing: bool) -> None:
        """The user has pressed play or pause."""

    def on_tool(self) -> None:
        """The user has picked a tool, so the plane should be in sight."""

    def holds_time(self, side: Side) -> bool:
        """Whether the run must not play by itself."""
        return False
