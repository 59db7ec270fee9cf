"""A forest at a glance: a small picture of each tree, and what each feature contributes."""

from functools import partial

import numpy as np

from learnscope.base.words import counted
from learnscope.models.trees.model import ForestModel
from learnscope.models.trees.structure import Tree
from learnscope.ui import theme
from learnscope.ui.drawing.canvas import Canvas
from learnscope.ui.drawing.geometry import Rect
from learnscope.ui.families.trees.bars import Bar, draw_bars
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

SMALLEST_TILE = 44
LARGEST_TILE = 160
FINEST_MAP = 104
"""Pixels a side. Each is a prediction, and they are made between frames."""
GAP = 6
LEVELS = 5
NEW_PER_FRAME = 3


def _thumbnail(tree: Tree, side: Side, view: Projection, tile: int, screen: Canvas) -> Canvas:
    """Its regions, if the plane shows all there is to show; else its first few levels."""
    canvas = screen.sheet((tile, tile))
    size = min(max(canvas.px(tile), 1), FINEST_MAP)
    if not view.is_slice and not view.is_curve:
        inputs = view.inputs_at(*Camera(Rect(), *view.home).grid(size, size))
        canvas.image(canvas.rect, colours_of(tree, side, view, inputs).reshape(size, size, 3))
        return canvas
    drop = (tile - 12) / (LEVELS - 1)
    waiting = [(0, 3.0, tile - 6.0)]
    for node, left, width in waiting:
        place = (left + width / 2, 6 + drop * tree.depth[node])
        branches = tree.children(node)[:4]
        if tree.depth[node] >= LEVELS - 1 or width <= 5:
            branches = branches[:0]
        for at, child in enumerate(branches):
            share = width / len(branches)
            canvas.line(place, (left + share * (at + 0.5), place[1] + drop), theme.FAINT)
            waiting.append((child, left + share * at, share))
        canvas.disc(place, tile / 26, answer_colour(side, view, tree.value[node]))
    return canvas


def _tile_size(area: Rect, count: int) -> int:
    """The largest at which the finished forest is all in sight."""
    for tile in range(LARGEST_TILE, SMALLEST_TILE, -2):
        if ((area.w + GAP) // (tile + GAP)) * ((area.h - 4) // (tile + GAP)) >= count:
            return tile
    return SMALLEST_TILE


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
    canvas.prose(area, f"{counted(len(model.trees), 'tree')}. {caption}", 12, theme.MUTED, gap=5)
    tile = _tile_size(area, side.experiment.values["model.trees"])

    def open_tree(member: int) -> None:
        focus.open_member(member)
        context.display.page = "tree"

    cache: dict[tuple[object, ...], Canvas] = gui.remember("thumbnails", dict)
    known = cache.copy()
    budget = NEW_PER_FRAME
    across = max(int((area.w + GAP) // (tile + GAP)), 1)
    cache.clear()  # so that only those in view are kept
    with scrolling(gui, "forest", area) as content:
        top = cut_top(content, -(-len(model.trees) // across) * (tile + GAP) + 4).y + 3
        first = max(int((area.y - top) // (tile + GAP)) - 1, 0) * across
        for member in range(
            first, min(first + (int(area.h // tile) + 3) * across, len(model.trees))
        ):
            rect = Rect(
                area.x + member % across * (tile + GAP),
                top + member // across * (tile + GAP),
                tile,
                tile,
            )
            tree = model.trees[member]
            key = (model.trees[member], view, tile, canvas.medium)
            if key not in known:
                budget -= 1
            if key not in known and budget < 0:
                gui.redraw_in(0)
            else:
                cache[key] = known.get(key) or _thumbnail(tree, side, view, tile, canvas)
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
    title = cut_top(area, 22)
    assert isinstance(model, ForestModel)
    cut_right(title, 6)
    code_button(gui, context, cut_right(title, code_width(canvas)), side)
    canvas.text("Feature importance", title.x, title.centery, 14, bold=True)
    canvas.prose(area, "Each one's share of all the gain.", 12, theme.MUTED, gap=4)
    importance = np.nan_to_num(model.importance)
    features = side.start.prepared.dataset.features
    bars = [
        Bar(features[at], importance[at] / (importance.max() or 1), f"{importance[at]:.1%}")
        for at in np.argsort(-importance, kind="stable")[:100].tolist()
    ]
    with scrolling(gui, "importance", area) as content:
        draw_bars(gui, "importance", content, bars, min(max(area.h / len(bars), 18), 48))


def height_for_importance(side: Side) -> float:
    return 72 + 18 * min(len(side.start.prepared.dataset.features), 8)
