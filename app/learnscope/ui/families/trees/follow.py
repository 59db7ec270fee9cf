"""One row, typed or picked: its path through a tree, or its votes in a forest."""

from itertools import pairwise

import numpy as np

from learnscope.base.arrays import Floats
from learnscope.base.words import counted
from learnscope.models.trees.model import ForestModel
from learnscope.models.trees.structure import Tree
from learnscope.models.trees.wording import LACKING
from learnscope.ui import theme
from learnscope.ui.drawing.canvas import Canvas
from learnscope.ui.drawing.geometry import Rect
from learnscope.ui.families.trees.bars import draw_bar
from learnscope.ui.families.trees.focus import TreeFocus
from learnscope.ui.families.trees.naming import MOST_DIGITS, answer, condition, followed_row
from learnscope.ui.layout import cut_top
from learnscope.ui.widgets.gui import Gui
from learnscope.ui.widgets.row_editor import edit_row
from learnscope.ui.widgets.scroll import scrolling
from learnscope.workbench.context import Context
from learnscope.workbench.playback.frame import Side
from learnscope.workbench.text.wording import brief

MOST_LINES = 30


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
        if row is not None and tree is not None:
            result = answer(side, side.model.predict(row[None])[0])
            canvas.text(
                f"{side.start.prepared.dataset.label}: {result}",
                content.x,
                cut_top(content, 28).centery,
                17,
                theme.ACCENT,
                bold=True,
                room=content.w,
            )
            if isinstance(side.model, ForestModel):
                _draw_votes(canvas, content, side, side.model, row)
            else:
                _draw_path(canvas, content, side, tree, row)
            canvas.rule(content.x, cut_top(content, 16).centery, content.w)
        edit_row(gui, content, encoder.columns, focus.row, may_be_missing=True)


def _digits_for(threshold: float, value: float) -> int:
    """A typed value may be nearer to a threshold than any of the table's."""
    return MOST_DIGITS if abs(value - threshold) <= 1e-5 * abs(threshold) else 6


def _draw_path(canvas: Canvas, area: Rect, side: Side, tree: Tree, row: Floats) -> None:
    path = tree.path(row)
    lines = []
    for above, node in pairwise(path.nodes[: MOST_LINES + 1]):
        line = condition(
            side, tree, node, _digits_for(tree.threshold[above], row[tree.feature[above]])
        )
        if above in path.missing and not line.endswith(("missing", LACKING)):
            line += " (it was missing)"
        lines.append(line)
    if len(path.nodes) > MOST_LINES + 1:
        lines.append("…")
    for line in lines:
        canvas.text(f"→ {line}", area.x, cut_top(area, 20).centery, room=area.w)
    if path.stopped:
        feature = side.start.prepared.dataset.features[tree.feature[path.nodes[-1]]]
        text = f"No training row here had this {feature}, so it gets this node's own answer."
        canvas.prose(area, text, 12, theme.AMBER)


def _draw_votes(canvas: Canvas, area: Rect, side: Side, model: ForestModel, row: Floats) -> None:
    answers = np.asarray(model.answers(row))
    if not side.classes:
        text = f"The mean of answers from {brief(answers.min())} to {brief(answers.max())}."
        canvas.text(text, area.x, cut_top(area, 20).centery, 12, theme.MUTED, room=area.w)
        return
    votes = np.bincount(answers.astype(int), minlength=len(side.classes))
    for label in np.argsort(-votes, kind="stable")[:6].tolist():
        draw_bar(
            canvas,
            cut_top(area, 22),
            answer(side, label),
            votes[label] / len(answers),
            counted(int(votes[label]), "vote"),
            theme.class_colour(label),
        )
