"""What a family's views remember from frame to frame, and what they are told of."""

from collections.abc import Collection

from learnscope.workbench.playback.frame import Side


class ViewState:
    """A subclass is made, with no arguments, when a view first asks for it."""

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
