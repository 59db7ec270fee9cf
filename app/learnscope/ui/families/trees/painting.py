"""Painting a tree. A node shows as much of itself as it has room for, so zooming in shows more."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from learnscope.base.words import counted
from learnscope.models.trees.model import TreeModel
from learnscope.models.trees.structure import Tree
from learnscope.models.trees.wording import SIGNS
from learnscope.ui import theme
from learnscope.ui.drawing.canvas import Canvas
from learnscope.ui.drawing.geometry import Point, Rect, enclosing
from learnscope.ui.families.trees.focus import TreeFocus
from learnscope.ui.families.trees.layout import Placed
from learnscope.ui.families.trees.naming import (
    OR_MISSING,
    answer,
    answer_colour,
    branch_name,
    rough_branch_name,
    takes_gaps,
    tally,
)
from learnscope.ui.layout import cut_left
from learnscope.ui.views.projection import Projection
from learnscope.workbench.playback.frame import Side

WIDEST_SLOT = 150
TALLEST_ROW = 132
NODE_SIZES = ((58, 74, 88), (30, 46, 50), (19, 30, 36))
"""A node's height, with the room across and down that it needs. Smaller ones have no words."""
_INSIDE = {58: (13, 15, 28, 7, 8), 30: (11, 11, 20, 5, 8), 19: (10, 8, 14, 3, 4)}
"""By height: the title's size and place, the bar's place and height, and the margin."""
NEXT = "to split next"
WAITING = "waiting"
_ALONG = np.linspace(0, 1, 12)
_EASED = _ALONG * _ALONG * (3 - 2 * _ALONG)


