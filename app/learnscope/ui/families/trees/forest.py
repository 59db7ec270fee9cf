"""A forest at a glance: a small picture of each tree, and what each feature contributes."""

from functools import partial

import numpy as np

from learnscope.base.words import counted
from learnscope.models.trees.model import ForestModel
from learnscope.models.trees.structure import Tree
from learnscope.ui import theme
from learnscope.ui.drawing.canvas import Canvas
from learnscope.ui.drawing.geometry import Rect
from learnscope.ui.families.trees.bars import draw_bar
from learnscope.ui.families.trees.focus import TreeFocus
from learnscope.ui.families.trees.naming import answer_colour, followed_row
from learnscope.ui.families.trees.regions import colours_of
from learnscope.ui.layout import cut_right, cut_top
from learnscope.ui.views.camera import Camera
from learnscope.ui.views.projection import Projection
from learnscope.ui.views.step_card import code_button, code_width
from learnscope.ui.widgets.gui import Control, Gui
from learnscope.ui.widgets.scroll import scrolling
from learnscope.workbench.context import Context
from learnscope.workbench.playback.frame import Side

TILE = 52
GAP = 6
LEVELS = 5
NEW_PER_FRAME = 3


def _thumbnail(tree: Tree, side: Side, view: Projection, screen: Canvas) -> Canvas:
    """Its regions, if the plane shows all there is to show; else its first few levels."""
    canvas = screen.sheet((TILE, TILE))
    size = max(canvas.px(TILE), 1)
    if not view.is_slice and not view.is_curve:
        inputs = view.inputs_at(*Camera(Rect(), *view.home).grid(size, size))
        canvas.image(canvas.rect, colours_of(tree, side, view, inputs).reshape(size, size, 3))
        return canvas
    waiting = [(0, 3.0, TILE - 6.0)]
    for node, left, width in waiting:
        place = (left + width / 2, 6 + 10.0 * tree.depth[node])
        branches = tree.children(node)[:4]
        if tree.depth[node] >= LEVELS - 1 or width <= 5:
            branches = branches[:0]
        for at, child in enumerate(branches):
            share = width / len(branches)
            canvas.line(place, (left + share * (at + 0.5), place[1] + 10), theme.FAINT)
            waiting.append((child, left + share * at, share))
        canvas.disc(place, 2, answer_colour(side, view, tree.value[node]))
    return canvas


def draw_forest(gui: Gui, context: Context, area: Rect, side: Side, view: Projection) -> None:
    canvas = gui.canvas
    focus = context.state(TreeFocus)
    model = side.model
    assert isinstance(model, ForestModel)
    row = followed_row(side, focus.row)
    answers = None if row is None or not model.trees else model.answers(row)
    caption = (
        "Click one to open it."
        if answers is None
        else "Each dot is a tree's answer for the row being followed."
    )
    canvas.text(
        f"{counted(len(model.trees), 'tree')}. {caption}",
        area.x,
        cut_top(area, 16, 6).centery,
        12,
        theme.MUTED,
        room=area.w,
    )

    def open_tree(member: int) -> None:
        focus.open_member(member)
        context.display.page = "tree"

    cache: dict[tuple[object, ...], Canvas] = gui.remember("thumbnails", dict)
    known = cache.copy()
    budget = NEW_PER_FRAME
    across = max(int((area.w + GAP) // (TILE + GAP)), 1)
    cache.clear()  # so that only those in view are kept
    with scrolling(gui, "forest", area) as content:
        top = cut_top(content, -(-len(model.trees) // across) * (TILE + GAP) + 4).y + 3
        first = max(int((area.y - top) // (TILE + GAP)) - 1, 0) * across
        for member in range(
            first, min(first + (int(area.h // TILE) + 3) * across, len(model.trees))
        ):
            rect = Rect(
                area.x + member % across * (TILE + GAP),
                top + member // across * (TILE + GAP),
                TILE,
                TILE,
            )
            tree = model.trees[member]
            key = (model.trees[member], view, canvas.medium)
            if key not in known:
                budget -= 1
            if key not in known and budget < 0:
                gui.redraw_in(0)
            else:
                cache[key] = known.get(key) or _thumbnail(tree, side, view, canvas)
                canvas.paste(cache[key], rect)
            tip = f"Tree {member + 1}: {counted(len(tree), 'node')}"
            hovered = gui.add(
                Control(f"member:{member}", rect.copy(), partial(open_tree, member), tip=tip)
            )
            marked = hovered or member == focus.member_of(model)
            canvas.box(
                rect.inflate(2, 2),
                None,
                theme.ACCENT if marked else theme.OUTLINE,
                3,
                2 if marked else 1,
            )
            if answers is not None:
                canvas.disc(
                    (rect.right - 8, rect.bottom - 8),
                    6,
                    answer_colour(side, view, answers[member]),
                    theme.CARD,
                    1.5,
                )


def draw_importance(gui: Gui, context: Context, area: Rect, side: Side) -> None:
    canvas = gui.canvas
    model = side.model
    title = cut_top(area, 22, 4)
    assert isinstance(model, ForestModel)
    code_button(gui, context, cut_right(title, code_width(canvas)).move(8, 0), side)
    canvas.text("Feature importance", title.x, title.centery, 14, bold=True)
    canvas.text(
        "share of all gain",
        title.right,
        title.centery,
        12,
        theme.MUTED,
        align="right",
        room=title.w - 150,
    )
    importance = np.nan_to_num(model.importance)
    features = side.start.prepared.dataset.features
    with scrolling(gui, "importance", area) as content:
        for rank, at in enumerate(np.argsort(-importance, kind="stable")[:100].tolist()):
            line = cut_top(content, 24)
            if line.colliderect(area):
                draw_bar(
                    canvas,
                    line,
                    features[at],
                    importance[at] / (importance.max() or 1),
                    f"{importance[at]:.1%}",
                    None if rank else theme.ACCENT,
                )
