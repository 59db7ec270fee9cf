"""One row, typed or picked: its path through a tree, or its votes in a forest."""

from functools import partial
from itertools import pairwise

import numpy as np

from learnscope.base.arrays import Floats
from learnscope.base.words import counted
from learnscope.models.trees.model import ForestModel
from learnscope.models.trees.wording import LACKING
from learnscope.ui import theme
from learnscope.ui.drawing.canvas import Canvas
from learnscope.ui.drawing.geometry import Rect
from learnscope.ui.families.trees.bars import Bar, draw_bars
from learnscope.ui.families.trees.focus import TreeFocus
from learnscope.ui.families.trees.naming import Wording, answer, followed_row
from learnscope.ui.layout import cut_top
from learnscope.ui.widgets.gui import Gui
from learnscope.ui.widgets.row_editor import edit_row
from learnscope.ui.widgets.scroll import scrolling
from learnscope.workbench.context import Context
from learnscope.workbench.playback.frame import Side
from learnscope.workbench.text.wording import brief

MOST_LINES = 30
FEW_FIELDS = 3


def draw_follow(gui: Gui, context: Context, area: Rect, side: Side) -> None:
    canvas = gui.canvas
    focus = context.state(TreeFocus)
    encoder = side.start.prepared.encoder
    if focus.row is None or focus.row.keys() != set(encoder.names):
        gui.redraw_in(0)  # so that the tree, drawn already, lights its path
        focus.row = dict(
            zip(encoder.names, (float(f"{value:.4g}") for value in encoder.typical), strict=True)
        )
    row = followed_row(side, focus.row)
    tree = focus.tree_of(side)
    with scrolling(gui, "follow", area) as content:
        edit = partial(edit_row, gui, content, encoder.columns, focus.row, may_be_missing=True)
        if row is None or tree is None:
            edit()
            return
        result = answer(side, side.model.predict(row[None])[0])
        label = side.start.prepared.dataset.label
        canvas.prose(content, f"{label}: {result}", 17, theme.ACCENT, gap=4, bold=True)
        # A long way down would push a few fields out of sight, and many fields would push it.
        fields_first = len(encoder.columns) <= FEW_FIELDS
        if fields_first:
            edit()
        if isinstance(side.model, ForestModel):
            _draw_votes(gui, content, side, side.model, row)
        else:
            _draw_path(canvas, content, focus.wording(side, tree), row)
        if not fields_first:
            canvas.rule(content.x, cut_top(content, 16).centery, content.w)
            edit()


def _draw_path(canvas: Canvas, area: Rect, wording: Wording, row: Floats) -> None:
    tree = wording.tree
    path = tree.path(row)
    for above, node in pairwise(path.nodes[: MOST_LINES + 1]):
        line = wording.condition(node)
        if above in path.missing and not line.endswith(("missing", LACKING)):
            line += " (it was missing)"
        canvas.prose(area, f"→ {line}", 13, gap=2)
    if (more := len(path.nodes) - 1 - MOST_LINES) > 0:
        canvas.prose(area, f"and {counted(more, 'more question')}", 13, theme.MUTED)
    if path.stopped:
        feature = wording.feature(tree.feature[path.nodes[-1]])
        text = f"No training row here had this {feature}, so it gets this node's own answer."
        canvas.prose(area, text, 12, theme.AMBER)


def _draw_votes(gui: Gui, area: Rect, side: Side, model: ForestModel, row: Floats) -> None:
    answers = np.asarray(model.answers(row))
    if not side.classes:
        text = f"The mean of answers from {brief(answers.min())} to {brief(answers.max())}."
        gui.canvas.prose(area, text, 12, theme.MUTED)
        return
    votes = np.bincount(answers.astype(int), minlength=len(side.classes))
    bars = [
        Bar(
            answer(side, label),
            votes[label] / len(answers),
            counted(int(votes[label]), "vote"),
            theme.class_colour(label),
        )
        for label in np.argsort(-votes, kind="stable")[:6].tolist()
    ]
    draw_bars(gui, "vote", area, bars, 22)
