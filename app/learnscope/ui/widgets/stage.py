"""How the window's room is shared out in this frame, for a scene to read."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Stage:
    in_lesson: bool = False
    projector: bool = False
    folded: bool = False
    """Whether the left column is only a thin tab."""
    subject: str = "main"
    """The card that the lesson's page talks about."""
    enlarged: str | None = None
    """The card that fills the scene's whole room, if one does."""
    docked: bool = False
    """Whether a dialog stands beside the scene, which then has no left column."""

    @property
    def picture_first(self) -> bool:
        """Whether the subject should get all the room that it can."""
        return self.in_lesson or self.projector

    @property
    def is_tight(self) -> bool:
        """Whether the margins and the timeline are slim."""
        return self.picture_first or not self.has_top_bar

    @property
    def has_top_bar(self) -> bool:
        return not self.projector and (self.docked or not self.enlarged)