@dataclass
class Diagram:
    canvas: Canvas
    focus: TreeFocus
    area: Rect
    side: Side
    view: Projection
    tree: Tree
    placed: dict[int, Placed]
    path: set[int]

    def __post_init__(self) -> None:
        area = self.area
        zoom = self.focus.zoom
        levels = 1 + max(at.level for at in self.placed.values())
        self.slot = min(area.w / self.placed[0].span, WIDEST_SLOT) * zoom
        self.row = min(min(area.h / (levels - 0.38), TALLEST_ROW) * zoom, TALLEST_ROW)
        left = area.centerx - self.slot * self.placed[0].span / 2 + self.focus.pan[0]
        # However deep the tree, its first questions stay readable.
        tall = min(max(int(area.h // 130), 2), levels - 1) if self.row < 36 and area.h > 130 else 0
        rest = (self.row * levels - 52 * tall) / (levels - tall)
        rows = [52.0] * tall + [rest] * (levels - tall)
        tops = np.cumsum([0, *rows]).tolist()
        self.counts = {node: self.tree.counts_at(node) for node in self.placed}
        self.rects = {}
        for node, at in self.placed.items():
            room = at.span * self.slot
            row = rows[at.level]
            sizes = (size for size, across, down in NODE_SIZES if room >= across and row >= down)
            height = next(sizes, min(10, row - 3))
            width = max(
                min(room - (8 if height > 20 else 2), 122 if height > 10 else 3.6 * height), 2
            )
            top = area.y + 3 + self.focus.pan[1] + tops[at.level]
            self.rects[node] = Rect(
                left + (at.left + at.span / 2) * self.slot - width / 2, top, width, max(height, 2)
            )

    def node_at(self, point: Point) -> int | None:
        return next(
            (node for node, rect in self.rects.items() if rect.inflate(2, 6).collidepoint(point)),
            None,
        )

    def knob(self, node: int) -> Rect:
        """Under a node that has branches: it folds and unfolds them."""
        return Rect(self.rects[node].centerx - 8, self.rects[node].bottom - 4, 16, 16)

    def title(self, node: int) -> str:
        model = self.side.model
        feature = self.tree.feature[node]
        if feature >= 0:
            return f"{self.side.start.prepared.dataset.features[feature]}?"
        if isinstance(model, TreeModel) and node == model.next_node:
            return NEXT
        unvisited = (
            isinstance(model, TreeModel) and model.next_node is not None and node > model.next_node
        )
        if unvisited and self.tree.impurity[node] > 0:
            return WAITING
        return answer(self.side, self.tree.value[node])

    def tally(self, node: int) -> str:
        return tally(self.side, self.counts[node], int(self.tree.size[node]))

    def _above(self, node: int) -> Rect | None:
        above = self.placed[node].above
        return None if above is None else self.rects[above]

    def _left_out(self, node: int) -> int:
        """How many levels are not shown, just above this node."""
        above = self.placed[node].above
        return 0 if above is None else int(self.tree.depth[node] - self.tree.depth[above]) - 1

    def draw_branch(self, node: int) -> None:
        canvas = self.canvas
        rect = self.rects[node]
        above = self._above(node)
        if above is None or not enclosing([rect, above]).colliderect(self.area):
            return
        start = min(max(above.centerx, self.area.left - 2000), self.area.right + 2000), above.bottom
        end = min(max(rect.centerx, self.area.left - 2000), self.area.right + 2000), rect.top
        colour, width = (theme.INK, 2.6) if node in self.path else (theme.FAINT, 1.4)
        if self._left_out(node):
            canvas.dashes(start, end, colour, width, 3)
            return
        if rect.h <= 10:
            canvas.line(start, end, colour, width - 0.4)
            return
        canvas.curve(
            np.column_stack(
                [start[0] + (end[0] - start[0]) * _EASED, start[1] + (end[1] - start[1]) * _ALONG]
            ),
            colour,
            width,
        )

    def _label(self, node: int, size: int) -> str:
        """The fullest that fits. Both branches of a split round alike."""
        side = self.side
        tree = self.tree
        parent = int(tree.parent[node])
        if not np.isfinite(tree.threshold[parent]):
            return branch_name(side, tree, node, digits=4)
        shown = (other for other in tree.children(parent) if other in self.rects)
        pair = [other for other in shown if self.rects[other].h > 10]  # those that have a label
        with_gaps = [other for other in pair if takes_gaps(tree, other)]
        wordings = [
            (partial(branch_name, side, tree, digits=4), OR_MISSING),
            (partial(branch_name, side, tree, digits=4), " or ?"),
            (partial(branch_name, side, tree, digits=2), " or ?"),
            *((partial(rough_branch_name, tree, digits=count), " or ?") for count in (6, 4, 2)),
        ]
        for name, ending in wordings:
            labels = {at: name(at) + (ending if at in with_gaps else "") for at in pair}
            if all(self.canvas.measure(labels[at], size) <= self._room(at) - 2 for at in pair):
                return labels[node]
        return SIGNS[tree.branch[node]] + (" or ?" if node in with_gaps else "")

    def _room(self, node: int) -> float:
        return self.placed[node].span * self.slot - 2

    def draw_label(self, node: int) -> None:
        canvas = self.canvas
        rect = self.rects[node]
        above = self._above(node)
        if above is None or not rect.inflate(0, 60).colliderect(self.area):
            return
        if left_out := self._left_out(node):
            words = f"{counted(left_out, 'level')} not shown"
            x = max(rect.right, above.right) + 8
            y = (above.bottom + rect.top) / 2
            canvas.text(words, x, y, 11, theme.ACCENT, bold=True, room=self.area.right - x)
            return
        if rect.h <= 10:
            return
        size, height = (11, 17) if rect.h > 20 else (10, 13)
        label = self._label(node, size)
        width = min(canvas.measure(label, size) + 12, self._room(node))
        pill = Rect(0, 0, width, height)
        pill.centerx = rect.centerx
        pill.bottom = rect.top - min(8, (rect.top - above.bottom - height) / 2)
        canvas.box(pill, theme.WELL, radius=8)
        canvas.text(label, *pill.center, size, align="centre", room=pill.w - 2)

    def draw_node(self, node: int, selected: bool) -> None:
        canvas = self.canvas
        rect = self.rects[node]
        tree = self.tree
        if not rect.inflate(0, 30).colliderect(self.area):
            return
        colour = answer_colour(self.side, self.view, tree.value[node])
        bar = rect.copy()
        marked = selected or node in self.path
        edge = theme.INK if marked else theme.OUTLINE
        if selected:
            edge = theme.ACCENT
        if rect.h > 10:
            canvas.box(rect, theme.CARD, edge, 8 if rect.h > 20 else 5, 2 if marked else 1)
            bar = self._draw_words(node, colour)
        elif marked:
            canvas.box(rect.inflate(6, 6), None, edge, 3, 2)
        if self.side.classes and tree.size[node]:
            counts = self.counts[node]
            width = bar.w
            for label in np.flatnonzero(counts)[::-1].tolist():
                canvas.fill(
                    cut_left(bar, width * counts[label] / counts.sum()), theme.class_colour(label)
                )
        else:
            canvas.box(bar, colour, theme.OUTLINE, 0)
        if self.placed[node].folded or (selected and tree.children(node)):
            centre = self.knob(node).center
            large = rect.w >= 14
            canvas.disc(centre, 7 if large else 2, theme.CARD, theme.MUTED, 1)
            if large:
                canvas.text(
                    "+" if self.placed[node].folded else "−",
                    centre[0],
                    centre[1] - 1,
                    11,
                    align="centre",
                )

    def _draw_words(self, node: int, colour: theme.Colour) -> Rect:
        """Returns the room that they leave for the bar of its classes."""
        canvas = self.canvas
        rect = self.rects[node]
        title = self.title(node)
        ink = theme.INK
        if title in (NEXT, WAITING):
            ink = theme.MUTED
            title = title if rect.w > 80 else title.split()[-1]
        elif self.tree.feature[node] < 0 and self.side.classes:
            ink = theme.mix(colour, 0.85, theme.INK)
        size, y, bar_y, bar_height, margin = _INSIDE[round(rect.h)]
        x = rect.centerx
        room = rect.w - margin
        canvas.text(title, x, rect.y + y, size, ink, bold=True, align="centre", room=room)
        if rect.h > 30:
            canvas.text(
                self.tally(node), x, rect.y + 46, 11, theme.MUTED, align="centre", room=room
            )
        return Rect(rect.x + margin, rect.y + bar_y, rect.w - 2 * margin, bar_height)
