"""Painting the part of a tree that is in view. A word is drawn whole, or not at all."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from learnscope.models.trees.nodes import LEAF
from learnscope.ui import theme
from learnscope.ui.drawing.canvas import Canvas
from learnscope.ui.drawing.geometry import Rect, Vector
from learnscope.ui.families.trees.bars import draw_shares
from learnscope.ui.families.trees.layout import LINE, PADDING, Layout
from learnscope.ui.families.trees.naming import NEXT, WAITING, answer_colour
from learnscope.ui.views.projection import Projection

MOST_BRANCHES = 12
"""Of a node with more, only those branches are drawn that end near the view."""
_ALONG = np.linspace(0, 1, 12)
_EASED = _ALONG * _ALONG * (3 - 2 * _ALONG)


def knob_of(layout: Layout, at: int) -> Rect | None:
    """Under a node, to fold or unfold it. A folded node's says how many nodes it holds."""
    node = layout.nodes[at]
    if not (node.folded_away or (at == layout.selected and layout.branches[at])):
        return None
    width = 7 * len(_knob_words(layout, at)) + 8
    knob = Rect(0, node.box.bottom - 2 * layout.zoom, width * layout.zoom, 15 * layout.zoom)
    knob.centerx = node.box.centerx
    return knob


def _knob_words(layout: Layout, at: int) -> str:
    folded_away = layout.nodes[at].folded_away
    return f"+{folded_away:,}" if folded_away else "−"


@dataclass
class Painter:
    canvas: Canvas
    layout: Layout
    projection: Projection
    corner: Vector
    """The point of the layout that is at the canvas's top left."""
    covered: list[Rect]
    """Parts of the canvas that something else will lie on."""

    def paint(self, give_way: Callable[[], None]) -> None:
        layout = self.layout
        near = self.canvas.rect.move(*self.corner).inflate(40, 0)
        for above, children in layout.branches.items():
            for at in children:
                label = layout.nodes[at].label_box
                ends_near = near.left < label.right and label.left < near.right
                if ends_near or len(children) <= MOST_BRANCHES or at in layout.path:
                    give_way()
                    self._draw_branch(above, at)
        for at, node in layout.nodes.items():
            if near.colliderect(node.label_box):
                self._draw_label(at)
            if near.colliderect(node.box):
                give_way()
                self._draw_node(at)
                self._draw_knob(at)

    def _placed(self, rect: Rect) -> Rect:
        return rect.move(*-self.corner)

    def _is_clear(self, rect: Rect) -> bool:
        in_view = self.canvas.rect.inflate(1, 1).contains(rect)
        return in_view and not any(rect.colliderect(other) for other in self.covered)

    def _draw_branch(self, above: int, at: int) -> None:
        layout = self.layout
        view = self.canvas.rect
        start = Vector(*layout.nodes[above].box.midbottom) - self.corner
        end = Vector(*layout.nodes[at].label_box.midtop) - self.corner
        if end.y + layout.nodes[at].label_box.h < 0 or start.y > view.h:
            return
        if max(start.x, end.x) < 0 or min(start.x, end.x) > view.w:
            return
        colour = theme.INK if at in layout.path else theme.FAINT
        width = 2.6 if at in layout.path else 1.4
        xs = np.clip(start.x + (end.x - start.x) * _EASED, -2000, view.w + 2000)
        ys = start.y + (end.y - start.y) * _ALONG
        if layout.wording.tree.parent[at] == above:
            self.canvas.curve(np.column_stack([xs, ys]), colour, width)
        else:  # the levels between are left out
            self.canvas.dashes((xs[0], ys[0]), (xs[-1], ys[-1]), colour, width, 3)

    def _draw_label(self, at: int) -> None:
        node = self.layout.nodes[at]
        pill = self._placed(node.label_box)
        self.canvas.box(pill, theme.WELL, radius=pill.h / 2)
        if self._is_clear(pill.inflate(-PADDING, 0)):
            self.canvas.text(node.label, *pill.center, self.layout.text_size, align="centre")

    def _draw_node(self, at: int) -> None:
        canvas = self.canvas
        layout = self.layout
        node = layout.nodes[at]
        zoom = layout.zoom
        box = self._placed(node.box)
        edge = theme.OUTLINE
        if at == layout.selected:
            edge = theme.ACCENT
        elif at in layout.path:
            edge = theme.INK
        canvas.box(box, theme.CARD, edge, 7 * zoom, 1 if edge == theme.OUTLINE else 2)
        inside = box.inflate(-2 * PADDING * zoom, 0)
        self._draw_bar(at, Rect(inside.x, box.bottom - 9 * zoom, inside.w, 5 * zoom))

        size = layout.text_size
        line = Rect(inside.x, box.y + 3.5 * zoom, inside.w, LINE * zoom)
        if not self._is_clear(line):  # it fades out, to show that the tree goes on
            canvas.veil(box.inflate(2, 2))
            return
        canvas.text(node.title, *line.center, size + 1, self._ink(at), bold=True, align="centre")
        for note in node.notes:
            line = line.move(0, (LINE - 0.5) * zoom)
            if self._is_clear(line):
                canvas.text(note, *line.center, size, theme.MUTED, align="centre")

    def _colour(self, at: int) -> theme.Colour:
        wording = self.layout.wording
        return answer_colour(wording.side, self.projection, wording.tree.value[at])

    def _ink(self, at: int) -> theme.Colour:
        wording = self.layout.wording
        if wording.tree.feature[at] != LEAF:
            return theme.INK
        if self.layout.nodes[at].title in (NEXT, WAITING):
            return theme.MUTED
        return theme.mix(self._colour(at), 0.8, theme.INK) if wording.side.classes else theme.INK

    def _draw_bar(self, at: int, bar: Rect) -> None:
        """The share of each class, or the colour of the mean."""
        counts = self.layout.nodes[at].counts
        if counts.any():
            draw_shares(self.canvas, bar, counts)
        else:
            self.canvas.box(bar, self._colour(at), theme.OUTLINE, 0)

    def _draw_knob(self, at: int) -> None:
        knob = knob_of(self.layout, at)
        if knob and self._is_clear(knob := self._placed(knob)):
            self.canvas.box(knob, theme.CARD, theme.MUTED, knob.h / 2)
            words = _knob_words(self.layout, at)
            self.canvas.text(words, *knob.center, self.layout.text_size, align="centre")
