"""Which part of a tree is in view, and what the mouse and keys do to it."""

import math
from dataclasses import dataclass

from learnscope.ui.drawing.geometry import Point, Rect, Vector
from learnscope.ui.families.trees.focus import Pin, TreeFocus
from learnscope.ui.families.trees.layout import LARGEST_TEXT, SMALLEST_TEXT, Layout
from learnscope.ui.families.trees.painting import knob_of
from learnscope.ui.widgets.gui import Drag


def view_of(layout: Layout, pin: Pin | None, area: Rect) -> Rect:
    """The part of the layout that is on screen."""
    bounds = layout.bounds
    view = Rect(0, 0, *area.size)
    if pin and pin.node in layout.nodes:
        view.center = Vector(*layout.nodes[pin.node].box.center) - pin.offset
    else:
        view.center = layout.nodes[layout.in_question].box.center
    view = view.clamp(bounds)
    if view.h > bounds.h:  # so that the root stays where it is while the tree grows
        view.y = bounds.y
    return view


@dataclass
class Navigator:
    layout: Layout
    focus: TreeFocus
    area: Rect
    view: Rect
    """The part of the layout that `area` shows."""

    def on_screen(self, node: int) -> Rect:
        box = self.layout.nodes[node].box
        return box.move(self.area.x - self.view.x, self.area.y - self.view.y)

    def _in_layout(self, point: Point) -> Vector:
        return Vector(*point) - self.area.topleft + self.view.topleft

    def node_at(self, point: Point) -> int | None:
        point = self._in_layout(point)
        nodes = self.layout.nodes.items()
        return next((at for at, node in nodes if node.box.collidepoint(point)), None)

    def _knob_at(self, point: Point) -> int | None:
        point = self._in_layout(point)
        knobs = ((at, knob_of(self.layout, at)) for at in self.layout.nodes)
        return next((at for at, knob in knobs if knob and knob.collidepoint(point)), None)

    def _pin(self, node: int) -> Pin:
        """Where it is now."""
        return Pin(node, Vector(*self.layout.nodes[node].box.center) - self.view.center)

    def _select(self, node: int) -> None:
        """A node that is in sight stays where it is. Otherwise the view goes to it."""
        self.focus.select(node)
        if node in self.layout.nodes and self.view.contains(self.layout.nodes[node].box):
            self.focus.pin = self._pin(node)

    def _fold_or_unfold(self, node: int) -> None:
        self.focus.opened[node] = not self.layout.branches.get(node)
        self._select(node)

    def look_at(self, point: Vector) -> None:
        node = self.layout.in_question
        self.focus.pin = Pin(node, Vector(*self.layout.nodes[node].box.center) - point)

    def grab(self, start: Point, button: int) -> Drag:
        held = self.layout.in_question
        if (node := self._knob_at(start)) is not None:
            held = node
            self._fold_or_unfold(node)
        elif (node := self.node_at(start)) is not None:
            held = node
            self._select(node)
        offset = self._pin(held).offset

        def follow(point: Point) -> None:
            self.focus.pin = Pin(held, offset + point - start)

        return follow

    def zoom(self, about: Point, turn: float) -> None:
        """Never to words that are too small to read: the overview is for seeing all at once."""
        nodes = self.layout.nodes
        steps = math.ceil(turn) if turn > 0 else math.floor(turn)
        size = (self.focus.text_size or self.layout.text_size) + steps
        self.focus.text_size = min(max(size, SMALLEST_TEXT), LARGEST_TEXT)
        point = self._in_layout(about)
        nearest = min(nodes, key=lambda at: math.dist(nodes[at].box.center, point))
        growth = self.focus.text_size / self.layout.text_size
        from_point = (Vector(*nodes[nearest].box.center) - point) * growth
        self.focus.pin = Pin(nearest, point + from_point - self.view.center)

    def reset(self) -> None:
        self.focus.text_size = None
        self.focus.pin = None

    def key(self, name: str) -> bool:
        tree = self.layout.wording.tree
        node = self.focus.node_of(self.layout.wording.side)
        parent = max(int(tree.parent[node]), 0)
        siblings = tree.children(parent) if node else range(1)
        moves = {
            "↑": parent,
            "↓": next(iter(tree.children(node)), node),
            "←": max(node - 1, siblings.start),
            "→": min(node + 1, max(siblings.stop - 1, node)),
        }
        if name in moves:
            if name == "↓":
                self.focus.opened[node] = True
            self._select(moves[name])
        elif name == "Enter":
            self._fold_or_unfold(node)
        elif name in ("+", "−"):
            self.zoom(self.on_screen(self.layout.in_question).center, 2 if name == "+" else -2)
        else:
            return False
        return True
