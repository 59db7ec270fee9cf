"""Letting the user choose a tree's splits."""

from functools import partial

from learnscope.models.trees.learner import ChooseSplit
from learnscope.models.trees.model import TreeModel
from learnscope.ui.drawing.geometry import Rect
from learnscope.ui.families.trees.focus import TreeFocus
from learnscope.ui.widgets.buttons import segmented
from learnscope.ui.widgets.gui import Gui
from learnscope.ui.widgets.setting import caption, cut_row
from learnscope.workbench.context import Context
from learnscope.workbench.editing.session import Session
from learnscope.workbench.playback.frame import Side


def choose_split(session: Session, feature: int, threshold: float | None = None) -> None:
    """Take a tree's next step on the user's split."""
    session.apply(ChooseSplit(feature, threshold), then_step=True)


def _set_picking(context: Context, picking: bool) -> None:
    """Hand the splits to the user, from the root if the tree is already grown."""
    focus = context.state(TreeFocus)
    focus.picking = picking
    focus.select(None)
    context.player.set_playing(not picking)
    if picking and context.frame.side.status == "converged":
        context.player.send(Session.restart)


def draw_who_splits(gui: Gui, context: Context, area: Rect, side: Side) -> None:
    if not isinstance(side.model, TreeModel):
        return
    caption(gui, area, "Who splits")
    picking = context.state(TreeFocus).picking
    choose = partial(_set_picking, context)
    segmented(gui, "picking", cut_row(gui, area), {False: "ID3", True: "Me"}, picking, choose)
