"""A small map of a tree that is too big for its card, with the part in view marked."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from learnscope.ui import theme
from learnscope.ui.drawing.canvas import Canvas
from learnscope.ui.drawing.geometry import Point, Rect, Vector
from learnscope.ui.families.trees.layout import Layout
from learnscope.ui.widgets.gui import Control, Drag, Gui

TIP = "The whole tree. Click or drag to move. A wedge is a folded part."


@dataclass(frozen=True)
class Overview:
    layout: Layout
    frame: Rect

    @staticmethod
    def in_corner(layout: Layout, area: Rect) -> "Overview":
        """The top right, where a tree has the fewest nodes."""
        width = min(max(0.22 * area.w, 84), 220)
        height = min(0.55 * width, 0.3 * area.h)
        return Overview(layout, Rect(area.right - width, area.y, width, height))

    @property
    def _map(self) -> Rect:
        return self.frame.inflate(-10, -10)

    def _shrunk(self, point: Point) -> Vector:
        whole = self.layout.bounds
        small = self._map
        x = small.x + (point[0] - whole.x) * small.w / whole.w
        y = small.y + (point[1] - whole.y) * small.h / whole.h
        return Vector(x, y)

    def _enlarged(self, point: Point) -> Vector:
        whole = self.layout.bounds
        small = self._map
        x = whole.x + (point[0] - small.x) * whole.w / small.w
        y = whole.y + (point[1] - small.y) * whole.h / small.h
        return Vector(x, y)

    def paint(self, canvas: Canvas, view: Rect) -> None:
        layout = self.layout
        canvas.box(self.frame, theme.CARD, theme.OUTLINE, 6)
        seen = view.clip(layout.bounds)
        corner = self._shrunk(seen.topleft)
        mark = Rect(*corner, *(self._shrunk(seen.bottomright) - corner)).inflate(4, 4)
        canvas.box(mark, theme.mix(theme.ACCENT, 0.14), radius=2)

        places = {at: self._shrunk(node.box.center) for at, node in layout.nodes.items()}
        for above, children in layout.branches.items():
            last_x = -math.inf
            for at in children:
                if at in layout.path:
                    canvas.line(places[above], places[at], theme.INK, 1.6)
                elif places[at].x >= last_x + 1:  # hundreds of branches would only blur together
                    canvas.line(places[above], places[at], theme.MUTED)
                    last_x = places[at].x
            if layout.nodes[above].folded_away:
                tip = places[above]
                base = min(tip.y + 7, self.frame.bottom - 2)
                canvas.polygon([tip, (tip.x - 1.5, base), (tip.x + 1.5, base)], theme.FAINT)
        canvas.box(mark, None, theme.ACCENT, 2)
        canvas.disc(places[layout.in_question], 2.5, theme.ACCENT)

    def listen(self, gui: Gui, look_at: Callable[[Vector], None]) -> None:
        def follow(point: Point) -> None:
            look_at(self._enlarged(point))

        def grab(start: Point, button: int) -> Drag:
            follow(start)
            return follow

        gui.add(Control("tree:overview", self.frame.copy(), grab=grab, tip=TIP))
