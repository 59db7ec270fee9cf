"""Letting the user choose a tree's splits."""

import math
from functools import partial

from learnscope.models.trees.learner import ChooseSplit
from learnscope.models.trees.model import TreeModel
from learnscope.models.trees.split_analysis import SplitAnalysis
from learnscope.ui import theme
from learnscope.ui.drawing.geometry import Rect
from learnscope.ui.families.trees.focus import TreeFocus
from learnscope.ui.layout import cut_right, cut_top
from learnscope.ui.widgets.buttons import button, segmented
from learnscope.ui.widgets.field import number_field
from learnscope.ui.widgets.gui import Gui
from learnscope.ui.widgets.scroll import scrolling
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


def draw_choices(gui: Gui, context: Context, area: Rect, found: SplitAnalysis) -> None:
    """A button for each feature that can split the node, and a field for a number's threshold."""
    canvas = gui.canvas
    columns = found.tree.examples.columns
    able = [candidate.feature for candidate in found.candidates if not math.isnan(candidate.score)]
    words = "Look at the rows. Which feature would sort them best?"
    if any(columns[feature].categories is None for feature in able):
        words += " You may type a threshold beside a number."
    canvas.prose(area, words, 12, theme.MUTED, gap=6)

    def split(feature: int, threshold: float | None = None) -> None:
        context.player.send(lambda session: choose_split(session, feature, threshold))

    height = min(max(area.h / max(len(able), 1) - 4, 22), 30)
    width = min(area.w, 420)
    names = canvas.names([columns[feature].name for feature in able], width - 110)
    with scrolling(gui, "choices", area) as content:
        for feature, name in zip(able, names, strict=True):
            line = cut_top(content, height, 4)
            line.w = width
            column = columns[feature]
            if not line.colliderect(area.inflate(0, 80)):
                continue
            field = cut_right(line, 90, 6) if column.categories is None else None
            button(gui, f"split:{column.name}", line, name, partial(split, feature))
            if field:
                canvas.text("≤", field.x, field.centery, 13, theme.MUTED)
                field = cut_right(field, 76)
                number_field(gui, f"threshold:{column.name}", field, "", partial(split, feature))
