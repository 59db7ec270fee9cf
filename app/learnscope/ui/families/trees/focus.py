"""Which tree, node, feature and row the Trees scene is looking at."""

from dataclasses import dataclass, field
from typing import NamedTuple

from learnscope.models.trees.explanation import TreeStep
from learnscope.models.trees.model import ForestModel, TreeModel
from learnscope.models.trees.structure import Tree
from learnscope.ui.drawing.geometry import Vector
from learnscope.ui.families.trees.naming import Wording, followed_row
from learnscope.workbench.playback.frame import Side
from learnscope.workbench.view_state import ViewState


class Pin(NamedTuple):
    """Holds the diagram by one node, which then stays put however the others are laid out."""

    node: int
    offset: Vector
    """Of the middle of that node, from the middle of the view."""


@dataclass
class TreeFocus(ViewState):
    linked = ("picking", "member", "node")

    picking: bool = False
    """Whether the user chooses the splits."""
    member: int | None = None
    """Which tree of a forest. None follows the newest, as it does for the node and feature."""
    node: int | None = None
    feature: int | None = None
    hovered: int | None = None
    opened: dict[int, bool] = field(default_factory=dict)
    """Nodes that the user has unfolded, or folded."""
    row: dict[str, float] | None = None
    """The row being followed, by column name."""
    panel: str | None = None
    all_digits: bool = False
    all_features: bool = False
    """Whether the split card lists more than the best few."""
    text_size: int | None = None
    """Of the diagram, where the user has zoomed."""
    pin: Pin | None = None
    """Where the user has moved the diagram. Without one, it follows the node in question."""
    watches_row: bool = False
    """Whether the node in question is the one that the followed row reaches."""
    _seen: tuple[object, int] = (None, 0)
    _seen_row: str = "None"

    def on_play(self, playing: bool) -> None:
        if playing:
            self.picking = False

    def reveal(self, view: str) -> None:
        if view in ("curves", "rows"):
            self.panel = view

    def holds_time(self, side: Side) -> bool:
        is_one_tree = isinstance(side.model, TreeModel) and not side.experiment.data.images
        return self.picking and is_one_tree

    def keep_up(self, side: Side) -> None:
        """A step turns attention to its own node, and a restart forgets the old tree."""
        start, step = self._seen
        if side.start is not start:
            self.open_member(None)
        elif side.step != step and isinstance(side.model, TreeModel):
            chosen = isinstance(side.explanation, TreeStep) and side.explanation.chosen_by_user
            self.select(
                side.explanation.node
                if isinstance(side.explanation, TreeStep) and chosen and side.step > step
                else None
            )
        self._seen = side.start, side.step
        if self.row_as_text != self._seen_row:
            self._seen_row = self.row_as_text
            self.watches_row = self.row is not None
            self.pin = None

    @property
    def row_as_text(self) -> str:
        """For comparing, since a missing value is NaN, which equals nothing."""
        return str(self.row)

    def open_member(self, member: int | None) -> None:
        self.member = member
        self.text_size = None
        self.opened = {}
        self.select(None)

    def select(self, node: int | None) -> None:
        self.node = node
        self.feature = None
        self.pin = None
        self.watches_row = False

    def member_of(self, model: ForestModel) -> int:
        last = len(model.trees) - 1
        return last if self.member is None else min(self.member, last)

    def tree_of(self, side: Side) -> Tree | None:
        model = side.model
        if isinstance(model, ForestModel):
            return model.trees[self.member_of(model)] if model.trees else None
        return model.tree if isinstance(model, TreeModel) else None

    def wording(self, side: Side, tree: Tree) -> Wording:
        return Wording(side, tree, followed_row(side, self.row), self.all_digits)

    def whose_rules(self, side: Side) -> str | None:
        """A sentence that names the tree in view, if it is one of a forest's."""
        model = side.model
        if not isinstance(model, ForestModel) or not model.trees:
            return None
        return f"Tree {self.member_of(model) + 1:,} of {len(model.trees):,}, which has one vote."

    def is_choosing(self, side: Side) -> bool:
        growing = isinstance(side.model, TreeModel) and side.model.next_node is not None
        return self.picking and growing and self.node is None

    def node_of(self, side: Side) -> int:
        tree = self.tree_of(side)
        model = side.model
        step = side.explanation
        if tree is not None and self.node is not None and self.node < len(tree):
            return self.node
        if isinstance(model, TreeModel) and self.is_choosing(side):
            return model.next_node or 0
        return (
            step.node
            if isinstance(step, TreeStep) and tree is not None and step.node < len(tree)
            else 0
        )
